"""Help, made from the command declarations."""

from typing import TYPE_CHECKING, get_args

from solo.core.blocks import Block, Listing, Table, Text
from solo.core.declare import Area, Command
from solo.notebook.signature import usage

if TYPE_CHECKING:
    from solo.notebook.notebook import Notebook

AREAS: tuple[Area, ...] = get_args(Area)
SIGNS = [
    ["anything", "Prose, kept as typed. [[2d6]] rolls; [N:Jonah|wary] notes a person."],
    ["? Is it locked?", "Ask the oracle. ?+ likely, ?++ certain, ?- unlikely, ?-- remote."],
    ["@ kick the door", "Declare an action in plain words. @(Hild) names who acts."],
    ["=> it breaks", "A consequence: prose, marked as such."],
    ["/command", "Tab completes. End with --dice 4,2 to use your own dice."],
    ["\\anything", "Prose, whatever follows."],
]


def in_area(commands: list[Command], area: str) -> list[Command]:
    return sorted((command for command in commands if command.area == area), key=lambda command: command.name)


def overview(notebook: "Notebook") -> list[Block]:
    commands = notebook.commands()
    rows = [
        [area, " ".join(dict.fromkeys(f"/{c.name.split()[0]}" for c in in_area(commands, area)))]
        for area in AREAS
    ]
    return [
        Table(["Type", "For"], SIGNS),
        Table(["Area", "Commands"], [row for row in rows if row[1]]),
        Text(
            "/help COMMAND explains one, and /help AREA a group. Every line is saved as you enter it.", "note"
        ),
    ]


def summaries(commands: list[Command], title: str) -> list[Block]:
    return [Table(["", ""], [[usage(c, options=False), c.summary] for c in commands], title)]


def explained(command: Command) -> tuple[str, list[str]]:
    """The docstring's sentences, and its example lines."""
    lines = [line for line in command.help.splitlines() if line]
    examples = [
        line for line in lines if line.startswith((f"/{command.name.split()[0]}", "? ", "?+", "?-", "@"))
    ]
    examples = [line for line in examples if not line.endswith(".") or line.startswith(("?", "@"))]
    return " ".join(line for line in lines if line not in examples), examples


def page(command: Command) -> list[Block]:
    about, examples = explained(command)
    blocks: list[Block] = [Text(usage(command), "heading"), Text(about)]
    if examples:
        blocks.append(Listing(examples, "For example"))
    if command.aliases:
        blocks.append(Text("Also " + ", ".join(f"/{alias}" for alias in command.aliases), "note"))
    return blocks
