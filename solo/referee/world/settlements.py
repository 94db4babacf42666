"""Settlements, and the one that the party comes back to."""

from typing import Literal

from solo.core.state import Draft, Entity, Record, copied
from solo.errors import Refusal
from solo.referee.game import Game
from solo.referee.model.items import Item
from solo.referee.model.location import InTown
from solo.referee.model.members import Party
from solo.referee.text.phrases import placeholder
from solo.referee.world.clock import move_to
from solo.story.cast import Place, fact_of, linked

Size = Literal["village", "town", "city"]
CHEAP, DEAR = 75, 150  # percentages of the listed price
LASTING_CHANGES = 3


class Market(Record):
    """How a settlement's shops differ from the list. Each word is an item's name, kind or tag."""

    cheap: list[str] = []
    dear: list[str] = []
    lacks: list[str] = []
    rare: list[str] = []  # the names of things sold here that most places don't have
    dearest: int = 0  # if not 0, nothing listed at more is kept in stock, unless it is cheap here

    def stocks(self, ware: Item) -> bool:
        beyond_it = 0 < self.dearest < ware.price and not _among(ware, [*self.cheap, *self.rare])
        return not beyond_it and not _among(ware, self.lacks)

    def percent(self, ware: Item) -> int:
        return CHEAP if _among(ware, self.cheap) else DEAR if _among(ware, self.dear) else 100


def _among(ware: Item, words: list[str]) -> bool:
    return not {ware.name, ware.kind, *ware.tags}.isdisjoint(words)


class Change(Record):
    """What a job or a plan has done to a settlement. The words for goods are as in `Market`."""

    seen: str  # a sentence for its description
    dear: list[str] = []
    lacks: list[str] = []
    cheap: list[str] = []
    lasting: bool = False  # it is the party's own work, and doesn't wear off


class Town(Entity):
    """The first has the id "town", and later ones are numbered."""

    KIND = "town"
    name: str = "town"
    about: str = ""  # with {town} for its name
    tavern: str = "The Inn"
    keepers: dict[str, str] = {}  # by shop, a link to each. A keeper is named when first mentioned
    people: list[str] = []  # links to everyone who lives here and has a name, keepers too
    left: int = 0  # when the party last set out, by the calendar; 0 if it never has
    fallen: list[str] = []  # since then
    sky: int = 0  # the weather follows from this and the day
    place: str = ""  # the id of its entry among the story's places
    size: Size = "town"
    trade: str = ""  # the key of what it lives by; the first town and the player's own have none
    talked_of: bool = False  # its people have their hearsay of the country round
    market: Market | None = None
    changes: dict[str, Change] = {}  # oldest first, each under a key of whatever made it

    @property
    def description(self) -> str:
        changes = [*self.lasting[-LASTING_CHANGES:], *self.lately]
        return " ".join([self.about.replace("{town}", self.name), *(change.seen for change in changes)])

    def undergo(self, key: str, change: Change) -> None:
        """Forgets what no longer shows in its description or its prices, even if a later change is mended."""
        self.changes[key] = change
        newest_first = list(self.changes.items())[::-1]
        passing = [key for key, each in newest_first if not each.lasting]
        lasting = [(key, each) for key, each in newest_first if each.lasting]
        forgotten, cheap = passing[2 * LASTING_CHANGES :], set[str]()
        for age, (key, each) in enumerate(lasting):
            if age >= LASTING_CHANGES and cheap.issuperset(each.cheap):
                forgotten.append(key)
            cheap.update(each.cheap)
        for key in forgotten:
            del self.changes[key]

    @property
    def lasting(self) -> list[Change]:
        return [change for change in self.changes.values() if change.lasting]

    @property
    def lately(self) -> list[Change]:
        """Older changes have worn off."""
        return [change for change in self.changes.values() if not change.lasting][-LASTING_CHANGES:]


def home_town(draft: Draft) -> Town:
    return draft.maybe(Town, draft.the(Party).home) or draft.the(Town)


def market_here(game: Game) -> Market:
    if not game.in_town:
        return Market()
    town = home_town(game)
    market = copied(town.market or Market())
    for change in [*town.lasting, *town.lately]:
        market.dear += change.dear
        market.lacks += change.lacks
        market.cheap += change.cheap
    return market


def place_of(draft: Draft, town: Town) -> Place:
    place = linked(draft, Place, town.place or town.name)
    town.place = place.id
    return place


def ruler_of(draft: Draft, town: Town) -> str:
    """Whom it answers to, as the player or the referee has put it. Empty until one has."""
    return fact_of(place_of(draft, town), "ruler", "ruled by").rstrip(".")


def need_a_town(game: Game, what: str) -> Town:
    """The town, if the party is in it and free. `what` reads before "needs a town"."""
    game.at_leisure()
    if not game.in_town:
        way = "/leave" if game.underground else "/town"
        raise Refusal(f"{what} needs a town, and this is {game.where.name}. Head back with {way}.")
    return home_town(game)


def enter_town(game: Game, town: Town) -> None:
    game.the(Party).home = town.id
    move_to(game, InTown(town.id), town.name, "settled")


@placeholder("town")
def _town_name(game: Game) -> str:
    return home_town(game).name


@placeholder("tavern")
def _tavern_name(game: Game) -> str:
    return home_town(game).tavern.replace("The ", "the ", 1)
