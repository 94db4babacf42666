"""What a site's inhabitants and neighbours know of it, as facts that can be told, read or forced out."""

from collections import Counter
from collections.abc import Iterator

from solo.core.declare import on
from solo.referee.dungeon.hidden_state import Floor
from solo.referee.dungeon.known_state import Chart, Site
from solo.referee.dungeon.layout import layout_of
from solo.referee.dungeon.occupants import kinds_met, monster_of
from solo.referee.dungeon.sites import current_sites, repute, secrets_of, sites_in_mind
from solo.referee.fights.bestiary import monster_named
from solo.referee.game import Game
from solo.referee.world.facts import Consulting, Fact, FactLearned, Secrecy, heard, learn
from solo.words import a, listed, some

# The words that ask for each kind of fact.
TOPICS = {
    "clue": ["history", "story", "happened", "why"],
    "master": ["master", "leader", "leads", "chief", "boss", "in charge", "who"],
    "foible": ["weakness", "weak", "terms", "afraid", "fears", "persuade"],
    "feud": ["feud", "rivals", "enemies", "war", "quarrel"],
    "faction": ["who", "lives", "leader", "leads", "want"],
    "numbers": ["how many", "numbers", "men", "guards", "strength"],
    "danger": ["danger", "dangerous", "safe", "risk"],
    "size": ["how big", "how deep", "size", "floors", "rooms", "layout"],
    "back way": ["back way", "another way", "way in", "way round", "entrance", "door"],
    "key": ["key", "lock", "locked", "door"],
    "trap": ["trap", "traps", "danger"],
    "cache": ["treasure", "hidden", "gold", "loot"],
    "lair": ["guards", "monsters", "ahead", "danger"],
    "secret way": ["secret", "secret door", "way round", "another way", "short cut"],
}


def foible_key(site: Site) -> str:
    return f"{site.id} foible"


class _Lore:
    def __init__(self, game: Game, site: Site) -> None:
        self.game, self.site, self.secrets = game, site, secrets_of(game, site)
        self.master = [self.secrets.person] if self.secrets.person else []

    def fact(self, kind: str, text: str, secrecy: Secrecy = "open", which: object = "", *about: str) -> Fact:
        key, ids = f"{self.site.id} {kind} {which}".strip(), [self.site.id, *filter(None, about)]
        return Fact(key=key, text=text, about=ids, topics=TOPICS[kind], known_by=ids[:1], secrecy=secrecy)

    def say(self, key: str, /, **values: object) -> str:
        """Always in the same words, so that the same question gets the same answer."""
        wording = self.game.phrases.wordings(key)[0]
        return self.game.fill(wording, site=self.site.name, boss=self.secrets.master, **values)

    def clues(self) -> list[Fact]:
        """What writings and rumours give away, in that order."""
        secrets, facts = self.secrets, []
        for n, clue in enumerate(secrets.story.clues):
            named = [*(self.master if secrets.master.lower() in clue.lower() else [])]
            named += [secrets.captive] if n == 0 else []
            facts.append(self.fact("clue", clue, "guarded" if n == 1 else "open", n, *named))
        if len(secrets.factions) > 1:
            one, other = secrets.factions[:2]
            feud = self.say("dungeon.feud", one=one.name, other=other.name)
            facts.insert(1, self.fact("feud", feud, "open", "", one.identity, other.identity))
        if secrets.foible and not secrets.overcome:
            facts.insert(2, self.fact("foible", secrets.foible, "guarded", "", *self.master))
        if secrets.plans and secrets.plans[0].shape == "through":
            facts.insert(0, self.fact("back way", self.say("sites.lore.back_way"), "guarded"))
        return facts

    def common_knowledge(self) -> Iterator[Fact]:
        game, site, secrets = self.game, self.site, self.secrets
        if not secrets.overcome:
            kind = monster_named(game, secrets.story.monster).name
            told = self.say("sites.lore.master_apart" if secrets.apart else "sites.lore.master", kind=a(kind))
            yield self.fact("master", told, "open", "", *self.master)
        for n, faction in enumerate(secrets.factions):
            sworn = secrets.sworn and n == 0 and not secrets.overcome
            kinds = listed(kind.many for kind in kinds_met(game, site, faction))
            key = "sites.lore.sworn" if sworn else "sites.lore.faction"
            told = self.say(key, faction=faction.name, kinds=kinds, wants=faction.wants)
            yield self.fact("faction", told, "open", n, faction.identity, *(self.master if sworn else []))
        yield self.fact("danger", repute(game, site))
        shape = self.say(f"sites.lore.shape.{secrets.plans[0].shape if secrets.plans else 'branches'}")
        depth = "sites.lore.floors" if secrets.floors > 1 else "sites.lore.level"
        yield self.fact("size", f"{self.say(depth, floors=some(secrets.floors, 'floor'))} {shape}")
        holders = [faction.identity for faction in secrets.factions[:1]] if secrets.sworn else []
        yield self.fact("numbers", self._numbers(), "open", "", *self.master, *holders)

    def floors(self) -> dict[int, Floor]:
        """Those that have been stocked."""
        ids = {n: f"{Floor.KIND}:{self.site.key}-{n}" for n in range(1, self.secrets.floors + 1)}
        return {depth: floor for depth, id in ids.items() if (floor := self.game.maybe(Floor, id))}

    def _numbers(self) -> str:
        """A count of the deepest floor that is stocked. Before any is, there is only hearsay."""
        if not (floors := self.floors()):
            return self.say(f"sites.lore.rough.{self.site.size}")
        heads: Counter[str] = Counter()
        for room in floors[depth := max(floors)].rooms.values():
            if room.lair and not room.lair.name:
                heads[room.lair.monster] += room.lair.count
        who = listed(monster_named(self.game, kind).some(count) for kind, count in heads.most_common())
        place = f"floor {depth} of {self.site.name}" if self.secrets.floors > 1 else self.site.name
        return self.say("sites.lore.numbers" if who else "sites.lore.nobody", who=who, place=place)

    def of_the_floor(self, depth: int, floor: Floor) -> Iterator[Fact]:
        """What only those who live there know, and the party has yet to find."""
        chart = self.game.maybe(Chart, f"{Chart.KIND}:{self.site.key}-{depth}") or Chart(self.site.id, depth)

        def tip(kind: str, place: str, secrecy: Secrecy = "guarded", **values: object) -> Fact:
            told = self.say(f"dungeon.tip.{kind.replace(' ', '_')}", room=floor.rooms[place].name, **values)
            return self.fact(kind, told, secrecy, f"{depth} {place}")

        visited = {place for place, room in chart.rooms.items() if room.text}
        yield from (tip("key", place, key=key) for key, place in floor.keys.items() if place not in visited)
        for place, room in floor.rooms.items():
            if place in visited and chart.rooms[place].searched:
                continue
            if room.trap:
                yield tip("trap", place, trap=room.trap.name)
            elif room.treasure and room.treasure.found:
                yield tip("cache", place, "secret")
            elif room.lair and place not in visited:
                who = room.lair.name or monster_of(self.game, room.lair).some(room.lair.count)
                yield tip("lair", place, "open", who=who)
        for key, way in floor.ways.items():
            if way.kind == "secret" and key not in chart.ways:
                place, other = sorted(key.split("/"), key=list(floor.rooms).index)
                yield tip("secret way", place, look=way.look, other=floor.rooms[other].name)

    def insiders(self) -> set[str]:
        """A faction may hold several sites, and its people know them all."""
        secrets = self.secrets
        return {self.site.id, secrets.person, secrets.captive, *(f.identity for f in secrets.factions)} - {""}


@on(Consulting)
def tell_of_the_sites(game: Game, consulting: Consulting) -> None:
    in_mind = {site.id for site in sites_in_mind(game, consulting.about)}
    for site in current_sites(game, consulting.circles):
        if site.printed or (site.finished and site.id not in consulting.circles):
            continue
        lore = _Lore(game, site)
        inside = lore.insiders() & consulting.circles
        recalled = site.id in in_mind or not consulting.about.isdisjoint(lore.insiders())
        if not inside and not (recalled and site.near in consulting.circles):
            continue
        facts = [*lore.common_knowledge(), *lore.clues()]
        for depth, floor in reversed(lore.floors().items()) if inside else []:
            facts += lore.of_the_floor(depth, floor)
        for fact in facts:
            fact.known_by = sorted(inside) or [site.near]
        consulting.facts += facts


@on(FactLearned)
def note_a_clue(game: Game, learned: FactLearned) -> None:
    """/sites lists what has been learned of each."""
    site_id, _, kind = learned.fact.key.partition(" ")
    if site_id.startswith(f"{Site.KIND}:") and (site := game.maybe(Site, site_id)):
        if learned.fact.text not in site.clues:
            site.clues.append(learned.fact.text)
        if kind == "back way":
            site.back_way = layout_of(game, site, secrets_of(game, site), 1).back


def _learn_one(game: Game, site: Site, facts: list[Fact]) -> str:
    """The first that is new. Format 1 kept only the words of the clues that were found."""
    for fact in facts:
        if not heard(game, fact.key) and fact.text not in site.clues:
            learn(game, fact)
            return fact.text
    return ""


def next_clue(game: Game, site: Site) -> str:
    """One more true thing about the site, which the party now knows. Empty once all are told."""
    return "" if site.printed else _learn_one(game, site, _Lore(game, site).clues())


def next_tip(game: Game, site: Site, depth: int) -> str:
    """The same, of a floor that has been stocked."""
    lore = _Lore(game, site)
    tips = list(lore.of_the_floor(depth, floor)) if (floor := lore.floors().get(depth)) else []
    game.world_random("tips", site.key, depth).shuffle(tips)
    return _learn_one(game, site, tips)
