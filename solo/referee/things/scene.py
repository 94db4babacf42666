"""What is here: the nouns of the place's description and of what has been written since arriving."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from solo.referee.content import bundled
from solo.referee.fights import foes
from solo.referee.fights.state import Encounter, Foe
from solo.referee.game import Game
from solo.referee.gear import catalogue as gear_catalogue
from solo.referee.gear import pack
from solo.referee.gear.ground import lying_here
from solo.referee.gear.light import Flames
from solo.referee.model.items import Item
from solo.referee.model.location import AtPlace, InTown
from solo.referee.model.members import Member
from solo.referee.things.catalogue import DATA, Kind, catalogue, word_list
from solo.referee.things.events import Surveying
from solo.referee.things.mentions import Mention, has_word, implies, mentions_in, sentences_of, words_of
from solo.referee.things.naming import how_well_named, kind_named, kind_of_item
from solo.referee.things.passages import recent_passages
from solo.referee.things.state import scenery_at
from solo.referee.things.thing import ONE_OF, Source, Thing, states_of
from solo.referee.world.people import people_here
from solo.referee.world.settlements import Town
from solo.story.cast import Person
from solo.words import folded, listed, plural

REMAINS_LAST = 7  # days
MOST_NAMED = 10  # in a message that says what is here
_TOLD = ("told", "aside")
_SCENERY = ("described", "prose", "implied", *_TOLD)
_ELSEWHERE = Kind(
    "hearsay", ("hearsay",), "air", "huge", frozenset({"distant"}), look="There is no more here than that."
)
_OWN = ("my", "our", "his", "her", "their", "your")


def noun_phrase(typed: str) -> list[str]:
    """The words that name a thing, with its head last: "the old barrel by the door" gives old, barrel."""
    words = [word for word in words_of(typed[:200]) if word[0].isalpha()]
    skipped = word_list("determiners") | word_list("prepositions") | word_list("portions")
    while (
        len(words) > 1 and words[0] in skipped and (words[0] not in word_list("portions") or words[1] == "of")
    ):
        words = words[1:]
    ends = (word_list("prepositions") | word_list("clause_words")) - {"of"}
    return words[: next((n for n, word in enumerate(words) if n and word in ends), None)]


def what_they_had(doing: str) -> str:
    """A sentence whose things are the foes': a ring that they were trying on, but not one they sought."""
    return f"They were {doing}." if doing and " for " not in doing else ""


class Scene:
    """Reads nothing sealed. Make a new one after anything changes."""

    def __init__(self, game: Game) -> None:
        self.game, self.known = game, catalogue(game.home)
        self.scenery = scenery_at(game)
        self._found: dict[object, Thing | None] = {}  # a dry run asks the same thing several times

    def _for_the_hints(self) -> "Scene | None":
        """One that was read from the same state. Its entities belong to another draft."""
        kept = self.game.remembered_if_unchanged(Scene)
        return None if kept is self else kept

    def _as_here(self, thing: Thing) -> Thing:
        """A copy of a thing of that scene's, with this draft's entities."""
        game, own = self.game, Thing(**vars(thing))
        own.states = dict(thing.states)
        own.foe = thing.foe and game.get(Foe, thing.foe.id)
        own.member = thing.member and game.get(Member, thing.member.id)
        own.person = thing.person and game.get(Person, thing.person.id)
        own.item = thing.item and self.scenery.things[thing.key].item
        return own

    @cached_property
    def survey(self) -> Surveying:
        survey, location = Surveying(), self.game.where.location
        if isinstance(location, InTown) and (town := self.game.maybe(Town, location.town)):
            survey.texts += filter(None, [self.scenery.corner, town.description])
            survey.ids.append(town.id)
        survey.unmapped = isinstance(location, AtPlace)
        return self.game.emit(survey)

    @cached_property
    def passages(self) -> list[tuple[Source, str]]:
        """Each sentence that counts, the place's own first and then the player's."""
        texts: list[tuple[Source, str]] = [("described", text) for text in self.survey.texts]
        for remains in self.scenery.remains:
            if self.game.calendar.day - remains.day <= REMAINS_LAST:
                one, several = f"{remains.name}'s body lies", f"{plural(remains.name)}' bodies lie"
                texts.append(("described", f"The {one if remains.count == 1 else several} here."))
                texts.append(("described", remains.about))
        texts += sorted(recent_passages(self.game), key=lambda passage: passage[0] != "prose")
        sources: dict[str, Source] = {}
        for source, text in texts:
            for sentence in sentences_of(text):
                sources.setdefault(sentence, source)
        return [(source, sentence) for sentence, source in sources.items()]

    def kind_of(self, name: str) -> Kind:
        """For a name of several words, that of its head: "jar of pickles" is a jar."""
        return kind_named(self.known, name)

    def _noun_of(self, name: str) -> str:
        return next((m.noun for m in mentions_in(name, self.known) if m.plain), name.split()[-1])

    def _mentioned(self, mention: Mention, source: Source, sentence: str, *, of_a_foe: bool) -> Thing:
        senses = bundled(DATA / "usual.toml")["of_a_creature"] if of_a_foe else {}
        sense = senses.get(mention.noun, mention.sense)
        kind, states = self.kind_of(sense), dict.fromkeys(sorted(mention.states), "")
        if "alive" in kind.has and not word_list("dead").isdisjoint(mention.modifiers):
            kind = self.kind_of("dead man" if "person" in kind.lineage else "corpse")
        if mention.reported and source == "described":
            kind = _ELSEWHERE
        material = mention.material if kind.material not in ("", "air", "liquid") else ""
        shown = mention.plain and source != "aside" and kind.has.isdisjoint({"body", "abstract"})
        shown &= not (of_a_foe and "alive" in kind.has)  # "seven feet of hyena"
        return Thing(
            mention.said, mention.noun, kind, source, sentence, mention.many, material, states, shown
        )

    def _from_the_text(self) -> list[Thing]:
        things = [
            Thing(name, self._noun_of(name), self.kind_of(name), "described", sentence)
            for name, sentence in self.survey.names.items()
        ]
        owners = {s: foe for foe in foes.standing(self.game) for s in sentences_of(foe.monster.about)}
        if owners and (met := self.game.maybe(Encounter)) and (had := what_they_had(met.doing)):
            owners[had] = next(iter(owners.values()))
        passages: list[tuple[Source, str]] = [("described", sentence) for sentence in owners]
        passages = [p for p in self.passages if p[1] not in owners] + passages
        found = [(m, *passage) for passage in passages for m in mentions_in(passage[1], self.known)]
        words: dict[str, list[set[str]]] = {}
        for thing in things:
            words.setdefault(thing.noun, []).append({*thing.said.split(), *words_of(thing.sentence)})
            own = (m for m in mentions_in(thing.sentence, self.known) if m.plain and m.noun == thing.noun)
            thing.material = next((mention.material for mention in own), "")
        for mention, source, sentence in sorted(
            found, key=lambda each: (each[1] == "aside", not each[0].plain)
        ):
            others = words.setdefault(mention.noun, [])
            fresh = source not in _TOLD and not any(other >= set(mention.modifiers) for other in others)
            if not others or (fresh and mention.plain) or sentence in owners:
                others.append(set(mention.said.split()))
                spoils = any(sentence in remains.about for remains in self.scenery.remains)
                thing = self._mentioned(mention, source, sentence, of_a_foe=spoils or sentence in owners)
                thing.foe, thing.extra = owners.get(sentence), frozenset({"spoils"} if spoils else ())
                things.append(thing)
        return things

    @cached_property
    def things(self) -> list[Thing]:
        """The scenery, as it now is. Some of it may be `gone`."""
        if kept := self._for_the_hints():
            return list(map(self._as_here, kept.things))
        things = self._from_the_text()
        keys = {thing.key for thing in things}
        for key, record in self.scenery.things.items():
            if key not in keys:
                things = [t for t in things if t.source not in _TOLD or t.noun != record.noun]
                kind = self.kind_of(record.noun)
                thing = Thing(record.said, record.noun, kind, "described", record.sentence, record.many)
                things.append(replace(thing, material=record.material, listed=not key.startswith(ONE_OF)))
        usual = bundled(DATA / "usual.toml")
        where, nouns = self.game.where, {thing.noun for thing in things if thing.listed}
        terrain = usual["terrain"].get(where.terrain, []) if self.game.on_the_road else []
        implied = [
            (name, "") for name in [*usual[where.realm], *terrain, *usual["theme"].get(self.survey.theme, [])]
        ]
        implied += [(part, t.sentence) for t in things if t.listed for part in t.kind.parts]
        implied += [
            (m.said, f"This is the {self.survey.names_it}.")
            for m in mentions_in(self.survey.names_it, self.known)
        ]
        for name, sentence in implied:
            if (form := self.known.forms.get(name)) and form[1] not in nouns:
                nouns.add(form[1])
                things.append(
                    Thing(name, form[1], self.kind_of(name), "implied", sentence, form[2], listed=False)
                )
        for thing in things:
            if changed := self.scenery.things.get(thing.key):
                thing.states = {s: "" for s in thing.states if s not in changed.undone} | changed.states
                thing.item = changed.item
        return things

    def of_item(self, item: Item, source: Source, member: Member | None = None) -> Thing:
        kind = kind_of_item(self.known, item.name, item.sort, item.kind)
        extra = {"slashing": {"sharp"}, "bludgeoning": {"blunt"}}.get(
            "" if item.lights else item.damage_type, set()
        )
        if "magic" in item.tags or item.kind in ("key", "treasure"):
            extra = extra | {"precious"}
        states = states_of(item)
        return Thing(
            item.name,
            kind.name,
            kind,
            source,
            item.about,
            states=states,
            item=item,
            member=member,
            extra=frozenset(extra),
        )

    @cached_property
    def gear(self) -> list[Thing]:
        """What the party carries, its burning lights, and what lies on the ground."""
        game = self.game
        lit = [
            Thing(flame.name, flame.name, self.kind_of(flame.name), "worn", states={"burning": ""})
            for flame in game.the(Flames).lit
        ]
        carried = [self.of_item(i, "carried", m) for m in game.party for i in pack.at_hand(game, m)]
        lying: dict[tuple[str, ...], Item] = {}  # of a heap of things alike, the first
        for item in lying_here(game).items:
            lying.setdefault((item.name, *item.tags), item)
        return [*lit, *carried, *(self.of_item(item, "ground") for item in lying.values())]

    @cached_property
    def company(self) -> list[Thing]:
        if kept := self._for_the_hints():
            return list(map(self._as_here, kept.company))
        game, someone = self.game, Kind("someone", ("someone",), "flesh", "large", frozenset({"alive"}))
        found = [
            Thing(
                foe.name,
                foe.monster.name,
                someone,
                "member" if foe.ally else "foe",
                foe.monster.about,
                foe=foe,
            )
            for foe in [*foes.standing(game), *foes.allies(game)]
        ]
        found += [Thing(member.name, member.name, someone, "member", member=member) for member in game.party]
        people = (person for person in people_here(game) if not person.unlisted)
        return found + [Thing(p.name, p.role or p.name, someone, "person", person=p) for p in people]

    def _worn(self) -> Iterator[Thing]:
        for name in bundled(DATA / "usual.toml")["worn"]:
            if form := self.known.forms.get(name):
                yield Thing(name, form[1], self.kind_of(name), "worn", many=form[2], listed=False)

    def find(self, typed: str, actor: Member | None = None, *, gear_first: bool = False) -> Thing | None:
        """The thing that some words mean, if it is here."""
        if self.game.mode == "play":
            return self._find(typed, actor, gear_first)
        if (key := (typed, actor and actor.id, gear_first)) not in self._found:
            self._found[key] = self._find(typed, actor, gear_first)
        return self._found[key]

    def _find(self, typed: str, actor: Member | None, gear_first: bool) -> Thing | None:
        if not (words := noun_phrase(typed)):
            return None
        # The hints have often looked already. If it is scenery, no one here and no pack need be decoded.
        kept = self._for_the_hints()
        seen = kept and kept.find(typed, actor and kept.game.get(Member, actor.id), gear_first=gear_first)
        if kept and not seen:
            return None
        own, scenery = folded(typed).split()[0] in _OWN, bool(seen and seen.source in _SCENERY)
        order = self._candidates(actor, own=own, gear_first=gear_first, only_scenery=scenery)
        parts = [words]
        if "of" in words[1:-1]:  # "the lid of the chest" is a lid, else the chest
            cut = words.index("of")
            parts = [words[:cut], words[cut + 1 :]]
        if whole := [thing for thing in order if "of" in words and folded(thing.said) == " ".join(words)]:
            return whole[0]
        if len(parts) > 1:  # a potion of healing is no potion of flying
            order = [t for t in order if not (t.item and " of " in t.said) or self._score(parts[1], t)]
        for part in parts:
            if scored := [(score, thing) for thing in order if (score := self._score(part, thing))]:
                return max(scored, key=lambda pair: pair[0])[1]
            if found := self._in_passing(part):
                return found
        stand_in = bundled(DATA / "usual.toml")["stand_ins"].get(words[-1])
        return self.find(f"my {stand_in}", actor) if stand_in else None

    def owner_named(self, typed: str) -> Thing | None:
        """The foe or person in "the goblin's knife" or, among foes, in "its knife"."""
        words = words_of(typed[:200])
        owners = [self.find(word.removesuffix("'s").rstrip("'")) for word in words[:-1] if "'" in word]
        if words[:1] in (["his"], ["her"], ["its"], ["their"]):
            theirs = self.find(" ".join(words[1:]))
            owners += [one for one in self.company if theirs and theirs.foe and one.foe is theirs.foe]
        return next((owner for owner in owners if owner and owner.source in ("foe", "person")), None)

    def belonging(self, owner: Thing, typed: str) -> Thing | None:
        """What the text gave them, else what anyone wears. Their limbs and any other weapon count as them."""
        words = [word for word in noun_phrase(typed) if "'" not in word] or [typed]
        monster = owner.foe and owner.foe.monster.name
        held = [t for t in self.things if t.foe and t.foe.monster.name == monster and self._score(words, t)]
        kind = self.kind_of(" ".join(words))
        if "body" in kind.has or words[-1] in word_list("outfit") or (not held and "weapon" in kind.lineage):
            return owner
        if held:
            return replace(held[0], foe=owner.foe)
        if worn := next((thing for thing in self._worn() if self._score(words, thing) >= 10), None):
            said = f"{owner.said.removeprefix('the ')}'s {worn.said}"
            states = changed.states if (changed := self.scenery.things.get(said)) else {}
            return replace(
                worn, said=said, source="described", states=dict(states), foe=owner.foe, person=owner.person
            )
        return None

    def _candidates(
        self, actor: Member | None, *, own: bool, gear_first: bool, only_scenery: bool
    ) -> list[Thing]:
        """In the order in which they win a tie. What is gone comes last, so that it can be said to be."""
        near, far = list[Thing](), list[Thing]()
        for thing in self.things:
            (near if thing.listed and thing.source != "told" and not thing.gone else far).append(thing)
        far.sort(key=lambda thing: (thing.gone and thing.source != "described", thing.source == "aside"))
        if only_scenery:
            return [*near, *far]
        gear = sorted(self.gear, key=lambda thing: thing.member is not None and thing.member is not actor)
        if own:
            return [*gear, *self._worn(), *near, *far]
        return [*self.company, *([*gear, *near] if gear_first else [*near, *gear]), *far, *self._worn()]

    def _score(self, words: list[str], thing: Thing) -> int:
        return how_well_named(words, thing, self.known, self.survey.names)

    def _in_passing(self, words: list[str]) -> Thing | None:
        """A noun that the catalogue lacks, or that wasn't recognised as one, is there if the text has it."""
        head, kind = words[-1], self.kind_of(" ".join(words))
        if not kind.lineage and any(
            head in word_list(name)
            for name in ("determiners", "prepositions", "clause_words", "before_verbs")
        ):
            return None
        many = self.known.forms.get(head, ("", "", False))[2]
        for source, sentence in self.passages:
            if has_word(sentence, head) and (source == "prose" or head not in word_list("not_things")):
                return Thing(head, kind.name, kind, source, sentence, many)
        for source, sentence in self.passages if kind.lineage and "body" not in kind.has else []:
            if source != "aside" and implies(sentence, head):
                return Thing(head, kind.name, replace(kind, worth=0), "implied", sentence, many, listed=False)
        if self.survey.unmapped and head not in word_list("not_things") and "body" not in kind.has:
            return Thing(" ".join(words[-3:]), kind.name, kind, "prose", many=many)
        return None

    def with_trait(
        self, condition: str, actor: Member | None = None, *, besides: Thing | None = None
    ) -> Thing | None:
        """A tool that fits: the actor's own, else a companion's, else something lying about."""
        gear = sorted(self.gear, key=lambda t: ("precious" in t.extra, t.member not in (None, actor)))
        about = [t for t in self.things if t.listed and t.source != "told" and not (t.gone or t.foe)]
        about = [t for t in about if t.fits("portable|liquid|flame|large !high")]
        usable = (
            t for t in [*gear, *about] if not besides or t.key != besides.key or t.source != besides.source
        )
        return next((thing for thing in usable if thing.fits(condition)), None)

    def names(self) -> list[str]:
        """What /look lists, the place's own things first."""
        held = {thing.noun for thing in self.gear} | {w for t in self.company for w in words_of(t.noun)}
        things = [
            t for t in self.things if t.listed and not t.gone and (t.source != "told" or t.noun not in held)
        ]
        names = [thing.said for thing in things] + [t.said for t in self.gear if t.source == "ground"]
        usual = [thing.said for thing in self.things if thing.source == "implied"][:3]
        return list(dict.fromkeys(names or usual))

    def absent(self, typed: str) -> str:
        """Says that a thing isn't here, and what is."""
        words = noun_phrase(typed) or [typed]
        many = self.known.forms.get(words[-1], ("", "", False))[2]
        here = listed([f"the {name}" for name in self.names()[:MOST_NAMED]])
        advice = f"What is here: {here}. To put something in the scene, write it into the story first."
        if gear_catalogue.meant(" ".join(words), gear_catalogue.wares(self.game), loosely=False):
            advice = f"No one has any, either. {advice}"
        return " ".join(
            [
                f'There {"are" if many else "is"} no "{" ".join(words)[:40]}" here.',
                advice,
                *self.known.problems,
            ]
        )


_last_seen: list[Scene] = []


def scene_of(game: Game) -> Scene:
    """A dry run changes nothing, so its several looks at the scene can share one."""
    if game.mode == "play":
        return Scene(game)
    if not _last_seen or _last_seen[0].game is not game:
        _last_seen[:] = [Scene(game)]
    return _last_seen[0]
