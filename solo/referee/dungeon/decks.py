"""Words are dealt from decks shuffled once a campaign, so none returns until the rest have had a turn."""

from collections.abc import Sequence
from typing import TypeVar

from solo.core.state import Entity
from solo.referee.game import Game

T = TypeVar("T")


class Dealt(Entity):
    KIND = "sealed-dealt"
    counts: dict[str, int] = {}


def _next(game: Game, deck: str) -> int:
    counts = game.the(Dealt).counts
    counts[deck] = counts.get(deck, 0) + 1
    return counts[deck] - 1


def deal(game: Game, deck: str, cards: Sequence[T]) -> T:
    order = list(cards)
    game.world_random("deck", deck).shuffle(order)
    return order[_next(game, deck) % len(order)]


def deal_mixed(game: Game, theme: str, deck: str, own: Sequence[T], shared: Sequence[T]) -> T:
    """From a theme's deck and the shared one by turns, in proportion, so that both run out together."""
    turn, total = _next(game, f"{theme} {deck} turns"), len(own) + len(shared)
    if turn * len(own) % total < len(own):
        return deal(game, f"{theme} {deck}", own)
    return deal(game, deck, shared)
