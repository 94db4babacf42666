"""Making a campaign of what was read. Its file is written once, whole, when every cell is ready."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime, time
from pathlib import Path
from typing import NamedTuple

from solo.core.blocks import Text
from solo.core.cell import Cell
from solo.core.state import MemoryState
from solo.errors import Refusal
from solo.export.checksum import MARKDOWN_LINE
from solo.importing.files import is_for_reference, journal_files, read_journal_text, subject_of
from solo.importing.journal import Journal
from solo.importing.passages import Passage, Session, private_note
from solo.log import disk
from solo.log.lines import encoded
from solo.notebook.notebook import Notebook
from solo.notebook.open_campaign import Evening
from solo.notebook.opening import open_campaign
from solo.notebook.running_line import RunningLine
from solo.paths import Home, campaign_title
from solo.referee.model.campaign import DAY
from solo.rulesets.catalogue import GAMES
from solo.story.cast import Faction, Person, Place
from solo.story.characters import own_characters
from solo.story.clocks import Clock
from solo.story.house_rules import HouseRules
from solo.story.known import Known, named
from solo.story.prose import track_tag
from solo.story.prose_style import PROSE
from solo.story.scenes import Scene
from solo.story.sheets import Sheet
from solo.story.tags import find_tags
from solo.story.threads import Thread
from solo.words import folded

_LISTS: dict[str, tuple[type[Known], ...]] = {"N": (Person, Faction), "L": (Place,), "Thread": (Thread,)}


class Imported(NamedTuple):
    path: Path
    rules: str
    files: int
    evenings: int
    scenes: int
    cells: int


def import_journals(home: Home, files: Sequence[str], name: str, rules: str | None = None) -> Imported:
    """The game is `rules`, else the one that an export names, else the first."""
    path, title = home.new_journal(name), campaign_title(name)
    paths = journal_files(files)
    played = [file for file in paths if not is_for_reference(file)] or paths
    journals = [Journal(read_journal_text(file), file.name, title) for file in played]
    for journal, file in zip(journals, played, strict=True) if len(played) > 1 else ():
        journal.take_title_from(file.stem)
    sessions = [s for journal in journals for s in journal.sessions if any(p.source for p in s.passages)]
    if not sessions:
        raise Refusal(f"There is no writing in {', '.join(files)}, so nothing was made. Check the path.")
    sessions[-1].passages += [_reference_note(file) for file in paths if file not in played]
    sessions[0].date = next((session.date for session in sessions if session.date), None)
    stated = (journal.properties.get("ruleset", "") for journal in journals)
    rules = rules or next((game for game in stated if game in GAMES), next(iter(GAMES)))
    builder = _Builder(home, path, rules)
    cells = list(builder.cells(title, sessions, markdown=any(journal.markdown for journal in journals)))
    disk.create(path, b"".join(map(encoded, cells)))
    scenes = sum(cell.command == "scene" for cell in cells)
    return Imported(path, rules, len(paths), len(sessions), scenes, len(cells))


def _reference_note(file: Path) -> Passage:
    """A note about a person or a place is no part of the story. It is kept privately, and lists the name."""
    note = private_note(f"{file.stem}\n{MARKDOWN_LINE.sub('', read_journal_text(file)).strip()}".strip())
    note.tagged.append(subject_of(file))
    return note


class _Builder(Notebook):
    """A notebook with no file yet, whose state is in memory."""

    def __init__(self, home: Home, path: Path, rules: str) -> None:
        self._today = self._time = datetime.now().astimezone()
        super().__init__(home, path, rules, None, lambda: self._time)
        self._memory, self._count, self._parent = MemoryState(), 0, ""

    @property
    def state(self) -> MemoryState:
        return self._memory

    @property
    def next_number(self) -> int:
        return self._count

    def cells(self, title: str, sessions: list[Session], *, markdown: bool) -> Iterator[Cell]:
        self._go_to(sessions[0])
        evening = max(1, sessions[0].number or 1)
        running = self._start_line("play")
        open_campaign(running, title, empty=True, blank=True)
        running.blocks.clear()
        running.put(Evening(evening))
        if markdown:
            running.the(HouseRules).chosen[PROSE.name] = "markdown"
        yield self._finish(running, "")
        for session in sessions:
            self._go_to(session)
            evening = max(evening, session.number or 0)
            for n, passage in enumerate(session.passages, 1):
                running, last = self._start_line("play"), n == len(session.passages)
                running.put(Evening(evening, ended=last))
                if session.days:
                    running.calendar.seconds += max(0, session.days[last] - running.calendar.day) * DAY
                if session.marks_commands and passage.kind == "action":
                    _as_command(running, passage)
                _write(running, passage)
                yield self._finish(running, passage.source)
            evening += 1

    def _go_to(self, session: Session) -> None:
        """An undated session is taken to be of the same day as the one before."""
        if session.date:
            self._time = datetime.combine(session.date, time(12), self._today.tzinfo)

    def _finish(self, running: RunningLine, line: str) -> Cell:
        cell = self._cell(running, line, self._parent)
        self._memory.apply(cell.all_changes)
        self._count, self._parent = self._count + 1, cell.id
        return cell


def _as_command(running: RunningLine, passage: Passage) -> None:
    """A typed command is no part of the story's text. It is recorded as it was typed, and isn't run."""
    typed, *rest = passage.blocks
    if isinstance(typed, Text) and running.knows(name := typed.text.partition(" ")[0]):
        actor = re.match(r"@\(([^()]+)\)", passage.source)
        passage.source = f"/{typed.text} --as {actor[1]}" if actor else f"/{typed.text}"
        chosen = [Text(f"Chosen: {typed.text.partition(' ')[2]}", "note")] if name == "choose" else []
        passage.kind, passage.command, passage.blocks = "command", name, [*chosen, *rest]
        running.tags.append("imported")


def _write(running: RunningLine, passage: Passage) -> None:
    running.kind, running.command = passage.kind, passage.command
    if passage.command == "scene" and isinstance(title := passage.blocks[0], Text):
        scene = running.the(Scene)
        scene.number, scene.title = scene.number + 1, title.text
        running.data = {"scene": scene.number, "title": scene.title}
    for tag in (tag for text in passage.tagged for tag in find_tags(text)):
        if tag.kind == "PC" and tag.fields and not _has_sheet(running, tag.name):
            running.add(Sheet(tag.name))
        track_tag(running, tag)
    for tag in (tag for text in passage.dropped for tag in find_tags(text)):
        for known in filter(None, (named(running, cls, tag.name) for cls in _LISTS.get(tag.kind, (Clock,)))):
            known.drop(running)
    # What a tag would announce, such as a full clock, the journal has told in its own way.
    running.blocks, running.outcome = passage.blocks, passage.outcome


def _has_sheet(running: RunningLine, name: str) -> bool:
    """A tag with no name, such as [PC:HP 3], is left as text."""
    short = f"{folded(name)} "
    return name[-1].isdigit() or any(f"{folded(s.name)} ".startswith(short) for s in own_characters(running))
