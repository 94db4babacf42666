"""Quick rolls. With no campaign, the prompt's own command runs on a blank state and nothing is kept."""

from argparse import Namespace
from collections.abc import Callable, Iterator
from functools import cached_property
from random import Random
from typing import TypeVar

from solo.core.arguments import Edge
from solo.core.cell import Entry, rolled
from solo.core.state import MemoryState
from solo.dice.roller import Roller, read_faces
from solo.errors import Refusal
from solo.notebook.reply import Reply
from solo.paths import Home
from solo.shell.printing import print_reply
from solo.story.telling import Telling

T = TypeVar("T")


class Scratch(Telling):
    """A play with no campaign: no past to search, and no one listening."""

    def __init__(self, arguments: Namespace) -> None:
        faces = () if arguments.dice is None else read_faces(arguments.dice)
        super().__init__(MemoryState(), Roller(Random(arguments.seed), faces), 0)
        self._root = arguments.home

    @cached_property
    def home(self) -> Home:  # type: ignore[override]
        return Home(self._root)

    def run(self, line: str) -> None:
        raise Refusal(f"{line} needs a campaign. Name one with -c NAME.")

    def emit(self, event: T) -> T:
        return event

    def search(self, text: str) -> Iterator[Entry]:
        return iter(())


def _answer(
    arguments: Namespace, command: str, options: dict[str, object], act: Callable[[Scratch], None]
) -> bool:
    typed = [f"--{name} {'' if value is True else value}".strip() for name, value in options.items() if value]
    own = [] if arguments.dice is None else [f"--dice {arguments.dice}"]
    line = " ".join([command, *arguments.words, *typed, *own])
    try:
        reply = (
            _logged(arguments, line) if arguments.campaign is not None else _unlogged(arguments, line, act)
        )
    except Refusal as refusal:
        reply = Reply(line, error=str(refusal))
    return print_reply(reply, arguments.json)


def _unlogged(arguments: Namespace, line: str, act: Callable[[Scratch], None]) -> Reply:
    play = Scratch(arguments)
    act(play)
    play.dice.finish()
    return Reply(line, None, play.blocks, rolled(play.dice.rolls), play.outcome, play.data)


def _logged(arguments: Namespace, line: str) -> Reply:
    from solo.shell.playing import opened

    with opened(arguments, arguments.campaign) as notebook:
        return notebook.run(line)


def _dice(arguments: Namespace, command: str) -> bool:
    from solo.story import rolling

    edge = Edge(arguments.mod, arguments.adv, arguments.dis)
    function, dice = getattr(rolling, command), " ".join(arguments.words)
    options: dict[str, object] = {"mod": edge.mod, "adv": edge.adv, "dis": edge.dis}
    return _answer(arguments, f"/{command}", options, lambda play: function(play, dice, edge=edge))


def roll(arguments: Namespace) -> bool:
    return _dice(arguments, "roll")


def odds(arguments: Namespace) -> bool:
    return _dice(arguments, "odds")


def ask(arguments: Namespace) -> bool:
    from solo.story import asking

    question, odds = " ".join(arguments.words), arguments.odds
    options: dict[str, object] = {"odds": "" if odds == "even" else odds}
    return _answer(arguments, "/ask", options, lambda play: asking.ask(play, question, odds=odds))


def table(arguments: Namespace) -> bool:
    from solo.story import drawing

    name, times, dice, mod = " ".join(arguments.words), arguments.times, arguments.with_, arguments.mod

    def draw(play: Scratch) -> None:
        if not 1 <= times <= drawing.MAX_TIMES:
            raise Refusal(f"--times takes a number from 1 to {drawing.MAX_TIMES}.")
        drawing.table(play, name, times=times, with_=dice, mod=mod)

    return _answer(
        arguments, "/table", {"times": "" if times == 1 else str(times), "with": dice, "mod": mod}, draw
    )
