"""The dungeon turn: the event die, its wanderers and omens, and waiting."""

from typing import Annotated

from solo.core.arguments import number
from solo.core.declare import command, on
from solo.referee.dungeon import tuning
from solo.referee.dungeon.here import Here, inside
from solo.referee.dungeon.hidden_state import Foretold
from solo.referee.dungeon.known_state import Delve
from solo.referee.dungeon.lairs import feud
from solo.referee.dungeon.occupants import monster_of, nature, occupants
from solo.referee.dungeon.sites import faction_linked, secrets_of
from solo.referee.dungeon.themes import common, theme_named
from solo.referee.events import TurnSpent
from solo.referee.fights.meeting import meet, unaware
from solo.referee.fights.state import Encounter
from solo.referee.fights.wandering import wandering_monster
from solo.referee.game import Game
from solo.referee.gear.light import burn_out, lighting
from solo.referee.model.location import FromLair
from solo.referee.services import Wanderer
from solo.referee.text.decks import deal
from solo.referee.world.clock import spend_turn
from solo.words import counted, some

# By who has light: a wandering monster, an omen, or the lights burn out.
EVENTS = {"all": "WOL---", "some": "WWL---", "none": "WWW---"}
BURSTS = 5  # what a monster needs on a d6 to get through a spiked door
LONGEST_WAIT = 36


def _foretold(game: Game) -> Foretold:
    """The next wanderer, chosen now if no omen has chosen it already."""
    if coming := game.maybe(Foretold):
        return coming
    if not (here := inside(game)):
        return game.put(Foretold(*wandering_monster(game)))
    factions = secrets_of(game, here.site).factions
    faction = game.pick(factions) if factions else None
    band = occupants(game, game.random, here.site, faction, here.delve.depth, tuning.WANDERERS)
    return game.put(Foretold(monster_of(game, band), band.count, band.faction))


def site_wanderer(game: Game) -> Wanderer | None:
    """A fight picked in an occupied room is with its occupants."""
    here = inside(game)
    if here and here.room.foes and not game.maybe(Encounter) and (lair := here.truth.lair):
        return Wanderer(monster_of(game, lair), lair.count, FromLair(here.location).key, resident=True)
    if here or (game.maybe(Delve) and game.maybe(Foretold)):
        game.remove(coming := _foretold(game))
        return Wanderer(coming.monster, coming.count, coming.origin)
    return None


def _omen(game: Game) -> None:
    if game.maybe(Encounter):  # the party has other things to look at
        return
    repeated = game.maybe(Foretold) is not None
    coming, here = _foretold(game), inside(game)
    if here and not repeated and game.random.random() < 0.5:
        sign = deal(game, f"{here.site.theme} omens", theme_named(here.site.theme).omens)
    else:
        sign = deal(game, f"{nature(coming.monster)} spoor", common().spoor[nature(coming.monster)])
    what = coming.monster.many if coming.count > 1 else coming.monster.some(1)
    key = "dungeon.nearer" if repeated else "dungeon.omen"
    guess = game.phrase(key, name=game.pick(game.party), what=what)
    game.tell(f"{game.fill(sign)} {guess}", "omen", "odd")


def _held_off(here: Here) -> bool | None:
    """Whether a barred door keeps a wanderer out; None if it comes by another way."""
    game = here.game
    direction = game.pick([d for d, way in here.exits.items() if way.state != "locked"] or [""])
    way = here.exits.get(direction)
    if not way or way.state not in ("spiked", "held"):
        return None
    if way.state == "spiked" and game.roll("1d6", secret=True).total >= BURSTS:
        way.state = "open"
        game.tell(game.phrase("dungeon.spike_gives", direction=direction), tone="bad")
        return False
    game.tell(game.phrase("dungeon.door_holds", direction=direction), tone="odd")
    return True


def wanderer(game: Game, distance: int | None = None) -> None:
    here, delve = inside(game), game.maybe(Delve)
    # Nothing wanders into a meeting, or into someone else's lair.
    if game.maybe(Encounter) or (here and here.truth.lair):
        _omen(game)
        return
    if held := _held_off(here) if here else None:
        return
    game.remove(coming := _foretold(game))
    if delve and delve.hidden:
        game.tell(game.phrase("dungeon.passed_by", what=coming.monster.some(coming.count)), tone="odd")
        return
    mood = 0
    if here and coming.faction:
        mood, why = feud(here, coming.faction, coming.monster)
        game.tell(why or game.phrase("dungeon.patrol", faction=faction_linked(game, coming.faction).name))
    meet(
        game,
        coming.monster,
        coming.count,
        origin=coming.origin,
        surprise=unaware(game) if held is None else "none",
        distance=0 if held is False else distance,
        mood=mood,
    )


def roll_event(game: Game) -> None:
    if not game.maybe(Delve) or not game.party:
        return
    event = EVENTS[lighting(game)][game.roll("1d6", secret=True).total - 1]
    if event == "W":
        wanderer(game)
    elif event == "O":
        _omen(game)
    elif event == "L":
        burn_out(game)


@on(TurnSpent, "event die")
def count_the_turn(game: Game, spent: TurnSpent) -> None:
    if delve := game.maybe(Delve):
        delve.turns += 1
        roll_event(game)
        delve.hidden = delve.hidden if spent.doing in ("hiding", "waiting", "listening") else []


@command("wait", "Dungeon")
def wait(game: Game, turns: Annotated[int, number(1, LONGEST_WAIT, "TURNS")] = 1) -> None:
    """Let a turn go by, or several. Underground, each rolls the event die, and a monster ends the wait.

    /wait 3
    """
    game.at_leisure()
    game.foresee(cost=f"takes {some(turns, 'turn')}")
    game.tell(game.phrase("dungeon.waiting" if game.maybe(Delve) else "dungeon.waits"))
    met = game.maybe(Encounter)
    for waited in range(1, turns + 1):
        spend_turn(game, "waiting")
        now = game.maybe(Encounter)
        if waited < turns and now and (not met or not now.distance):
            game.note(f"The wait ends after {counted(waited, 'turn')}.")
            return


@command("noise", "Dungeon", aliases=("shout",))
def noise(game: Game, what: str = "") -> None:
    """Make a loud noise. Underground it rolls the event die, though no time passes.

    /noise hammering on the grate
    """
    game.at_leisure()
    game.foresee(cost="may bring something" if game.maybe(Delve) else "")
    game.tell(game.phrase("dungeon.noise_of" if what and not game.declared else "dungeon.noise", what=what))
    roll_event(game)
