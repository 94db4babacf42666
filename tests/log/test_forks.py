"""A campaign played on two machines, and then merged."""

from itertools import zip_longest

import pytest

from solo.log.log import Log
from solo.log.repair import repair
from solo.log.verify import verify
from tests.log.cells import THREE, add, lines_of, pack, replace, story, texts, undo, write

MERGES = {
    "concatenated": lambda common, a, b: common + a + common + b,
    "concatenated the other way": lambda common, a, b: common + b + common + a,
    "union": lambda common, a, b: common + a + b,
    "interleaved": lambda common, a, b: (
        common + [line for pair in zip_longest(a, b) for line in pair if line]
    ),
    "conflict": lambda common, a, b: [*common, b"<<<<<<< HEAD\n", *a, b"=======\n", *b, b">>>>>>> laptop\n"],
    "conflict with its base": lambda common, a, b: [
        *(*common, b"<<<<<<< ours\r\n", *b, b"||||||| 1a2b3c4\r\n", b"=======\r\n", *a, b">>>>>>> theirs\r\n")
    ],
}


@pytest.fixture
def laptop(log, path):
    copy = path.with_name("laptop.jsonl")
    copy.write_bytes(path.read_bytes())
    with Log.open(copy) as laptop:
        yield laptop


def merge(log, laptop, way="concatenated"):
    ours, theirs = lines_of(log.path), lines_of(laptop.path)
    replace(log.path, b"".join(MERGES[way](ours[:4], ours[4:], theirs[4:])))
    log.refresh()


@pytest.mark.parametrize("way", MERGES)
def test_no_text_is_lost_and_play_goes_on_from_the_longest_branch(log, laptop, path, way):
    write(log, "a1"), write(log, "a2"), write(log, "a3")
    write(laptop, "b1"), write(laptop, "b2")
    merge(log, laptop, way)
    assert sorted(texts(log.entries())) == sorted([*THREE, "a1", "a2", "a3", "b1", "b2"])
    assert texts(entry for entry in log.entries() if entry.forked) == ["b1", "b2"]
    assert [entry.cell.n for entry in log.entries()] == list(range(9))
    assert (log.undoable().input, texts(log.search("b2"))) == ("a3", ["b2"])
    (warning,) = log.warnings
    assert "fork" in warning
    assert "(2 cells)" in warning

    write(log, "after")
    verdict = verify(path)
    assert verdict.ok
    assert any("fork" in note for note in verdict.notes)
    assert story(path)[1] == [*THREE, "a1", "a2", "a3", "after"]


@pytest.mark.parametrize("way", MERGES)
def test_of_two_equal_branches_the_later_is_followed(log, laptop, way):
    write(log, "monday", at="2026-12-28T20:00:00+00:00")
    write(laptop, "tuesday", at="2026-12-29T20:00:00+00:00")
    merge(log, laptop, way)
    assert pack(log) == [*THREE, "tuesday"]


def test_a_copy_that_is_only_behind_makes_no_fork(log, laptop):
    write(log, "salt")
    merge(log, laptop)
    assert (texts(log.entries()), log.warnings) == ([*THREE, "salt"], [])


def test_the_other_branch_keeps_its_edits_but_cannot_undo_shared_cells(log, laptop):
    for n in range(6):
        write(log, str(n))
    undo(laptop)
    write(laptop, "mistake")
    undo(laptop)
    add(laptop, "edit", target=laptop.entry(1).cell.id, data={"text": "silk rope"})
    merge(log, laptop)
    assert texts(entry for entry in log.entries() if entry.undone) == ["mistake"]
    assert (log.entry(1).edited, log.redoable()) == ("silk rope", None)


def test_a_shared_line_changed_by_hand_in_one_copy_is_kept_too(log, path):
    replace(path, path.read_bytes() + path.read_bytes().replace(b"lamp", b"lantern"))
    assert story(path) == ([*THREE, "lantern"], THREE)
    write(log, "salt")
    assert story(path) == ([*THREE, "lantern", "salt"], [*THREE, "salt"])


def test_repair_stops_the_notice_until_there_is_another_fork(log, laptop, path):
    write(log, "a1"), write(log, "a2"), write(laptop, "b1")
    merge(log, laptop)
    repair(path)
    log.refresh()
    assert (log.warnings, pack(log)) == ([], [*THREE, "a1", "a2"])
    write(laptop, "b2")
    merge(log, laptop)
    assert "(2 cells)" in log.warnings[0]
