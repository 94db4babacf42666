"""Reads where the player wants to go, and lays a journey there on the map."""

import re

from solo.core.arguments import number
from solo.core.columns import links, oldest_first
from solo.errors import Refusal, did_you_mean
from solo.referee.dungeon.known_state import Site
from solo.referee.game import Game
from solo.referee.model.campaign import WEEK
from solo.referee.model.hexes import MILES, POINTS, Hex
from solo.referee.model.location import AtPlace, OutsideSite
from solo.referee.party.danger import party_level
from solo.referee.road.arriving import destination
from solo.referee.road.atlas import Mark, mark_of, marks_in, name_of, names_on_the_map, party_hex, seen
from solo.referee.road.land import land_of
from solo.referee.road.landmarks import put_landmark
from solo.referee.road.places import hex_of, is_unfixed, stated_miles
from solo.referee.road.routes import RIVERWARD, by_water, hex_through
from solo.referee.road.state import Journey, Trail
from solo.referee.road.survey import ground_at
from solo.referee.road.terrain import Terrain, terrain_called, terrain_of
from solo.referee.world.settlements import home_town
from solo.story.cast import Place, mark_place
from solo.words import find, folded, lazy_pattern, matching

MOST_MILES, MOST_DAYS = 3000, 120
MOST_IN_A_DAY = 10  # hexes
MOST_MISSPELT = 40  # places that a name which isn't known is compared with
EXPLORES = 12  # hexes, at most
HOME = ("town", "home", "back", "the town", "back to town", "back home")
ONWARD = re.compile(r"on|onwards?")
EXPLORING = re.compile(r"explor(e|ing)( .*)?|about|around|anywhere")
ANOTHER_TOWN = re.compile(r"(the )?(next|another|nearest|neighbouring) (town|village|settlement|city)")
COMPASS = re.compile(r"(?:due |the )?(north|south|n|s)?[- ]?(east|west|e|w)?(?:wards?)?")
RIVER = lazy_pattern(r"(?:(up|down)[- ]?|along |by )?(?:the )?(?:river|stream)")
DISTANCE = re.compile(
    r"(?i)(?:\bfor )?\b(\d[\d,]*|an?|one|two|three|four|five|six|seven|ten) (mile|day|week)s?\b"
)
_NUMBERS = {"two": "2", "three": "3", "four": "4", "five": "5", "six": "6", "seven": "7", "ten": "10"}
_INITIALS = {"n": "north", "s": "south", "e": "east", "w": "west"}


def read_distance(game: Game, place: str, miles: int | None, days: int | None) -> tuple[str, int, int]:
    """Takes "30 miles" or "for 3 days" out of what was typed."""
    if found := DISTANCE.search(place):
        count, unit = (
            _NUMBERS.get(found[1].lower(), "1") if found[1].isalpha() else found[1],
            found[2].lower(),
        )
        if unit == "mile":
            miles = number(1, MOST_MILES).parse(game, count)
        else:
            each = WEEK if unit == "week" else 1
            days = number(1, MOST_DAYS // each).parse(game, count) * each
        place = DISTANCE.sub("", place, count=1)
    elif place.isdecimal():
        place, days = "", number(1, MOST_DAYS).parse(game, place)
    if miles and days:
        raise Refusal("A journey is measured in miles or in days. Give only one of them.")
    place = re.sub(r"(?i)^(to|towards?|into|through|across|over|for) ", "", place.strip(" ,"))
    return place, miles or 0, days or 0


def _heading(place: str) -> str:
    if EXPLORING.fullmatch(folded(place)):
        return "explore"
    if river := RIVER.fullmatch(folded(place)):
        return f"{river[1] or 'down'}river"
    found = COMPASS.fullmatch(folded(place))
    return "-".join(_INITIALS[part[0]] for part in found.groups() if part) if found else ""


def _by_map(game: Game, to: str, name: str, end: Hex) -> Journey:
    """Its miles are as the crow flies, until it has set out."""
    here = party_hex(game)
    terrain = ground.terrain if (ground := seen(game, here)) else "open"
    return Journey(to, name, terrain, here.distance(end) * MILES, by_map=True, end=end.key)


def to_site(game: Game, site: Site) -> Journey:
    trail, terrain, mark = game.the(Trail), terrain_of(site.terrain), mark_of(game, site.id)
    ends: int | None = site.days * terrain.miles
    miles = ends
    if mark and (game.in_town or (trail.towards == site.id and not trail.roaming)):
        home = home_town(game).id
        ends = stated_miles(mark, hex_of(game, home), home)
        miles = None if ends is None else abs(ends - trail.out)
    elif mark:
        trail.roaming, miles = True, stated_miles(mark, party_hex(game))
    trail.towards = site.id
    if mark and miles is None:
        return _by_map(game, site.id, site.name, mark.place)
    return Journey(site.id, site.name, terrain.name, miles or 0, ends=ends or 0, known=site.entered)


def to_town(game: Game) -> Journey:
    trail, home = game.the(Trail), home_town(game)
    if trail.roaming and (mark := mark_of(game, home.id)):
        journey = _by_map(game, "town", home.name, mark.place)
    else:
        journey = Journey("town", home.name, terrain_of(game.where.terrain).name, trail.out)
    journey.known = bool(trail.towards)
    return journey


def _to_mark(game: Game, mark: Mark) -> Journey:
    name, trail = name_of(game, mark), game.the(Trail)
    if mark.target == home_town(game).id:
        if game.in_town:
            raise Refusal(game.fill("{party} [are] in {town} already. Name somewhere else, or /delve."))
        return to_town(game)
    if site := game.maybe(Site, mark.target):
        if game.where.location == OutsideSite(site.id):
            raise Refusal(
                game.fill("{party} [are] at {site} already. Type /delve to go in, or /town.", site=name)
            )
        return to_site(game, site)
    if game.where.spot == AtPlace(name).key:
        raise Refusal(
            game.fill("{party} [are] at {place} already. Type /look, or name somewhere else.", place=name)
        )
    trail.towards, trail.heading, trail.roaming = "", "", True
    journey = _by_map(game, mark.id, name, mark.place)
    journey.known = mark.visited
    return journey


def known_marks(game: Game) -> list[Mark]:
    return [mark for mark in game.in_play(Mark) if name_of(game, mark)]


def nearest_settlement(game: Game) -> Mark | None:
    """Of those that are known, apart from any that the party is in."""
    here = party_hex(game)
    marks = [
        m for m in game.linking(Mark, "kind", {"settlement"}) if m.active and m.target != game.where.spot
    ]
    return min(marks, key=lambda mark: here.distance(mark.place), default=None)


def _likeliest(game: Game, names: dict[str, str]) -> list[str]:
    """Those that might have been misspelt: every settlement, and the latest of the rest."""
    towns = game.listing(Mark, "kind", links).get("settlement", ())
    return [*(names[id] for id in oldest_first(towns) if id in names), *list(names.values())[-MOST_MISSPELT:]]


def _named(game: Game, place: str, measured: bool) -> Mark | None:
    """With a distance, only a whole name means somewhere known: anything else is a new place."""
    bare = folded(place).removeprefix("the ")
    if ANOTHER_TOWN.fullmatch(folded(place)) and (nearest := nearest_settlement(game)):
        return nearest
    if _heading(place) and not game.named(Place, place):
        return None
    names = names_on_the_map(game)
    same = [id for id, name in names.items() if folded(name).removeprefix("the ") == bare]
    marks = [game.get(Mark, id) for id in same or matching(place, names, names.__getitem__)]
    marks = [mark for mark in marks if not (measured and is_unfixed(game, mark))]
    if exact := [mark for mark in marks if folded(name_of(game, mark)).removeprefix("the ") == bare]:
        return exact[0]
    if measured or terrain_called(place) or _heading(place):
        return None
    if matching(place, marks, lambda mark: name_of(game, mark)):
        return find(place, marks, "place", "/map region lists them.", lambda mark: name_of(game, mark))
    if near := did_you_mean(place, _likeliest(game, names)):
        raise Refusal(f'No place called "{place[:80]}" is known.{near} For a new place, add --days N.')
    return None


def _means(journey: Journey, place: str, heading: str) -> bool:
    if heading:
        return heading == journey.heading
    return not place or (not journey.to and bool(matching(place, [journey.name])))


def plan(game: Game, place: str, miles: int, days: int, terrain: Terrain | None) -> Journey:
    """It reads nothing sealed, so that the hint line can say what is coming."""
    trail, old, measured = game.the(Trail), game.maybe(Journey), bool(miles or days)
    place = "" if ONWARD.fullmatch(folded(place)) else place
    heading = _heading(place)
    if old and not measured and _means(old, place, heading):
        return old
    if folded(place) in (*HOME, folded(home_town(game).name)):
        if game.in_town:
            raise Refusal(game.fill("{party} [are] in {town} already. Name somewhere else, or /delve."))
        return to_town(game)
    if place and not heading and (mark := _named(game, place, measured)):
        return _to_mark(game, mark)
    if not place and not terrain:
        heading = trail.heading
    if heading in RIVERWARD and not ((ground := seen(game, party_hex(game))) and ground.rivers):
        raise Refusal("There is no river here. /map region shows where they run.")
    terrain = None if heading in RIVERWARD else terrain_called(place) or terrain
    name = mark_place(game, place).name if place and not heading and not terrain_called(place) else ""
    trail.towards, trail.heading = "", heading if heading in (*POINTS, *RIVERWARD) else ""
    here = terrain_of("open" if game.in_town else game.where.terrain)
    by_map = heading == "explore" or (bool(heading) and not terrain)
    days = 0 if heading == "explore" else days or int(not miles)
    journey = Journey("", name, (terrain or here).name, miles, days, ends=trail.out + miles)
    journey.heading, journey.by_map = heading, by_map
    return journey


def _somewhere_new(game: Game, here: Hex) -> Hex:
    """The nearest place that the party hasn't been to, in country that suits it if there is any such."""
    land, around = land_of(game), list(here.within(EXPLORES))[1:]
    marks = marks_in(game, around)
    spent = {mark.place for mark in marks if mark.visited or mark.kind in ("site", "place")}
    marked = {mark.place for mark in marks}
    new = [
        p
        for p in around
        if p not in spent and (p in marked or land.has_landmark(p) or land.has_settlement(p))
    ]
    if not new:
        return put_landmark(game, hex_through(game, here, EXPLORES + 1, "", str(game.number))).place
    return min(new[:6], key=lambda place: ground_at(game, place).danger > party_level(game))


def lay_on_the_map(game: Game, journey: Journey) -> None:
    """Gives a journey its first and last hexes."""
    here, home = party_hex(game), home_town(game).id
    steps = round(journey.miles / MILES) or journey.days * MOST_IN_A_DAY
    if mark := destination(game, journey):
        end = mark.place
    elif journey.heading == "explore":
        end = _somewhere_new(game, here)
    elif way := RIVERWARD.get(journey.heading):
        ways = by_water(game, here, steps + 1)
        end = max(ways, key=lambda place: (way * land_of(game).downstream(place), len(ways[place])))
    elif journey.heading:
        end = here.towards(POINTS.index(journey.heading) * 45, steps + journey.by_map)
    else:
        end = hex_through(game, here, steps, journey.terrain, f"{game.number}", hex_of(game, home))
    journey.start, journey.end = here.key, end.key
