"""/draw and /shuffle: a campaign's decks, which stay drawn from one evening to the next."""

from typing import Annotated

from solo.core.arguments import text
from solo.core.blocks import Listing
from solo.core.declare import command, on
from solo.core.state import Entity
from solo.core.views import Panels
from solo.errors import Refusal
from solo.play import Play
from solo.story.cards import CAMPAIGN_LISTS, DECKS, deal, find_deck, roll_place, split_times
from solo.story.cast import Person, Place, ids_in_the_story
from solo.story.dice_commands import Times
from solo.story.known import Known, mention
from solo.story.results import roll_times
from solo.story.threads import open_threads
from solo.words import counted, folded, listed, matching

_DECKS_IN_PANEL = 4


class DiscardPile(Entity):
    """The cards drawn from one deck since it was last shuffled."""

    KIND = "discard-pile"
    name: str  # the deck's
    size: int
    cards: list[str] = []


def _deck_names(play: Play) -> list[tuple[str, str]]:
    standard = [(word, f"{deck.name}, {len(deck.cards)}") for word, deck in DECKS.items()]
    own = [(word, "from the campaign") for word in ("cast", "places", "threads")]
    return [*standard, *own, *((name, "table") for name in play.library.names())]


def _pile_names(play: Play) -> list[tuple[str, str]]:
    return [(pile.name, f"{len(pile.cards)} drawn") for pile in _piles_with_cards(play)]


@command("draw", "Dice, oracle", use="story")
def draw(
    play: Play,
    deck: Annotated[str, text("DECK", _deck_names)] = "",
    *,
    times: Times = "1",
    upright: bool = False,
) -> None:
    """Draw a card, which stays out of its deck until /shuffle.

    The decks are cards (the usual 52), jokers (54), tarot, major, minor, each suit, and any table.
    Tarot cards can come up reversed, unless --upright. cast, places and threads pick from your own.

    /draw
    /draw 3 tarot
    /draw trinket
    """
    if own := CAMPAIGN_LISTS.get(folded(deck)):
        _draw_from_campaign(play, own, times)
        return
    deck, times = split_times(deck, times)
    found = find_deck(deck or _usual_deck(play), lambda: play.library)
    pile = play.named(DiscardPile, found.name) or play.add(DiscardPile(found.name, 0))
    pile.size = len(found.cards)
    if left := len(found.left(pile.cards)):
        play.foresee(cost=f"{found.name}, {left:,} left")
    play.conclude(deal(found, pile.cards, play.dice, times, upright=upright))


def _usual_deck(play: Play) -> str:
    """The 52 playing cards, unless this campaign has only ever played with the jokers in."""
    plain, jokers = (play.named(DiscardPile, DECKS[name].name) for name in ("cards", "jokers"))
    return "jokers" if jokers and not plain else "cards"


def _piles_with_cards(play: Play) -> list[DiscardPile]:
    return [pile for pile in play.all(DiscardPile) if pile.cards]


def _draw_from_campaign(play: Play, title: str, times: str) -> None:
    """No one comes up twice in one draw, but everyone goes back afterwards."""
    among: list[Known]
    if title == "Cast":
        among, kind, advice = (
            [play.get(Person, id) for id in ids_in_the_story(play, Person)],
            "N",
            "/npc or /people add NAME",
        )
    elif title == "Places":
        among, kind, advice = (
            [play.get(Place, id) for id in ids_in_the_story(play, Place)],
            "L",
            "/places add NAME",
        )
    else:
        among, kind, advice = [*open_threads(play)], "Thread", "/thread TITLE"
    if not among:
        raise Refusal(f"There is nothing to draw from the {title.lower()} yet. Add to it with {advice}.")
    play.foresee(cost=f"{title}, {len(among):,} to draw from")
    count, said = roll_times(play.dice, times)
    play.show(*(block for line in said for block in line.blocks()))
    left, drawn = list(among), []
    for _ in range(min(count, len(among))):
        known = left.pop(roll_place(play.dice, len(left)))
        mention(play, kind, known)
        drawn.append(known.name)
    if len(drawn) == 1:
        play.say(f"From the {title.lower()}: {drawn[0]}", f"one of {len(among):,}")
    elif drawn:
        play.show(Listing(drawn, f"From the {title.lower()}"))
    play.data = {"deck": title, "cards": drawn}


@command("shuffle", "Dice, oracle", use="story")
def shuffle(play: Play, deck: Annotated[str, text("DECK", _pile_names)] = "") -> None:
    """Put every drawn card back in its deck.

    With no name, that is the playing cards, or else the only deck that has cards out. all is every deck.

    /shuffle
    /shuffle tarot
    """
    piles = _piles_with_cards(play)
    if folded(deck) in CAMPAIGN_LISTS:
        raise Refusal(f"What is drawn from the {folded(deck)} goes straight back. Type /draw {folded(deck)}.")
    if deck and folded(deck) != "all":
        # The piles come before the tables, since a table may have been deleted with its cards out.
        fits = [] if folded(deck) in DECKS else matching(deck, piles, lambda pile: pile.name)
        name = fits[0].name if len(fits) == 1 else find_deck(deck, lambda: play.library).name
        piles = [pile for pile in piles if folded(pile.name) == folded(name)]
    elif not deck and len(piles) > 1:
        names = listed((pile.name for pile in piles), "or")
        if not (piles := matching(DECKS["cards"].name, piles, lambda pile: pile.name)):
            raise Refusal(f"Several decks have cards out. Type /shuffle with {names}, or /shuffle all.")
    for pile in piles:
        play.say(f"{pile.name}: shuffled, with {counted(len(pile.cards), 'card')} put back.", role="detail")
        pile.cards = []
    if not piles:
        play.note("No cards are out, so there is nothing to put back.")
    play.data = {"shuffled": [pile.name for pile in piles]}


@on(Panels, "decks")
def add_decks_to_panel(play: Play, panels: Panels) -> None:
    if piles := _piles_with_cards(play)[-_DECKS_IN_PANEL:]:
        panels.add(
            "threads", Listing([f"{p.name}: {max(0, p.size - len(p.cards)):,} left" for p in piles], "Decks")
        )
