import pytest

from solo.log.log import Log
from tests.log.cells import opening, write


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SOLO_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "home" / "journals" / "salt.jsonl"


@pytest.fixture
def log(path):
    """The opening, then three cells that each put a thing in the pack."""
    with Log.create(path, opening()) as log:
        for thing in ("rope", "lamp", "café"):
            write(log, thing)
        yield log
