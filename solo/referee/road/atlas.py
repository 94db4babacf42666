"""The party's map: the hexes that it has seen, and the places marked on them. None of it is sealed."""

from collections.abc import Iterable
from functools import cache
from typing import Literal, NamedTuple

from solo.core.changes import Stored
from solo.core.columns import links, oldest_first
from solo.core.state import Draft, Entity
from solo.referee.dungeon.known_state import Site
from solo.referee.model.hexes import MILES, ORIGIN, Hex, hex_at
from solo.referee.model.location import InRoom, InTown, OutsideSite, Whereabouts
from solo.referee.road.state import Trail
from solo.referee.world.settlements import Town
from solo.story.cast import Place

SHEET = 8  # hexes along each side of one stored sheet
MOST_SITES_TO_A_HEX = 4

MarkKind = Literal["settlement", "site", "landmark", "ruin", "lair", "place"]


class Atlas(Entity):
    """Exists once the country round the first town has been charted."""

    KIND = "atlas"
    charted: bool = False
    sites: int = 0  # the number of the last site to be given a hex
    founded: list[str] = []  # the hexes of the player's own settlements
    used: list[str] = []  # the kinds of landmark and traveller that have had their turn
    traveller: str = ""  # the id of the Sight of one who is with the party


class Ground(NamedTuple):
    """One hex. `roads` and `rivers` are the sides by which they leave it, each a digit."""

    terrain: str
    danger: int  # the level of party that it suits
    roads: str = ""
    rivers: str = ""


class MapSheet(Entity):
    """A block of the hexes seen, so that drawing the nearby ones doesn't read them all."""

    KIND = "map-sheet"
    hexes: dict[str, str] = {}  # each a Ground's fields, with "/" between


class Mark(Entity, kw_only=True):
    """Where a settlement, a site or one of the story's places is, under its whole id: "mark:site:2"."""

    KIND = "mark"
    kind: MarkKind
    hex: str
    unheard: bool = False  # it is there, but not on the party's map
    visited: bool = False
    base: str = ""  # for a site, the settlement from which its distance was stated,
    miles: int = 0  # and that distance
    written: str = ""  # for a landmark, ruin or lair, the name of its kind,
    danger: int = 0  # and the level that it suits

    @property
    def target(self) -> str:
        return self.id.partition(":")[2]

    @property
    def place(self) -> Hex:
        return hex_at(self.hex)

    @property
    def active(self) -> bool:
        return not self.unheard

    @staticmethod
    def put_away(stored: Stored) -> bool:
        return "unheard" in stored


def _sheet_key(place: Hex) -> str:
    return Hex(place.q // SHEET, place.r // SHEET).key


@cache
def _read(stored: str) -> Ground:
    terrain, danger, *ways = stored.split("/")
    return Ground(terrain, int(danger), *ways)


def seen(draft: Draft, place: Hex) -> Ground | None:
    sheet = draft.maybe(MapSheet, f"{MapSheet.KIND}:{_sheet_key(place)}")
    return _read(sheet.hexes[place.key]) if sheet and place.key in sheet.hexes else None


def seen_among(draft: Draft, places: Iterable[Hex]) -> dict[Hex, Ground]:
    keys = {place.key: place for place in places}
    corners = {Hex(q // SHEET, r // SHEET) for q, r in keys.values()}
    hexes: dict[str, str] = {}
    for corner in corners:
        if sheet := draft.maybe(MapSheet, f"{MapSheet.KIND}:{corner.key}"):
            hexes |= sheet.hexes
    return {place: _read(hexes[key]) for key, place in keys.items() if key in hexes}


def all_seen(draft: Draft) -> dict[Hex, Ground]:
    return {hex_at(key): _read(text) for sheet in draft.all(MapSheet) for key, text in sheet.hexes.items()}


def draw_in(draft: Draft, place: Hex, ground: Ground) -> None:
    key = _sheet_key(place)
    sheet = draft.maybe(MapSheet, f"{MapSheet.KIND}:{key}") or draft.put(MapSheet(), key)
    sheet.hexes[place.key] = "/".join(map(str, ground)).rstrip("/")


def put_mark(draft: Draft, id: str, kind: MarkKind, place: Hex, *, unheard: bool = False) -> Mark:
    return draft.put(Mark(kind=kind, hex=place.key, unheard=unheard), id)


def mark_of(draft: Draft, id: str) -> Mark | None:
    return draft.maybe(Mark, f"{Mark.KIND}:{id}")


def marks_in(draft: Draft, places: Iterable[Hex]) -> list[Mark]:
    """With those that are yet to be heard of. Sites pile up round a settlement, so only the latest count."""
    keys, by_hex, old = {place.key for place in places}, draft.listing(Mark, "hex", links), set[str]()
    for key in keys & by_hex.keys():
        sites = oldest_first(id for id in by_hex[key] if id.startswith(f"{Mark.KIND}:{Site.KIND}:"))
        old.update(sites[:-MOST_SITES_TO_A_HEX])
    return draft.linking(Mark, "hex", keys, but=old)


def names_on_the_map(draft: Draft) -> dict[str, str]:
    """Of every mark that has been heard of, by its id. None is decoded."""
    names = draft.column(Place, "name") | draft.column(Town, "name", Town().name) | draft.column(Site, "name")
    start, marks = len(f"{Mark.KIND}:"), draft.column(Mark, "unheard", False)
    return {id: name for id, unheard in marks.items() if not unheard and (name := names.get(id[start:]))}


def name_of(draft: Draft, mark: Mark) -> str:
    """As it reads inside a sentence. Empty if a repair has lost what was marked."""
    if mark.kind in ("settlement", "site"):
        named = (
            draft.maybe(Town, mark.target) if mark.kind == "settlement" else draft.maybe(Site, mark.target)
        )
        return named.name if named else ""
    if not (place := draft.maybe(Place, mark.target)):
        return ""
    return place.name.replace("The ", "the ", 1) if mark.written else place.name


def how_far_off(start: Hex, end: Hex) -> str:
    """ "18 miles north-east", as the crow flies."""
    return f"{start.distance(end) * MILES:,} miles {start.direction(end)}" if start != end else "here"


def party_hex(draft: Draft) -> Hex:
    match draft.the(Whereabouts).location:
        case InTown(id) | OutsideSite(id) | InRoom(id) if mark := mark_of(draft, id):
            return mark.place
    return hex_at(draft.the(Trail).hex or ORIGIN.key)
