"""Rolls, odds, answers and draws that need no campaign: shared by the prompt and the shell's quick rolls."""

import re
from typing import TYPE_CHECKING

from solo.core.said import Result, Said
from solo.dice.line import split_line
from solo.dice.roller import Roll, Roller
from solo.errors import Refusal
from solo.words import capital

if TYPE_CHECKING:
    from solo.tables.draw import Draw
    from solo.tables.library import Library

MAX_TIMES = 100


def with_edge(line: str, mod: int, adv: bool, dis: bool) -> list[tuple[str, str]]:
    """A line's rolls and their labels, with --mod, --adv and --dis worked into the first."""
    (dice, label), *others = split_line(line)
    if adv != dis:
        if not (die := re.match(r"(?i)1?d(\d+)(?![\d!kdr])", dice)):
            raise Refusal("--adv and --dis need a roll that starts with one die. Type it like 1d20+3 --adv.")
        dice = f"2d{die[1]}k{'h' if adv else 'l'}1{dice[die.end() :]}"
    if mod:
        dice = re.sub(r"\s*(?:!=|[<>=≥≤≠])|$", lambda sign: f"{mod:+}{sign[0]}", dice, count=1)
    return [(dice, label), *others]


def said_of_roll(roll: Roll) -> Said:
    result = f"{capital(roll.label)}: {roll.total}" if roll.label else str(roll.total)
    if roll.success is None:
        return Said(result, roll.shown)
    shown, _, verdict = roll.shown.rpartition(", ")
    return Said(f"{result}, {verdict}", shown, "good" if roll.success else "bad")


def roll(roller: Roller, line: list[tuple[str, str]]) -> Result:
    rolls = [roller.roll(dice)._replace(label=label) for dice, label in line]
    outcome = None if rolls[0].success is None else "success" if rolls[0].success else "failure"
    return Result([said_of_roll(one) for one in rolls], outcome, {"total": rolls[0].total})


def odds(line: list[tuple[str, str]]) -> Result:
    from solo.dice.odds import describe

    (first, *chart), data = describe("; ".join(f"{dice} {label}".strip() for dice, label in line))
    return Result([Said(first, chart=chart)], None, data)


def ask(roller: Roller, question: str, odds: str, kind: str = "d100") -> Result:
    """If the data holds a twist, the caller adds one."""
    from solo.story import oracle

    answer = oracle.ask(roller, odds, kind)
    said = [Said(question, "" if odds == "even" else odds, role="question")] if question else []
    said.append(Said(answer.text, answer.dice if question else answer.aside, "good" if answer.yes else "bad"))
    return Result(said, answer.outcome, {"question": question, "odds": odds, "twist": answer.twist})


def sentence(words: str) -> str:
    return words if words.endswith((".", "?", "!", "…")) else f"{words}."


def said_of_draw(draw: "Draw") -> Said:
    aside = "; ".join(filter(None, [draw.aside, *draw.notes]))
    lines = [f"{label}: {part}" for label, part in draw.parts]
    if lines and draw.text == "\n".join(lines):
        return Said(draw.table, aside, items=lines)
    return Said(f"{draw.table}: {draw.text}", aside)


def table(library: "Library", roller: Roller, name: str, times: int, dice: str, mod: int) -> Result:
    if not 1 <= times <= MAX_TIMES:
        raise Refusal(f"--times takes a number from 1 to {MAX_TIMES}.")
    draws = [library.draw(name, roller, dice=dice or None, mod=mod) for _ in range(times)]
    data = {"table": draws[0].table, "results": [draw.text for draw in draws]}
    return Result([said_of_draw(draw) for draw in draws], None, data)
