"""Quick rolls. Without a campaign they load none of the notebook, so that they answer at once."""

import sys
from argparse import Namespace
from collections.abc import Callable
from random import Random
from typing import TYPE_CHECKING

from solo.core.quick_result import Result, Said, as_json
from solo.dice.roller import Roller, read_faces
from solo.errors import Refusal
from solo.shell.printing import print_blocks, print_json, print_reply
from solo.story import results
from solo.words import printable

if TYPE_CHECKING:
    from solo.notebook.reply import Reply
    from solo.tables.library import Library


def roll(arguments: Namespace) -> bool:
    options = _roll_options(arguments) | _times_option(arguments)
    return _run_and_print(
        arguments, "/roll", options, lambda roller: results.roll(roller, _rolls(arguments), arguments.times)
    )


def odds(arguments: Namespace) -> bool:
    return _run_and_print(
        arguments, "/odds", _roll_options(arguments), lambda roller: results.odds(_rolls(arguments))
    )


def ask(arguments: Namespace) -> bool:
    def answer(roller: Roller) -> Result:
        result = results.ask(roller, " ".join(arguments.words), arguments.odds, chaos=arguments.chaos)
        if result.data["twist"]:
            draw = _library(arguments).draw("Twist", roller)
            result.said.append(Said(f"Twist: {results.with_full_stop(draw.text)}", draw.aside, "odd"))
        return result

    options = {"odds": "" if arguments.odds == "even" else arguments.odds, "chaos": arguments.chaos}
    return _run_and_print(arguments, "/ask", options, answer)


def table(arguments: Namespace) -> bool:
    name, times, dice, mod = " ".join(arguments.words), arguments.times, arguments.with_, arguments.mod
    options = _times_option(arguments) | {"with": dice, "mod": mod}
    return _run_and_print(
        arguments,
        "/table",
        options,
        lambda roller: results.table(_library(arguments), roller, name, times, dice, mod),
    )


def draw(arguments: Namespace) -> bool:
    from solo.story.cards import CAMPAIGN_LISTS, deal, find_deck, split_times

    def answer(roller: Roller) -> Result:
        name, times = split_times(" ".join(arguments.words), arguments.times)
        if name.casefold() in CAMPAIGN_LISTS:
            raise Refusal(f"Only a campaign has {name} to draw from. Name one with -c NAME.")
        deck = find_deck(name, lambda: _library(arguments))
        return deal(deck, [], roller, times, upright=arguments.upright)

    return _run_and_print(
        arguments, "/draw", _times_option(arguments) | {"upright": arguments.upright}, answer
    )


def _times_option(arguments: Namespace) -> dict[str, object]:
    return {"times": "" if arguments.times == "1" else arguments.times}


def _roll_options(arguments: Namespace) -> dict[str, object]:
    return {"mod": arguments.mod, "adv": arguments.adv, "dis": arguments.dis, "as": arguments.as_}


def _rolls(arguments: Namespace) -> list[tuple[str, str]]:
    if arguments.as_:
        raise Refusal("--as names a character in a campaign. Name the campaign with -c NAME.")
    return results.modified_rolls(" ".join(arguments.words), arguments.mod, arguments.adv, arguments.dis)


def _library(arguments: Namespace) -> "Library":
    from solo.paths import Home
    from solo.tables.library import Library

    return Library(Home(arguments.home))


def _is_a_plain_roll(arguments: Namespace, line: str) -> bool:
    """It names no macro or field, and holds nothing that the prompt would read as a quote or an option."""
    words = " ".join(arguments.words)
    if not (line.startswith("/roll ") and line.isascii() and line.isprintable()):
        return False
    try:
        return not any(sign in words for sign in ("{", '"', "--")) and bool(_rolls(arguments))
    except Refusal:
        return False


def _load_msgspec() -> None:
    """It takes up typing_extensions if it finds it, which costs a tenth of a logged roll and adds nothing."""
    if "typing_extensions" not in sys.modules:
        sys.modules["typing_extensions"] = None  # type: ignore[assignment]
        try:
            import msgspec  # noqa: F401
        finally:
            del sys.modules["typing_extensions"]


def _logged(arguments: Namespace, line: str, act: Callable[[Roller], Result]) -> "Reply":
    """A plain roll is logged without loading the notebook's commands, which would double its time."""
    _load_msgspec()
    from solo.notebook.open_campaign import OpenCampaign
    from solo.shell.opening import opened

    if arguments.dice is None and _is_a_plain_roll(arguments, line):
        with opened(OpenCampaign, arguments, arguments.campaign) as campaign:
            return campaign.log_roll(line, act)
    from solo.notebook.notebook import Notebook

    with opened(Notebook, arguments, arguments.campaign) as notebook:
        return notebook.run(line)


def _run_and_print(
    arguments: Namespace, command: str, options: dict[str, object], act: Callable[[Roller], Result]
) -> bool:
    """`options` spell the same thing as a line for the prompt, which is what a campaign logs."""
    typed = [f"--{name} {'' if value is True else value}".strip() for name, value in options.items() if value]
    own = [] if arguments.dice is None else [f"--dice {arguments.dice}"]
    line = " ".join([command, *arguments.words, *typed, *own])
    try:
        if arguments.campaign is not None:
            return print_reply(_logged(arguments, line, act), arguments.json)
        roller = Roller(Random(arguments.seed), () if arguments.dice is None else read_faces(arguments.dice))
        said, outcome, data = act(roller)
        roller.finish()
    except Refusal as refusal:
        if arguments.json:
            print_json(as_json(None, line, "", [], None, {}, str(refusal)))
        raise
    text = printable("\n".join(row for one in said for row in one.lines()))
    if arguments.json:
        print_json(as_json(None, line, text, roller.rolls, outcome, data))
    elif sys.stdout.isatty():
        print_blocks([block for one in said for block in one.blocks()])
    else:
        print(text)
    return True
