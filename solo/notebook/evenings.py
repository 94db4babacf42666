"""How an evening is summed up, and what "Previously" recalls."""

from collections import Counter
from itertools import islice, takewhile
from typing import TYPE_CHECKING

from solo.core.blocks import Block, Listing, Text
from solo.core.cell import BACKSTAGE, Entry
from solo.core.state import kind_of
from solo.core.views import Recapping
from solo.notebook.open_campaign import Evening
from solo.referee.model.members import Member
from solo.words import capital, counted, listed

if TYPE_CHECKING:
    from solo.notebook.running_line import RunningLine

_LOOK_BACK = 300


def _story(running: "RunningLine") -> "filter[Entry]":
    """Newest first."""
    entries = running.notebook.log.entries(reverse=True)
    return filter(lambda entry: not entry.undone and entry.cell.kind not in BACKSTAGE, entries)


def sum_up(running: "RunningLine") -> list[Block]:
    number = running.the(Evening).number
    entries = list(takewhile(lambda entry: entry.cell.evening == number, _story(running)))[::-1]
    words = sum(len(entry.words.text.split()) for entry in entries if entry.words)
    rolls = sum(len(entry.cell.rolls) for entry in entries if entry.cell.n)
    first, last = (entries[0].cell.day if entries else running.calendar.day), running.calendar.day
    days = f"day {last}" if first == last else f"days {first} to {last}"
    tally = f"Evening {number} ends: {days}, {counted(words, 'word')} written and {counted(rolls, 'roll')}."
    scenes = [entry.words.text for entry in entries if entry.words and entry.words.role == "scene"]
    lines = [f"Scenes: {'; '.join(scenes)}."] if scenes else []
    return [Text(tally), *(Text(line) for line in lines + _fortunes(running, entries))]


def _fortunes(running: "RunningLine", entries: list[Entry]) -> list[str]:
    """What became of the party, read from the evening's changes."""
    gains: Counter[str] = Counter()
    levelled, fallen = {}, {}
    for change in (change for entry in entries for change in entry.cell.changes):
        if kind_of(change.entity) != Member.KIND or len(change.at) != 2:
            continue
        member = running.maybe(Member, change.entity)
        if member and change.at[1] in ("xp", "coins"):
            gains[str(change.at[1])] += change.now - change.was
        elif member and change.at[1] == "level":
            levelled[member.id] = f"{member.name} reached level {member.level}."
        elif member and change.at[1] == "status" and member.status == "dead":
            fallen[member.id] = member.name
    figures = [f"{gains['xp']:,} XP gained"] if gains["xp"] > 0 else []
    if coins := gains["coins"]:
        figures.append(f"{counted(abs(coins), 'coin')} {'richer' if coins > 0 else 'poorer'}")
    lines = [capital(f"{listed(figures)}.")] if figures else []
    return [*lines, *levelled.values(), *([f"Fallen: {listed(fallen.values())}."] if fallen else [])]


def previously(running: "RunningLine") -> list[Block]:
    from solo.story.tags import without_tags
    from solo.story.threads import open_threads

    standing = [f"{running.calendar}.", *running.emit(Recapping()).sentences]
    blocks: list[Block] = [Text("Previously", "heading"), Text(" ".join(standing), "story")]
    if threads := [thread.name for thread in open_threads(running)]:
        more = [f"and {len(threads) - 6} more, under /thread"] if len(threads) > 6 else []
        blocks.append(Listing([*threads[-6:], *more], "Open threads"))
    recent = (entry for entry in islice(_story(running), _LOOK_BACK) if not entry.hidden)
    written = (
        without_tags(e.words.text) for e in recent if e.words and e.cell.kind in ("prose", "consequence")
    )
    if lines := [_ending(text) for text in islice(written, 2)]:
        blocks.append(Listing(lines[::-1], "You last wrote"))
    if note := running.the(Evening).note:
        blocks.append(Text(f"Your note: {note}", "story"))
    if choice := running.choice:
        blocks.append(Listing([option.label for option in choice.options], choice.question, numbered=True))
    return blocks


def _ending(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= 240 else "…" + text[-240:].partition(" ")[2]
