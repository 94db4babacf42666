"""The gear that a game knows: the shared list, the game's changes to it, and the player's own."""

from pathlib import Path

from solo.core.state import copied
from solo.errors import Refusal
from solo.referee.content import Shelf, shelf
from solo.referee.game import Game
from solo.referee.items import Item
from solo.words import find, folded, listed, matching, plural

DATA = Path(__file__).parents[1] / "data"
ARTICLES = ("a", "an", "the", "some", "my", "our", "their", "his", "her")


def catalogue(game: Game) -> Shelf[Item]:
    home = game.home.root
    own = home / game.rules.data.parent.name / "items"
    found = shelf(Item, "item", DATA / "gear.toml", game.rules.data / "gear.toml", home / "items", own)
    kept = {name: entry for name, entry in found.entries.items() if entry.kind != "none"}
    return Shelf("item", kept, found.problems)


def wares(game: Game) -> list[Item]:
    """What shops sell. These are shared: `item` gives a copy."""
    return [ware for ware in catalogue(game).all() if "unsold" not in ware.tags]


def bare(typed: str) -> str:
    """A typed name without its article."""
    first, _, rest = typed.strip().partition(" ")
    return rest.strip() if rest and first.casefold() in ARTICLES else typed.strip()


def answers_to(thing: Item, name: str) -> bool:
    want = folded(name)
    return any(
        want in (known, plural(known)) for known in map(folded, (thing.name, thing.sort, *thing.aliases))
    )


def meant(typed: str, things: list[Item], *, loosely: bool = True) -> list[Item]:
    """The items that a typed name fits best: by name, then by another name, then by part of a name or by kind."""
    for words in (typed, bare(typed)):
        want = folded(words)
        exact = [thing for thing in things if want in (folded(thing.name), plural(folded(thing.name)))]
        if found := exact or [thing for thing in things if answers_to(thing, words)]:
            return found
    if not loosely:
        return []
    return matching(bare(typed), things, lambda thing: thing.name) or [
        thing for thing in things if want in (thing.kind, plural(thing.kind))
    ]


def one_of(typed: str, things: list[Item], what: str, advice: str) -> Item:
    """The one item that a typed name means, or a refusal."""
    found = meant(typed, things)
    names = list(dict.fromkeys(thing.name for thing in found))
    if len(names) == 1:
        return found[0]
    if names:
        raise Refusal(f'"{typed}" could be {listed(names[:6], "or")}. Type more of the name.')
    return find(typed, things, what, advice, lambda thing: thing.name)


def item(game: Game, name: str, count: int = 1) -> Item:
    known = catalogue(game)
    made = copied(
        one_of(name, known.all(), "item", " ".join(["See what there is with /shop.", *known.problems]))
    )
    made.count = count
    return made
