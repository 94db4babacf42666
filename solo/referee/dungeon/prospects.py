"""What is left to do in a site, as far as the party knows, and could be done without throwing lives away."""

from solo.referee.dungeon.doors import can_pass
from solo.referee.dungeon.here import Here
from solo.referee.dungeon.known_state import ENTRY, PASSABLE, Delve, SeenRoom, Site, spot
from solo.referee.dungeon.routes import nearest
from solo.referee.dungeon.sites import by_convenience, unfinished_sites, within_reach
from solo.referee.fights import odds
from solo.referee.game import Game
from solo.referee.gear.ground import lying_here

Lines = list[tuple[str, str]]  # each with its label


def can_be_faced(game: Game, room: SeenRoom) -> bool:
    worth = odds.FOR_THE_GOAL if room.watched or odds.rested(game) else odds.FOR_THE_WAY
    return odds.toll(game, room.threat) <= worth


def _might_give_up(game: Game, room: SeenRoom) -> bool:
    return bool(room.open_to_terms) and not room.hostile and room.refused_terms != game.calendar.day


def ways_on(here: Here) -> Lines:
    lines = []
    for direction, way in here.unexplored().items():
        if can_pass(here.game, way):
            doing = "through" if way.state in PASSABLE else "unlock" if way.state == "locked" else "try"
            lines.append((f"/go {direction}", f"{doing} {way.look}"))
    return lines


def elsewhere(here: Here) -> Lines:
    """The nearest room with something left to do, by a way that avoids foes who are too strong."""
    game, depth = here.game, here.delve.depth

    def room_at(floor: int, place: str) -> SeenRoom:
        chart = here.chart_at(floor)
        assert chart
        return chart.rooms[place]

    def unfinished(floor: int, place: str) -> bool:
        if floor != depth or place == here.delve.place:
            return False
        keys = any(item.kind == "key" for item in lying_here(game, spot(here.site, depth, place)).items)
        fresh = any(can_pass(game, way) for way in here.unexplored(place).values())
        return fresh or (keys and not room_at(floor, place).foes) or not room_at(floor, place).text

    def goal(floor: int, place: str) -> bool:
        room = room_at(floor, place)
        away = floor == depth and place != here.delve.place
        hopeful = can_be_faced(game, room) or (_might_give_up(game, room) and odds.rested(game))
        return away and room.watched and not here.site.finished and hopeful

    def stairs(floor: int, place: str) -> bool:
        return floor == depth and "down" in room_at(floor, place).stairs

    def barred(room: SeenRoom) -> bool:
        return room.hostile and not can_be_faced(game, room)

    if found := nearest(here, goal, barred):
        room = here.chart.rooms[found[0]]
        return [(f"/go {room.number}", f"face {room.foes}" if room.foes else "finish the job")]
    if found := nearest(here, unfinished, barred):
        room = here.chart.rooms[found[0]]
        return [(f"/go {room.number}", f"on from the {room.name}")]
    return [("/go down", f"to floor {depth + 1}")] if nearest(here, stairs, barred) else []


def worth_a_visit(game: Game, site: Site) -> bool:
    """Whether the party, going in as it is now, would have anywhere to go."""
    if not within_reach(game, site):
        return False
    door = Here(game, Delve(site.id, site.way_in, ENTRY))
    chart = door.chart_at(site.way_in)
    if not chart or ENTRY not in chart.rooms:
        return True
    return door.room.watched or bool(ways_on(door) or elsewhere(door))


def _best_site(game: Game) -> str:
    return next((s.id for s in by_convenience(game, unfinished_sites(game)) if worth_a_visit(game, s)), "")


def best_site(game: Game) -> Site | None:
    id = game.remembered(_best_site)
    return game.get(Site, id) if id else None
