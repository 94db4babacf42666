"""The shell's commands and their arguments."""

import argparse
import re
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple, NoReturn

from solo import __version__
from solo.errors import Refusal, did_you_mean
from solo.rulesets.catalogue import GAMES
from solo.words import printable

# There are no translations, and looking for them would take a twentieth of a quick roll.
argparse._ = lambda message: message  # type: ignore[attr-defined]
# Asking the terminal for its width would load shutil for every roll.
_FORMATTER = partial(argparse.RawDescriptionHelpFormatter, width=78)


class Parser(argparse.ArgumentParser):
    declared: tuple[argparse.Action, ...] = ()  # for completion, since argparse keeps its own list private

    def add_argument(self, *names: Any, **settings: Any) -> argparse.Action:
        self.declared += (super().add_argument(*names, **settings),)
        return self.declared[-1]

    def error(self, message: str) -> NoReturn:
        super().error(printable(message))


class ShellCommand(NamedTuple):
    does: str  # "module:function" in this package
    about: str
    add_arguments: Callable[[Parser], object] = lambda parser: None


def _name(parser: Parser) -> None:
    parser.add_argument("name", metavar="NAME", help="the campaign")


def _optional_name(parser: Parser) -> None:
    parser.add_argument("name", metavar="NAME", nargs="?", help="the campaign (default: the last played)")


def _new(parser: Parser) -> None:
    _name(parser)
    parser.add_argument("--rules", choices=GAMES, type=str.lower, default=next(iter(GAMES)), help="the game")
    parser.add_argument("--empty", action="store_true", help="start with no characters and no story")
    parser.add_argument("--blank", action="store_true", help="as --empty, and with the referee off")
    hero = parser.add_argument_group("one hero", "Any of these starts with one hero, not three adventurers.")
    hero.add_argument("--hero", action="store_true", help="one ready-made hero, with the lone-hero rules on")
    hero.add_argument("--hero-name", metavar="NAME", default="", help="their name")
    hero.add_argument("--class", dest="calling", metavar="CLASS", default="", help="such as fighter or mage")
    hero.add_argument("--pronouns", default="", help="she, he, they, or forms such as xe/xem/xyr")
    hero.add_argument("--short", metavar="NAME", default="", help="the name that the story uses")
    hero.add_argument("--look", metavar="TEXT", default="", help="what people notice")
    hero.add_argument("--background", metavar="TEXT", default="", help="what they were before")
    hero.add_argument("--goal", metavar="TEXT", default="", help="what they want, which becomes a thread")
    hero.add_argument("--narration", metavar="PERSON", default="", help="first, second or third")


def _run(parser: Parser) -> None:
    _name(parser)
    parser.add_argument("file", metavar="FILE", nargs="?", help="default: standard input")
    parser.add_argument("--keep-going", action="store_true", help="go on after a refused line")


def _quick(parser: Parser) -> None:
    parser.add_argument("-c", "--campaign", metavar="NAME", help="log it in this campaign")
    parser.add_argument("--dice", metavar="FACES", help="faces from your own dice, such as 4,2")


def _dice(parser: Parser) -> None:
    parser.add_argument("words", metavar="DICE", nargs="+", help="such as 2d6+1")
    parser.add_argument("--mod", metavar="N", type=int, default=0, help="add to the roll")
    parser.add_argument("--adv", action="store_true", help="roll two dice and keep the better")
    parser.add_argument("--dis", action="store_true", help="roll two dice and keep the worse")
    parser.add_argument("--as", dest="as_", metavar="NAME", default="", help="with -c, whose {field} to use")
    _quick(parser)


def _times(parser: Parser) -> None:
    from solo.dice.notation import is_dice

    def number_or_dice(typed: str) -> str:
        return typed if is_dice(typed) else str(int(typed))

    about = "do it N times; N can be dice"
    parser.add_argument("-n", "--times", metavar="N", type=number_or_dice, default="1", help=about)


def _roll(parser: Parser) -> None:
    _dice(parser)
    _times(parser)


def _draw(parser: Parser) -> None:
    decks = "cards (the default), jokers, tarot, major, minor, a suit, or any table"
    parser.add_argument("words", metavar="DECK", nargs="*", help=decks)
    parser.add_argument("--upright", action="store_true", help="no tarot card is reversed")
    _times(parser)
    _quick(parser)


def _ask(parser: Parser) -> None:
    from solo.story.oracle import MAX_CHAOS, PERCENT, read_odds

    def odds(typed: str) -> str:
        try:
            return read_odds(typed)
        except Refusal as refusal:
            raise argparse.ArgumentTypeError(str(refusal)) from None

    parser.add_argument("words", metavar="QUESTION", nargs="*")
    about = f"how likely a yes is: {', '.join(PERCENT)}, or 1 to 99 in 100"
    choices = [*PERCENT, *(f"{percent}%" for percent in range(1, 100))]
    parser.add_argument("--odds", metavar="ODDS", type=odds, choices=choices, default="even", help=about)
    parser.add_argument("--chaos", type=int, choices=range(1, MAX_CHAOS + 1), help="the chaos level")
    _quick(parser)


def _table(parser: Parser) -> None:
    parser.add_argument("words", metavar="NAME|FILE[#NAME]", nargs="+", help="any part of a name, or a file")
    _times(parser)
    parser.add_argument("--with", dest="with_", metavar="DICE", default="", help="roll other dice")
    parser.add_argument("--mod", metavar="N", type=int, default=0, help="add to the roll")
    _quick(parser)


def _export(parser: Parser) -> None:
    _name(parser)
    parser.add_argument("-o", "--output", metavar="FILE", help="default: standard output")
    formats = ("markdown", "lonelog", "html", "json")
    parser.add_argument(
        "--format", choices=formats, type=str.lower, help="default: by FILE's ending, or markdown"
    )
    parser.add_argument(
        "--depth", choices=("story", "rolls", "all"), default="rolls", help="how much to show"
    )
    parser.add_argument("--evenings", metavar="RANGE", default="", help="such as 3 or 2-5")
    parser.add_argument("--no-appendices", action="store_true", help="the story alone")
    parser.add_argument("--split", action="store_true", help="write a folder of linked notes")
    parser.add_argument("--force", action="store_true", help="replace an edited file, keeping a copy")


def _import(parser: Parser) -> None:
    parser.add_argument("files", metavar="FILE", nargs="+", help="Markdown, Lonelog or text; or a folder")
    parser.add_argument("--name", metavar="NAME", required=True, help="the new campaign")
    parser.add_argument("--rules", choices=GAMES, type=str.lower, help="the game, for a referee later on")


def _repair(parser: Parser) -> None:
    _name(parser)
    parser.add_argument("--rewind", action="store_true", help="take the game back to just before the damage")


def _old_and_new(parser: Parser) -> None:
    parser.add_argument("name", metavar="OLD", help="the campaign")
    parser.add_argument("new", metavar="NEW", help="a name that no campaign has")


def _completion(parser: Parser) -> None:
    parser.add_argument("shell", choices=("bash", "zsh", "fish"))
    parser.add_argument("--line", help=argparse.SUPPRESS)
    parser.add_argument("--replacing", default="", help=argparse.SUPPRESS)


def _words(metavar: str, nargs: str) -> Callable[[Parser], object]:
    return lambda parser: parser.add_argument("words", metavar=metavar, nargs=nargs)


COMMANDS = {
    "play": ShellCommand("playing:play", "open a campaign in the full-screen notebook", _optional_name),
    "repl": ShellCommand("playing:repl", "open a campaign in the line-by-line notebook", _optional_name),
    "new": ShellCommand("campaigns:new", "create a campaign", _new),
    "run": ShellCommand("playing:run", "run lines as if they were typed", _run),
    "roll": ShellCommand("quick:roll", "roll dice", _roll),
    "ask": ShellCommand("quick:ask", "ask the oracle a yes-or-no question", _ask),
    "table": ShellCommand("quick:table", "roll on a table", _table),
    "draw": ShellCommand("quick:draw", "draw cards", _draw),
    "odds": ShellCommand("quick:odds", "show the exact odds of a roll", _dice),
    "export": ShellCommand("campaigns:export", "write a campaign as a book", _export),
    "import": ShellCommand("importing:run", "make a campaign from existing journals", _import),
    "tables list": ShellCommand("tables:listing", "list the tables", _words("WORD", "*")),
    "tables check": ShellCommand(
        "tables:check", "show a file's tables and their faults", _words("FILE", "*")
    ),
    "tables import": ShellCommand("tables:convert", "convert files into your library", _words("FILE", "+")),
    "list": ShellCommand("campaigns:listing", "list the campaigns"),
    "rename": ShellCommand("campaigns:rename", "give a campaign another name", _old_and_new),
    "copy": ShellCommand("campaigns:copy", "copy a campaign under another name", _old_and_new),
    "delete": ShellCommand("campaigns:delete", "move a campaign to the trash folder", _name),
    "verify": ShellCommand("campaigns:verify", "check that a campaign's file is whole", _name),
    "repair": ShellCommand("campaigns:repair", "play on after damage, keeping a copy", _repair),
    "paths": ShellCommand("campaigns:paths", "show where files live"),
    "completion": ShellCommand("completion:completion", "print a script for tab completion", _completion),
}
# Their values may start with a minus, which argparse would take for an option.
_TAKE_A_VALUE = ("--home", "--seed", "--dice", "--with", "--campaign", "-c")
_MINUS_FIRST = r"(?i)-(?:\d+(?:[-+*x]|d[\d%f])|d[\d%f]|\()"  # dice such as -1+d6


def parser_for(name: str | None) -> Parser:
    """The parser of one command, or of `solo` alone."""
    if name is None:
        lines = [f"  {name:14} {command.about}" for name, command in COMMANDS.items()]
        parser = Parser(
            "solo",
            usage="solo [COMMAND] [OPTIONS]",
            description="A journaling text adventure for one player. Alone, it opens the last campaign.",
            epilog="\n".join(["commands:", *lines, "", "`solo COMMAND --help` explains each."]),
            formatter_class=_FORMATTER,
            allow_abbrev=False,
        )
        parser.add_argument("--version", action="version", version=f"solo {__version__}")
        parser.set_defaults(does=COMMANDS["play"].does, name=None)
    else:
        parser = Parser(
            f"solo {name}",
            description=f"{COMMANDS[name].about.capitalize()}.",
            formatter_class=_FORMATTER,
            allow_abbrev=False,
        )
        parser.set_defaults(does=COMMANDS[name].does)
        COMMANDS[name].add_arguments(parser)
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.add_argument("--home", metavar="DIR", help="the folder of campaigns and tables")
    parser.add_argument("--seed", metavar="N", type=int, help="make the dice repeatable")
    parser.add_argument("--debug", action="store_true", help="show a traceback on an error")
    return parser


def parse(argv: list[str]) -> argparse.Namespace:
    tokens = iter(argv)
    argv = [
        f"{t}={value}" if t in _TAKE_A_VALUE and (value := next(tokens, None)) is not None else t
        for t in tokens
    ]
    argv = [f" {token}" if token[:1] == "-" and re.match(_MINUS_FIRST, token) else token for token in argv]
    words = [token for token in argv if not token.startswith("-")]
    if not words:
        return parser_for(None).parse_args(argv)
    if words[0] == "help":
        return parse([*words[1:], "--help"])
    name = next((name for name in (" ".join(words[:2]), words[0]) if name in COMMANDS), None)
    if name is None and words == ["tables"]:
        return parser_for(None).parse_args(argv[1:]) if "--help" in argv else parse([*argv, "list"])
    if name is None:
        typed = " ".join(words[: 1 + (words[0] == "tables")])
        parser_for(None).error(
            f"there is no command {typed!r}.{did_you_mean(typed, COMMANDS)} See solo --help."
        )
    for word in name.split():
        argv.remove(word)
    # Only words on both sides of an option need the intermixed parse, which is slower.
    parser = parser_for(name)
    arguments, left_over = parser.parse_known_args(argv)
    return parser.parse_intermixed_args(argv) if left_over else arguments
