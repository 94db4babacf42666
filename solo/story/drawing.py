"""Rolling on the library's tables, and listing them."""

from typing import TYPE_CHECKING, Annotated

from solo.core.arguments import number, text
from solo.core.blocks import Listing, Table
from solo.core.declare import command
from solo.errors import Refusal
from solo.story.telling import Telling
from solo.words import counted

if TYPE_CHECKING:
    from solo.tables.draw import Draw

MAX_TIMES = 100
MAX_LISTED = 200


def _table_names(play: Telling) -> list[tuple[str, str]]:
    return [(name, "") for name in play.library.names()]


@command("table", "Dice, oracle", use="story")
def table(
    play: Telling,
    name: Annotated[str, text("NAME", _table_names)],
    *,
    times: Annotated[int, number(1, MAX_TIMES)] = 1,
    with_: Annotated[str, text("DICE")] = "",
    mod: int = 0,
) -> None:
    """Roll on a table or a generator, named by any part of its name, or by FILE or FILE#NAME.

    --with rolls other dice and --mod adds to the roll. A roll past either end gives the end row.
    /tables lists them, with any of your own from the home folder's oracles.

    /table trinket
    /table human names --times 3
    /table winter weather --mod -2
    """
    play.foresee()
    draws = [play.library.draw(name, play.dice, dice=with_ or None, mod=mod) for _ in range(times)]
    for draw in draws:
        show_draw(play, draw)
    play.data = {"table": draws[0].table, "results": [draw.text for draw in draws]}


@command("tables", "Dice, oracle", use="view")
def tables(play: Telling, word: Annotated[str, text("WORD")] = "") -> None:
    """List the tables and generators, or those that a word fits.

    /tables
    /tables names
    """
    play.foresee()
    found = play.library.listing(word)
    if not found:
        raise Refusal(f'No table fits "{word[:80]}". Type /tables to see them all.')
    rows = [[one.name, one.dice or "generator", one.about] for one in found[:MAX_LISTED]]
    play.show(Table(["Table", "Dice", "About"], rows))
    if len(found) > MAX_LISTED:
        play.note(f"That leaves {counted(len(found) - MAX_LISTED, 'table')}. Narrow it with /tables WORD.")
    play.data = {"tables": [one.name for one in found]}


@command("spark", "Dice, oracle", use="story")
def spark(play: Telling, *, times: Annotated[int, number(1, MAX_TIMES)] = 1) -> None:
    """Draw four words to read an idea into: an action, a theme, a descriptor and a focus.

    /spark
    """
    table(play, "Spark", times=times)


def show_draw(play: Telling, draw: "Draw") -> None:
    aside = "; ".join(filter(None, [draw.aside, *draw.notes]))
    lines = [f"{label}: {part}" for label, part in draw.parts]
    if lines and draw.text == "\n".join(lines):
        play.say(draw.table, aside)
        play.show(Listing(lines))
    else:
        play.say(f"{draw.table}: {draw.text}", aside)
