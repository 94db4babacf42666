"""One line being run: the game that commands see, joined to the log and the registry."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import TYPE_CHECKING, TypeVar, cast

from solo.core.blocks import Listing
from solo.core.cell import Entry
from solo.core.choice import Choice
from solo.core.declare import Command
from solo.core.intent import Intent
from solo.dice.roller import Roller, read_faces
from solo.errors import Refusal, did_you_mean
from solo.notebook.lines import read_line
from solo.notebook.parsing import read_arguments, read_intent, read_options
from solo.notebook.registry import Registry, game_registry, story_registry
from solo.notebook.signature import DICE, signature
from solo.play import Foreseen, Mode
from solo.referee.events import Settling
from solo.referee.game import Game
from solo.referee.party.acting import admit
from solo.story.house_rules import REFEREE
from solo.story.macros import Macro, expand_macro
from solo.story.prose import track_tags, write

if TYPE_CHECKING:
    from solo.notebook.notebook import Notebook

T = TypeVar("T")

# These stand for another command, which is then the one that the cell records.
STAND_INS = ("", "do", "again")
# These may answer a waiting choice, so they see to it themselves.
ANSWERING = ("choose", "do")


class RunningLine(Game):
    def __init__(self, notebook: "Notebook", random: Random, mode: Mode, hidden: Sequence[int] = ()) -> None:
        super().__init__(notebook.state, Roller(random, hidden=hidden), notebook.next_number, mode)
        self.notebook = notebook
        self.home = notebook.home
        self.meant = ""  # the `/` line that it comes to
        self._hidden = hidden
        self._dry = mode != "play"

    @property
    def registry(self) -> Registry:
        return game_registry(self.notebook.rules)

    def supplied(self, facet: type[T]) -> T:
        return self.registry.last(facet)

    def knows(self, name: str) -> bool:
        return name in self.registry.spellings

    def takes(self, name: str, option: str) -> bool:
        return self.knows(name) and option in signature(self.registry.spellings[name]).options

    def means(self, intent: Intent) -> None:
        self.command, self.meant = self._command(intent.verb).name, intent.line

    def emit(self, event: T, phase: str = "") -> T:
        for listener in self.registry.listeners.get(type(event), ()):
            if phase in ("", listener.phase):
                listener.function(self, event)
        return event

    def search(self, text: str) -> Iterator[Entry]:
        return self.notebook.log.search(text) if text else self.notebook.log.latest()

    def remembered(self, survey: Callable[[Game], T]) -> T:
        if not self._dry:
            return survey(self)
        kept, head = self.notebook.surveys, self.notebook.head_id
        if survey not in kept or kept[survey][0] != head:
            # It gets a draft of its own, since a dry run may alter this one.
            kept[survey] = head, survey(RunningLine(self.notebook, Random(0), "preview"))
        return cast(T, kept[survey][1])

    def remembered_if_unchanged(self, survey: Callable[[Game], T]) -> T | None:
        head, kept = self.notebook.surveys.get(survey, (None, None))
        if not (self._dry or head == self.notebook.head_id) or self.blocks or self.changes():
            return None
        return self.remembered(survey) if self._dry else kept

    def refusal(self, intent: Intent) -> str:
        try:
            RunningLine(self.notebook, Random(0), "preview")._begin(intent)
        except Foreseen:
            pass
        except Refusal as refusal:
            return str(refusal)
        return ""

    def enter(self, typed: str, *, own_dice: bool = True) -> None:
        """Runs a line as the player typed it."""
        typed = expand_macro(self, typed)
        line = read_line(typed)
        self.kind = line.kind
        if line.kind == "prose" or line.kind == "consequence":
            self.say(line.text, role=line.kind)
            if not line.literal:
                write(self, line.text)
            return
        if line.kind == "action" and not REFEREE.on(self) and (deed := typed.strip()[1:].strip()):
            self._record(deed)
            return
        intent = self.read(line.text)
        if line.kind == "action":
            track_tags(self, intent.target)
        self._begin(intent, as_typed=line.kind != "command", own_dice=own_dice)

    def _begin(self, intent: Intent, *, as_typed: bool = False, own_dice: bool = False) -> None:
        """Carries out the player's own intent, with what comes before and after any."""
        command, waiting = self._command(intent.verb), self.choice
        if command.use == "rules" and command.name not in ANSWERING:
            self.clear_the_way(command.name)
        self.logged = command.use != "view"
        self.mode = "view" if command.use == "view" and self.mode == "play" else self.mode
        if own_dice and (faces := intent.options.get(DICE.option)):
            self.dice = Roller(self.random, read_faces(faces), self._hidden)
        self._call(intent, as_typed=as_typed)
        if command.use == "rules" and self.logged:
            self.emit(Settling())
        if (choice := self.choice) and choice is not waiting:
            self.show_choice(choice)

    def _record(self, deed: str) -> None:
        """With the referee off, an action is only writing: no word of it is read as an order or an option."""
        self.command = "do"
        self.foresee(cost="Only recorded: the referee is off")
        self.say(deed, role="action")
        track_tags(self, deed)

    def read(self, line: str) -> Intent:
        command, rest = self._find(line)
        try:
            return read_intent(command, rest)
        except Refusal:
            self.command = self.command or command.name
            raise

    def do(self, intent: Intent) -> None:
        logged = self.logged
        self._call(intent)
        self.logged = logged

    def show_choice(self, choice: Choice) -> None:
        self.data["choice"] = [option.label for option in choice.options]
        self.show(Listing(self.data["choice"], choice.question, numbered=True))
        self.note("Answer with /choose N." if choice.blocking else "Answer with /choose N, or play on.")

    def clear_the_way(self, verb: str) -> None:
        for choice in self.all(Choice):
            if choice.blocking:
                self.command = verb
                options = "; ".join(f"{n}. {option.label}" for n, option in enumerate(choice.options, 1))
                raise Refusal(f"A choice is waiting. {choice.question} {options}. Answer with /choose N.")
            self.remove(choice)

    def _command(self, verb: str) -> Command:
        return story_registry().spellings.get(verb) or self._find(f"/{verb}")[0]

    def _find(self, line: str) -> tuple[Command, str]:
        command, rest = story_registry().split(line)
        if command is None:
            command, rest = self.registry.split(line)
        if command is None:
            raise Refusal(self._no_such_command("".join(line[1:].split()[:1]).casefold()[:40]))
        return command, rest

    def _no_such_command(self, name: str) -> str:
        if family := [f"/{other}" for other in self.registry.commands if other.startswith(f"{name} ")]:
            return f"/{name} needs a second word. Type {' or '.join(family)}."
        if macro := self.named(Macro, name):
            return f"{macro.name} is a macro. Type /roll {macro.name}"
        near = did_you_mean(name, self.registry.spellings, "/")
        return f"There is no command /{name}.{near} /help lists them; to write this as prose, start with \\."

    def _call(self, intent: Intent, *, as_typed: bool = False) -> None:
        command = self._command(intent.verb)
        if self.command in STAND_INS:
            self.means(intent)
        values = read_arguments(self, command, intent.target, as_typed=as_typed or command.verbatim)
        values |= read_options(self, command, intent.options)
        admit(self, command, values, takes_as="--as" in signature(command).options)
        if command.use == "view":
            self.foresee()
        command.function(self, **values)
