"""The bundled tables and the player's own, found by name."""

import os
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

from solo.dice.notation import clipped
from solo.dice.roller import Roller
from solo.errors import Refusal, did_you_mean
from solo.paths import Home, bundled_oracles
from solo.tables.braces import readable, table_links
from solo.tables.draw import Draw, Drawing
from solo.tables.index import HIDDEN_MARK, TableFile, scan
from solo.tables.loops import Loops, TableInFile, generator_text
from solo.tables.model import MAIN_TABLE, Table, folded


@cache
def _bundled_files() -> list[TableFile]:
    """Unlike the player's, they don't change while the program runs."""
    return scan(bundled_oracles(), None)


class Listed(NamedTuple):
    """One line of `solo tables list`."""

    name: str
    dice: str  # empty for a generator
    rows: int
    about: str
    source: str  # "bundled", or the file's path within the player's oracles


class Library:
    """The player's table wins over a bundled one of the same name. Changed files are noticed at each draw."""

    def __init__(self, home: Home | None = None) -> None:
        self._home = home
        self._own: list[TableFile] | None = None
        self._bundled: list[TableFile] | None = None
        self._opened: dict[Path, TableFile] = {}
        self._followed: dict[tuple[str, TableFile], TableInFile | None] = {}

    def names(self) -> list[str]:
        self._refresh()
        return sorted((name for name, _ in _distinct(self._files())), key=str.casefold)

    def listing(self, word: str = "") -> list[Listed]:
        """The tables whose name, description or file holds each of these words."""
        self._refresh()
        words = folded(word).split()
        listed = []
        for name, place in _distinct(self._files()):
            table, source = place.table, self._source(place.file)
            searched = folded(f"{name} {table.about} {source}")
            if all(one in searched for one in words):
                listed.append(Listed(name, table.dice, len(table.rows), table.about, source))
        return sorted(listed, key=lambda entry: entry.name.casefold())

    @property
    def warnings(self) -> list[str]:
        """Every fault in every file, each starting with or naming the file."""
        self._refresh()
        return [
            warning
            for file in self._files()
            for warning in file.warnings()
            + [f"{Path(file.path).name}: {fault}" for fault in self.link_faults(file)]
        ]

    def draw(self, name: str, roller: Roller, *, dice: str | None = None, mod: int = 0) -> Draw:
        """Rolls a table named by any part of its name, by FILE or by FILE#NAME."""
        self._refresh()
        return Drawing(self._follow, roller).draw(self._find(name), dice, mod)

    def draw_many(
        self, name: str, roller: Roller, times: int, *, dice: str | None = None, mod: int = 0
    ) -> list[Draw]:
        """Several draws, among which a row marked `once` comes only once. Fewer, if the rows run out."""
        self._refresh()
        place, drawing = self._find(name), Drawing(self._follow, roller)
        draws: list[Draw] = []
        while len(draws) < times and drawing.has_rows_left(place):
            draws.append(drawing.draw(place, dice, mod))
        if 0 < len(draws) < times:
            draws[-1].notes.append("no rows are left")
        return draws

    def table(self, name: str) -> Table:
        """The table that `draw` would roll."""
        self._refresh()
        return self._find(name).table

    def draw_row(self, name: str, index: int, roller: Roller) -> Draw:
        """One row of a table, counted from 0, with its links and dice rolled."""
        place = self._find(name)
        return Drawing(self._follow, roller).draw_row(place, place.table.rows[index])

    def pick(self, name: str, random: Random) -> str:
        """A draw by exact name whose rolls aren't recorded."""
        return Drawing(self._follow, Roller(random)).draw(self._exactly(name)).text

    def rows(self, name: str) -> list[str]:
        """A table's rows, unrolled."""
        return [readable(row.text) for row in self._find(name).table.rows]

    def link_faults(self, file: TableFile) -> list[str]:
        """Links to tables that aren't there, and loops that never end."""
        places = [TableInFile(file, number) for number in range(len(file))]
        loops = Loops(places, self._follow)
        faults = []
        for place in places:
            table = place.table
            texts = [(f"row {row.key}", row.text) for row in table.rows] or [("it", generator_text(table))]
            for where, text in () if table.is_column else texts:
                faults += [
                    f'{table.name}: {where} rolls "{link.target}", but there is no such table.'
                    for link in table_links(text)
                    if self._follow(link.target, file) is None
                ]
            if not loops.endings(place):
                faults.append(f"{table.name}: {loops.fault(place)}")
        return list(dict.fromkeys(faults))

    def _refresh(self) -> None:
        self._own = scan(self._home.oracles, self._own) if self._home else []
        if self._bundled is None:
            self._bundled = _bundled_files()
        self._opened.clear()
        self._followed.clear()

    def _files(self) -> list[TableFile]:
        if self._bundled is None:
            self._refresh()
        return [*(self._own or ()), *(self._bundled or ())]

    def _source(self, file: TableFile) -> str:
        if self._home and Path(file.path).is_relative_to(self._home.oracles):
            return Path(file.path).relative_to(self._home.oracles).as_posix()
        return "bundled"

    def _exactly(self, name: str) -> TableInFile:
        return _named(name, self._files()) or self._find_among(name, ())

    def _find(self, name: str) -> TableInFile:
        name = name.strip()
        if not folded(name):
            raise Refusal("Name a table, or any part of its name. `solo tables list` shows them all.")
        if len(name) > 2 and name[0] == name[-1] and name[0] in "\"'":  # as a file manager copies a path
            name = name[1:-1]
        if place := _named(name, self._files()):
            return place
        for cut in [len(name), *(at for at, letter in enumerate(name[:1000]) if letter == "#")]:
            if file := self._file_called(name[:cut].strip(), by_stem=cut < len(name)):
                return self._find_in(file, name[cut + 1 :].strip())
        if not _partly_named(name, self._files()) and (file := self._file_called(name, by_stem=True)):
            return self._find_in(file, "")
        return self._find_among(name, self._files())

    def _file_called(self, name: str, *, by_stem: bool) -> TableFile | None:
        """A file on disk, or else one in the library, where its ending may be left off."""
        path = os.path.expanduser(name) if "\0" not in name else ""
        if os.path.isfile(path) and (by_stem or os.path.basename(path) != path or "." in path):
            return self._open(Path(path))
        if "." not in name and not by_stem:
            return None
        for file in self._files():
            base = os.path.basename(file.path)
            if folded(name) in (folded(base), folded(os.path.splitext(base)[0])):
                if not len(file):
                    raise Refusal(file.warnings()[0])
                return file
        return self._open(Path(path)) if os.path.isfile(path) else None

    def _open(self, path: Path) -> TableFile:
        from solo.tables.readers.files import read_file

        if path not in self._opened:
            self._opened[path] = TableFile.holding(str(path), "", read_file(path).tables)
        return self._opened[path]

    def _find_in(self, file: TableFile, name: str) -> TableInFile:
        if name:
            return _named(name, [file]) or self._find_among(name, [file])
        whole = _without_columns(list(_distinct([file])))
        if not whole:
            raise Refusal(f"Every table in {os.path.basename(file.path)} is hidden. Name one after a #.")
        if len(whole) > 1 and (main := _named(MAIN_TABLE, [file])):
            return main
        if len(whole) > 1:
            base = os.path.basename(file.path)
            raise Refusal(
                f"{base} holds {len(whole)} tables: {_first_names([name for name, _ in whole])}. "
                f'Name one, as in "{base}#{whole[0][0]}".'
            )
        return whole[0][1]

    def _find_among(self, name: str, files: Sequence[TableFile]) -> TableInFile:
        found = _partly_named(name, files)
        if len(found) == 1:
            return found[0][1]
        if found:
            names = _first_names(sorted(name for name, _ in found))
            raise Refusal(f'"{clipped(name)}" fits {len(found)} tables: {names}. Type more of the name.')
        known = [name for name, _ in _distinct(files or self._files())]
        if len(files) == 1:
            base = os.path.basename(files[0].path)
            raise Refusal(
                f'There is no table called "{clipped(name)}" in {base}. Name one of: {_first_names(known)}.'
            )
        if os.path.splitext(name.partition("#")[0])[1][1:].isalpha():
            raise Refusal(f'There is no file or table called "{name[:300]}". Check the path.')
        raise Refusal(
            f'There is no table called "{clipped(name)}".{did_you_mean(name, known)} '
            "`solo tables list` shows them all."
        )

    def _follow(self, target: str, file: TableFile) -> TableInFile | None:
        if (target, file) not in self._followed:
            self._followed[target, file] = self._linked(target, file)
        return self._followed[target, file]

    def _linked(self, target: str, file: TableFile) -> TableInFile | None:
        """A player's file looks to itself first. A bundled one doesn't, so its tables can be replaced."""
        near = [] if file in (self._bundled or ()) else [file]
        place = _named(target, near) or _named(target, self._files())
        note, _, within = target.partition("#")
        if place or not within:
            return place
        beside = Path(file.path).parent / f"{os.path.basename(note)}.md"
        try:
            if os.path.isfile(beside):
                return _named(within, [self._open(beside)])
        except Refusal:
            return None
        # A note that has been renamed still links to itself, and an imported one has lost its folder.
        return _named(f"{os.path.basename(note)}#{within}", self._files()) or _named(within, near)


def _named(name: str, files: Sequence[TableFile]) -> TableInFile | None:
    key = folded(name)
    for alias in (False, True):
        for file in files:
            number = file.number_of(key, alias=alias)
            # A hidden table takes no other file's place, but a note's ^id reaches it from anywhere.
            if number is not None and (len(files) == 1 or "^" in key or not file.is_hidden(number)):
                return TableInFile(file, number)
    return None


def _distinct(files: Sequence[TableFile], words: Sequence[str] = ()) -> Iterator[tuple[str, TableInFile]]:
    """Each name that holds these words, once, from the first file that has it."""
    seen = set()
    for file in files:
        if file.names and all(word in file.keys for word in words):
            lines = zip(file.names.split("\n"), file.keys.split("\n"), strict=True)
            for number, (name, keys) in enumerate(lines):
                key = keys.partition("|")[0]
                if key not in seen and not keys.endswith(HIDDEN_MARK) and all(word in key for word in words):
                    seen.add(key)
                    yield name, TableInFile(file, number)


def _partly_named(name: str, files: Sequence[TableFile]) -> list[tuple[str, TableInFile]]:
    """The best fits: the name but for a plural, else the words together, else the words in any order."""
    key = folded(name)
    found = _without_columns(list(_distinct(files, key.split())))
    plural = [one for one in found if folded(one[0]) in (f"{key}s", f"{key}es")]
    return plural or [one for one in found if key in folded(one[0])] or found


def _without_columns(found: list[tuple[str, TableInFile]]) -> list[tuple[str, TableInFile]]:
    """ "Weather: Spring" is no rival to "Weather"."""
    names = {name for name, _ in found}
    return [(name, place) for name, place in found if name.rpartition(": ")[0] not in names]


def _first_names(names: Sequence[str]) -> str:
    return ", ".join(names[:20]) + (f" and {len(names) - 20} more" if len(names) > 20 else "")
