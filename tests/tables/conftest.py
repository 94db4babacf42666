from random import Random

import pytest

from solo.dice.roller import Roller
from solo.paths import Home
from solo.tables.check import check_file
from solo.tables.library import Library


class Shelf:
    """A player's home folder, with the library over it."""

    def __init__(self, folder):
        self.folder = folder
        self.home = Home(folder / "home")
        self.library = Library(self.home)

    def loose(self, name, content):
        """A file outside the library."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def put(self, name, content):
        return self.loose(f"home/oracles/{name}", content)

    def check(self, name, content):
        return check_file(self.loose(name, content), self.library).as_json()

    def rows(self, name, content):
        """The dice and rows of a file that holds one faultless table."""
        report = self.check(name, content)
        assert report["warnings"] == []
        (table,) = report["tables"]
        return table["dice"], [(row["min"], row["max"], row["text"]) for row in table["rows"]]

    def draw(self, name, *faces, seed=0, **options):
        roller = Roller(Random(seed), faces)
        drawn = self.library.draw(str(name), roller, **options)
        roller.finish()
        return drawn


@pytest.fixture
def shelf(tmp_path, monkeypatch):
    monkeypatch.setenv("SOLO_CACHE", str(tmp_path / "cache"))
    return Shelf(tmp_path)
