"""What is present, as nouns that a sentence can use. It is all known to the party: nothing here is sealed."""

import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from copy import copy
from functools import cache, cached_property
from itertools import islice

from solo.core.cell import Cell
from solo.core.intent import Intent
from solo.errors import Refusal
from solo.play import Foreseen
from solo.referee.dungeon.here import inside
from solo.referee.dungeon.known_state import Site
from solo.referee.fights import bestiary, foes
from solo.referee.fights.known_foes import CAPTIVE, with_status
from solo.referee.fights.state import Aftermath, Encounter
from solo.referee.fortunes.back_room import under_the_counter
from solo.referee.fortunes.works import purchases
from solo.referee.game import Game
from solo.referee.gear import catalogue
from solo.referee.gear.ground import lying_here
from solo.referee.language.lexicon import lexicon
from solo.referee.language.names import (
    Namesakes,
    head,
    known_names,
    monster_nouns,
    name_words,
    person_nouns,
    place_nouns,
    site_nouns,
    telling_words,
)
from solo.referee.magic.contract import Magic
from solo.referee.magic.spells import spells
from solo.referee.model.hirelings import Hireling
from solo.referee.model.items import Item
from solo.referee.model.location import OutsideSite
from solo.referee.things.scene import Scene
from solo.referee.town.hiring import prospects
from solo.referee.world.settlements import home_town
from solo.referee.world.town_places import town_places
from solo.story.cast import Person
from solo.words import folded

_KINDS = {"weapon": "weapon", "armour": "armour", "shield": "armour", "helm": "armour", "light": "flame"}
_KINDS |= {kind: kind for kind in ("food", "potion", "scroll", "treasure", "mount")}
_INVITED = {"open": "@box", "touch": "@touched", "pull": "@pulled", "drink": "@drunk", "examine": "@writing"}
# What must go from "a smooth, round tube" or "a gap in the wall" to leave the noun last.
_TRIMMING = re.compile(r"^an? \w+, | (in|under|behind|between|that|cut|hung|set) .*")
_REMEMBERED = 8  # cells


def item_names(item: Item) -> list[str]:
    return [item.name, item.sort, *item.aliases]


def savepoint(game: Game) -> Callable[[], None]:
    """Gives a function that takes the cell being written back to now."""
    restore = game.savepoint()
    kept = [*game.blocks], {**game.data}, [*game.who], [*game.tags], game.outcome, game.mode, game.logged

    def go_back() -> None:
        restore()
        game.blocks, game.data, game.who, game.tags, game.outcome, game.mode, game.logged = kept

    return go_back


@cache
def _as_a_member(classes: frozenset[str] | None) -> frozenset[str]:
    return (classes or frozenset()) - {"@foe", "@person", "@name"} | {"@member"}


def _recent_cells(game: Game) -> list[Cell]:
    return [entry.cell for entry in islice(game.search(""), _REMEMBERED)]


def surroundings(game: Game) -> "Surroundings":
    if game.mode == "play":
        return Surroundings(game, like=game.remembered_if_unchanged(Surroundings))
    scene = copy(game.remembered(Surroundings))
    scene.game = game
    return scene


class Surroundings:
    def __init__(self, game: Game, *, midway: bool = False, like: "Surroundings | None" = None) -> None:
        """`like` was made for the hints from the same state, and has done the work on the words."""
        self.midway = midway  # an earlier deed of the line has been done
        self.game, self.here, self.party = game, inside(game), game.party
        self.foes = foes.standing(game)
        self.features = self.here.room.features if self.here else []
        self.rooms = [room.name for room in self.here.chart.rooms.values()] if self.here else []
        self.lying = lying_here(game).items
        self.carried = [item for member in self.party for item in member.pack]
        self.wares: list[Item] = like.wares if like else [*catalogue.wares(game), *under_the_counter(game)]
        self.sites: list[str] = list(game.column(Site, "name").values())
        self.places: list[str] = like.places if like else known_names(game, marked=not game.underground)
        self.known = [spell for member in self.party for spell in Magic.of(game).known(game, member)]
        self.spells = list(dict.fromkeys(spell.name for spell in [*self.known, *spells(game).all()]))
        self.prospects = prospects(game)
        self.state: set[str] = {game.where.realm}
        if self.foes:
            self.state |= {"foes", "fight" if game.present.fighting else "meeting"}
        if (met := game.maybe(Encounter)) and met.demand:
            self.state.add("demand")
        self.captives = [known.monster for known in with_status(game, CAPTIVE)]
        self.captives += after.captives if (after := game.maybe(Aftermath)) else []
        if isinstance(game.where.location, OutsideSite):
            self.state.add("threshold")
        if self.party and any(
            p.does == "heal" for s in Magic.of(game).known(game, game.lead) for p in s.powers
        ):
            self.state.add("healer")
        if self.captives:
            self.state.add("captives")
        self.nouns: dict[str, frozenset[str]] = like.nouns if like else {}
        self.members: Namesakes = Namesakes(game, like.members.ids if like else None)
        if not like:
            self._name_the_things()
            self._name_the_living()

    def refusal(self, intent: Intent) -> str:
        """Why the rules would refuse it as things stand now; empty if they wouldn't."""
        if not self.midway:
            return self.game.refusal(intent)
        go_back, self.game.mode = savepoint(self.game), "preview"
        try:
            with suppress(Foreseen):
                self.game.do(intent)
        except Refusal as refusal:
            return str(refusal)
        finally:
            go_back()
        return ""

    @cached_property
    def recent(self) -> list[Cell]:
        """The last few cells of the story, newest first."""
        return self.game.remembered(_recent_cells)

    @cached_property
    def things(self) -> Scene:
        """All that the text of the place mentions."""
        return self.game.remembered(Scene)

    def _add(self, words: Iterable[str], *classes: str, fresh: bool = False) -> None:
        """With `fresh`, only words with no everyday sense: a monster called a mirror is not every mirror."""
        nouns, added, known = self.nouns, frozenset(classes), lexicon()
        for word in words:
            if not fresh or (word not in known.nouns and word not in known.verbs):
                nouns[word] = nouns[word] | added if word in nouns else added

    def _add_all(self, nouns: Mapping[str, frozenset[str]]) -> None:
        self.nouns |= {
            **nouns,
            **{word: nouns[word] | self.nouns[word] for word in nouns.keys() & self.nouns},
        }

    def _name_the_things(self) -> None:
        for items, where in ((self.wares, "@ware"), (self.carried, "@carried"), (self.lying, "@lying")):
            for item in items:
                kinds = [f"@{_KINDS[item.kind]}"] if item.kind in _KINDS else []
                heads = {head(name) for name in item_names(item)} - {"water", "symbol"}
                self._add(heads, "@item", where, *kinds)
        for feature in self.features:
            self._add([head(feature.name)], "@feature", _INVITED.get(feature.verb, "@feature"))
        for way in self.here.exits.values() if self.here else []:
            look = _TRIMMING.sub("", way.look)  # "a curtain of weed" is the curtain, and the weed
            self._add([head(look)], "@way" if way.kind == "arch" else "@door")
            self._add(name_words(way.look)[-1:], "@door-part")  # "a door with a sleeping face"
            self._add(name_words(look)[-1:], "@way" if way.kind == "arch" else "@door", fresh=True)
        self._add(map(head, self.rooms), "@known-room")
        if self.game.on_the_road:  # such as the riders who bar the way
            about = (t for t in self.things.things if t.source == "described" and "person" in t.kind.lineage)
            self._add((head(thing.said) for thing in about), "@person")
        if self.here and self.here.room.trap:
            self._add([head(self.here.room.trap)], "@trap")
        self._add_all(site_nouns(*self.sites))
        self._add(telling_words(home_town(self.game).name), "@home", fresh=True)
        self._add_all(place_nouns(*self.places))
        for place in town_places(self.game) if self.game.in_town else []:
            names = [] if place.shop == "inn" else [place.name, *(place.aliases if place.host else [])]
            self._add(map(head, names), "@building", "@town-place")
        for purchase in purchases().values() if self.game.in_town else []:
            self._add([head(purchase.name)], "@purchase")
        ready = {spell.name for spell in self.known}
        for name in self.spells:
            if " " not in name and (name in ready or name not in ("light", "shield")):
                self._add([folded(name)], "@spell", *["@known-spell"] * (name in ready))

    def _name_the_living(self) -> None:
        game = self.game
        self._add_all(monster_nouns(*((m.name, m.many, m.undead) for m in bestiary.monsters(game).all())))
        for foe in foes.enemies(game):
            names = (foe.name, foe.monster.name, foe.monster.many)
            self._add(map(head, names), "@foe", "@undead" if foe.monster.undead else "@foe")
            self._add(telling_words(foe.name), "@foe", fresh=True)
        at_peace = {head(self.here.room.foes)} if self.here and self.here.room.foes else set()
        self._add(at_peace, "@foe")
        self._add_all(person_nouns(game))
        for captive in self.captives:
            self._add([head(captive.name), head(captive.many)], "@foe")
        for hand in self.prospects:
            self._add([*telling_words(hand.name), head(hand.kind.name)], "@prospect")
        for hired in game.all(Hireling):
            self._add([*telling_words(hired.name), head(hired.kind.name)], "@hireling")
            if hired.sworn and (person := game.maybe(Person, hired.person)):
                self._add([head(person.role)], "@hireling")
        opposed = {head(foe.monster.name) for foe in self.foes} | at_peace
        for member in self.party:
            callings = name_words(member.calling)
            for word in (*callings, *(w for w, calling in lexicon().callings.items() if calling in callings)):
                if word not in opposed:
                    self.members.ids.setdefault(word, member.id)
        for word in self.members:
            self.nouns[word] = _as_a_member(self.nouns.get(word))
