"""/look and /examine, anywhere."""

from typing import Annotated

from solo.core.arguments import text
from solo.core.declare import command
from solo.core.intent import Intent
from solo.errors import Refusal
from solo.referee.game import Game
from solo.referee.gear.ground import described, lying_here
from solo.referee.party.arguments import Living
from solo.referee.things.deeds import Responding, read_deed
from solo.referee.things.descriptions import as_it_is_now, examined
from solo.referee.things.events import Looking
from solo.referee.things.scene import Scene, noun_phrase
from solo.referee.world.people import people_here
from solo.words import folded, listed

MOST_LISTED = 16
_EVERYTHING: tuple[list[str], ...] = (
    [],
    ["room"],
    ["around"],
    ["about"],
    ["here"],
    ["surroundings"],
    ["place"],
)


def _things_here(game: Game) -> list[tuple[str, str]]:
    return [(name, "here") for name in Scene(game).names()]


ThingName = Annotated[str, text("THING", _things_here)]


def _examine_with_no_one(game: Game, typed: str) -> None:
    scene = Scene(game)
    game.foresee()
    if found := scene.find(typed):
        game.tell(f"{found.sentence} {found.kind.look}".strip())
    else:
        game.note(scene.absent(typed))


@command("examine", "Dungeon", aliases=("x", "inspect"), use="story")
def examine(game: Game, thing: ThingName = "", *, as_: Living | None = None) -> None:
    """Look closely at anything that the text has mentioned, or read it. It takes no time.

    It may warn of what using the thing would do.
    """
    if noun_phrase(thing) in _EVERYTHING or folded(thing) == folded(game.where.name):
        look(game)
        return
    if not game.party:
        _examine_with_no_one(game, thing)
        return
    deed = read_deed(game, Intent("examine", thing, as_.name if as_ else ""))
    if any(response() is not False for response in game.emit(Responding(deed)).responses):
        return
    if found := deed.thing or deed.scene.find(thing):
        deed.thing = found
        game.foresee(cost="takes no time")
        game.tell(examined(deed, found))
        if not found.kind.look and not found.item and found.fits("unknown"):
            game.note("To make more of it, write what is there, or ask the oracle with ?.")
    elif game.underground:
        raise Refusal(deed.scene.absent(thing))
    else:  # Above ground, scripts have always been able to examine anything without an error.
        game.foresee(cost=deed.scene.absent(thing))
        game.note(deed.scene.absent(thing))


def _describe(game: Game, scene: Scene) -> None:
    opening = game.phrase("things.here", place=game.where.name, time=str(game.calendar).lower())
    game.tell(f"{opening} {as_it_is_now(game, ' '.join(scene.survey.texts))}".strip())
    if pile := lying_here(game):
        game.say(f"Here for the taking: {described(pile)}.")


@command("look", "Dungeon", aliases=("l",), use="story")
def look(game: Game, thing: ThingName = "") -> None:
    """See the place again: what is in it, who is here, and any ways out. With a name, it is /examine."""
    if noun_phrase(thing) not in _EVERYTHING and folded(thing) != folded(game.where.name):
        examine(game, thing)
        return
    game.logged = False
    game.foresee()
    scene = Scene(game)
    things = scene.names()
    if not game.emit(Looking()).described:
        _describe(game, scene)
    for member in game.party:
        if position := scene.scenery.positions.get(member.id):
            game.say(game.phrase("things.is_at", name=member, where=position))
    people = [person.name for person in people_here(game) if not person.unlisted]
    others = [other.name for other in game.present.others]
    if company := list(dict.fromkeys([*others, *people])):
        more = [f"{len(company) - MOST_LISTED} more"] if len(company) > MOST_LISTED else []
        game.say(f"Also here: {listed([*company[:MOST_LISTED], *more])}.")
    if things:
        game.note(f"To /examine or handle: {', '.join(things[:MOST_LISTED])}.")
    for problem in scene.known.problems:
        game.note(problem)
    game.data |= {"things": things, "people": company}
