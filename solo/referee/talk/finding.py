"""Whom some words address, or why they can't be spoken to."""

import re
from functools import cache
from itertools import islice

from solo.core.cell import Entry
from solo.core.declare import on
from solo.core.state import kind_of
from solo.errors import Refusal, did_you_mean
from solo.referee.content import bundled
from solo.referee.dungeon.known_state import Site
from solo.referee.game import Game
from solo.referee.model.hirelings import hirelings
from solo.referee.model.location import InTown, Whereabouts, location_of
from solo.referee.model.members import Member
from solo.referee.talk import DATA
from solo.referee.talk.state import Conversation
from solo.referee.town.hiring import prospects
from solo.referee.world.people import WITH_THE_PARTY, WhoIsHere, is_locked_up, long_unseen, people_here
from solo.referee.world.settlements import Town, home_town, ruler_of
from solo.referee.world.town_places import town_places
from solo.referee.world.townspeople import KEEPERS, keeper, known_host, local, stranger
from solo.story.cast import Person, identify, linked
from solo.story.tags import MAX_NAME
from solo.words import a, find, folded, listed, matching

LONGEST_SCENE = 40  # cells
_LEADING = re.compile(r"(?i)^(?:(?:to|with|at)\s+)?(?:(?:the|an?|our|my|that|this|some)\s+)?")
_LAST_SPEAKER = ("", "her", "him", "them", "it", "again")


@cache
def vocabulary(name: str) -> list[str]:
    return str(bundled(DATA / "words.toml")[name]).replace("\n", " ").strip().split(", ")


def says(words: str, sense: str) -> bool:
    """Whether they hold any phrase of that list."""
    return holds_any(words, vocabulary(sense))


def holds_any(words: str, phrases: list[str]) -> bool:
    padded = " ".join(["", *re.findall(r"\w+", folded(words)), ""])
    return any(f" {phrase} " in padded for phrase in phrases)


def bare(whom: str) -> str:
    return _LEADING.sub("", whom.strip(" ,:.?!")).strip()


def shop_kept_by(words: str) -> str:
    """The shop whose keeper these words name by trade; empty if none."""
    trades = bundled(DATA / "words.toml")["keepers"]
    return next((shop for shop, names in trades.items() if folded(words) in names.split(", ")), "")


def this_scene(game: Game) -> list[Entry]:
    """The cells since the party last moved, newest first."""
    scene = []
    for entry in islice(game.search(""), LONGEST_SCENE):
        scene.append(entry)
        if any(change.entity == Whereabouts.KIND for change in entry.cell.changes):
            break
    return scene


def is_players_own(person: Person) -> bool:
    """One who has been put in a site, or taken along, is found there like anyone else."""
    if person.maker:
        return not person.at and kind_of(person.home) != Site.KIND
    return not (person.home or person.at or person.faction)


def _lives_here(game: Game, person: Person) -> bool:
    return person.home == game.where.spot and not person.at and person.in_the_story


@on(WhoIsHere)
def add_those_in_the_scene(game: Game, here: WhoIsHere) -> None:
    """Hirelings, townspeople stored with no home, and the player's own who were written into the scene."""
    links = [] if game.underground else [hireling.person for hireling in hirelings(game)]
    if game.in_town and (town := game.maybe(Town, game.where.spot)):
        unseen = long_unseen(game, town)
        links += [link for link in town.people if link not in unseen]
    people = [game.maybe(Person, link) or game.named(Person, link) for link in links if link]
    people = [person for person in people if person and not person.at]
    names: list[str] = []
    cells = [entry.cell for entry in this_scene(game)]
    for cell in cells:
        names += [cell.data.get("speaker", "")] if cell.command in ("talk", "rumor") else cell.who
    latest = list(dict.fromkeys(names))[:LONGEST_SCENE]
    spoken = {cell.data.get("speaker") for cell in cells[:1]}
    people += [
        p
        for name in latest
        if (p := game.named(Person, name))
        and (is_players_own(p) or (name in spoken and _lives_here(game, p)))
    ]
    here.people += [person for person in people if person and person.in_the_story]


def person_here(game: Game, whom: str) -> Person | None:
    """By name or by trade. A keeper who hasn't been met is made up."""
    words = bare(whom)
    if game.in_town and (shop := folded(words) if folded(words) in KEEPERS else shop_kept_by(words)):
        return keeper(game, shop)  # to ask the temple is to ask its priest
    here = people_here(game)
    if folded(words) in _LAST_SPEAKER:
        return next((person for person in here if person.id == game.the(Conversation).person), None)
    met = [person for person in here if person.active] if matching(words, here, _name)[1:] else here
    if len(words) > 2 and matching(words, met, _name):
        return find(words, met, "one", name=_name)
    named = game.with_words(Person, words) if len(words) > 2 and long_unseen(game) else []
    if old := [person for person in named if _lives_here(game, person)]:
        return old[-1]
    if folded(words) in ("patron", "employer", "client"):
        return next((p for p in reversed(here) if p.facts.get("Wants", "").startswith("someone to")), None)
    by_trade = [p for p in here if f" {folded(words)} " in f" {folded(p.role or p.facts.get('Role', ''))} "]
    return by_trade[0] if by_trade and folded(words) != "in" else None


def _name(person: Person) -> str:
    return person.name


def anyone_else(game: Game, whom: str) -> Person:
    """Someone who isn't yet in the cast but is plainly here. Otherwise it refuses, and says why."""
    words = bare(whom)
    if game.in_town and folded(words) in vocabulary("anyone"):
        return local(game)
    if waiting := game.in_town and matching(words, prospects(game), lambda prospect: prospect.name):
        person = identify(game, Person, waiting[0].name)
        person.facts |= {"Role": f"{waiting[0].kind.name}, looking for work", "Manner": waiting[0].quirk}
        return person
    if hired := matching(words, hirelings(game), lambda h: f"{h.name} {h.kind.name} hireling"):
        if game.underground:
            raise Refusal(f"{hired[0].name} is waiting outside. Type /leave, and talk there.")
        return linked(game, Person, hired[0].person or hired[0].name)
    if members := game.resembling(Member, words):
        return _as_a_speaker(game, members[0])
    if set(folded(words).split()[-1:]) & set(vocabulary("mindless")):
        raise Refusal(f"The {words[:40]} has no words to answer with. {_advice(game)}")
    known = [person for person in game.with_words(Person, words) if person.active] if words else []
    if known:
        return _written_in(game, known[-1])
    return _newcomer(game, words, named=words[:1].isupper() and words == whom.strip().removeprefix("to "))


def _as_a_speaker(game: Game, member: Member) -> Person:
    if not member.active:
        gone = "has retired" if member.retired else "is dead"
        raise Refusal(f"{member.name} {gone}, and can't answer. {_advice(game)}")
    if member not in game.able and member.status != "wounded":
        raise Refusal(f"{member.name} is in no state to answer. {_advice(game)}")
    return game.get(Person, member.person) if member.person else Person(member.name, pronouns=member.pronouns)


def _in_the_players_words(game: Game, words: str) -> bool:
    pattern = re.compile(rf"(?<!\w){re.escape(folded(words))}(?!\w)")
    written = (entry.cell.input for entry in this_scene(game) if entry.cell.kind != "command")
    return any(pattern.search(folded(line)) for line in written)


def _written_in(game: Game, person: Person) -> Person:
    """One of the player's own who lives nowhere is here if this scene's writing names them."""
    traits = set(map(folded, person.traits))
    if not person.in_the_story:
        fate = "gone" if "gone" in traits else "dead"
        raise Refusal(f"{person.name} is {fate}, and can't answer. Ask someone else about {person.name}.")
    if is_players_own(person) and not person.home:
        tagged = person.name in game.who  # in this very line
        if tagged or any(_in_the_players_words(game, part) for part in person.name.split() if len(part) > 3):
            return person
        them = game.fill("{name:them}", name=person).lower()
        raise Refusal(f"{person.name} isn't here. To bring {them} into the scene, write [N:{person.name}].")
    raise Refusal(f"{person.name} isn't here, but {whereabouts(game, person)}. {_advice(game)}")


def _newcomer(game: Game, words: str, *, named: bool) -> Person:
    trade = folded(words)
    trades = {*vocabulary("trades"), *game.library.rows("Character role")}
    of_a_trade = trade in trades or trade.rpartition(" ")[2] in trades
    if 0 < len(words) < MAX_NAME - 4 and (named or of_a_trade) and _in_the_players_words(game, words):
        return identify(game, Person, words if named else f"the {words}")
    ruler = folded(ruler_of(game, home_town(game))) if game.in_town else ""
    if words and f" {trade} " in re.split(r",| who | whose ", ruler)[0] + " ":
        return stranger(game, trade)
    if ruler and trade in vocabulary("rulers"):
        raise Refusal(f"There is no {trade} here. {home_town(game).name} answers to {ruler}. {_advice(game)}")
    hosts = [place.host for place in town_places(game)] if game.in_town else []
    if host := next((host for host in hosts if host and trade in (host, re.split("[ -]", host)[-1])), ""):
        return known_host(game, host) or stranger(game, host)
    if game.in_town and of_a_trade and len(words) < MAX_NAME:
        return stranger(game, trade)
    if shop_kept_by(words):
        raise Refusal(f"The {trade} isn't here, but in {home_town(game).name}. Head back with /town.")
    if not words:
        raise Refusal(f"Say who is spoken to. {_advice(game)}")
    near = did_you_mean(words, [person.name for person in people_here(game) if person.active])
    raise Refusal(f'There is no one here called "{words[:60]}".{near} {_advice(game)}')


def _advice(game: Game) -> str:
    names = [person.name for person in people_here(game) if person.active][-5:]
    names = names or (["the innkeeper"] if game.in_town else [])
    if names:
        return f"Try /talk with {listed(names, 'or')}."
    return "There is no one else here. Write someone in with a tag, such as [N:Jonah], or type /npc."


def whereabouts(game: Game, person: Person) -> str:
    """Where they were last known to be: "in Marrow Ford". Empty if that isn't known."""
    if person.at == WITH_THE_PARTY or any(hireling.person == person.id for hireling in hirelings(game)):
        return f"with {game.noun().form('object')}"
    place = getattr(location_of(person.at), "site", person.at) if person.at else person.home
    if isinstance(location_of(place), InTown) and (town := game.maybe(Town, place or "nowhere")):
        return f"in the lock-up in {town.name}" if is_locked_up(person) else f"in {town.name}"
    if site := game.maybe(Site, place or "nowhere"):
        within = game.underground and getattr(game.where.location, "site", "") == site.id
        return f"somewhere in {site.name}" if within else f"at {site.name}"
    return "somewhere else" if place else ""


def trade_of(game: Game, person: Person) -> str:
    """With its article: "the smith", "a baker". Empty if they have none."""
    role = person.role or person.facts.get("Role", "")
    if not role or role.startswith(("hired", "a ", "an ", "the ")):
        return role
    return f"the {role}" if person.id in home_town(game).keepers.values() else a(role)
