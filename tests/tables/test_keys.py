"""Keys, dice and faults, which must come out the same in every format."""

import pytest

D66 = [f"{ten}{unit}" for ten in range(1, 7) for unit in range(1, 7)]
FORMATS = {
    "t.md": ("| {} | Result |\n|---|---|\n", "| {} | {} |\n"),
    "t.csv": ("{},Result\n", '"{}",{}\n'),
    "t.tsv": ("{}\tResult\n", "{}\t{}\n"),
    "t.psv": ("{}|Result\n", "{}|{}\n"),
    "t.txt": ("{} Result\n", "{} {}\n"),
}


@pytest.fixture(params=FORMATS)
def written(request):
    head, row = FORMATS[request.param]
    return lambda die, keys: (
        request.param,
        head.format(die or "Roll") + "".join(row.format(key, f"Row{n}") for n, key in enumerate(keys, 1)),
    )


@pytest.mark.parametrize(
    ("die", "keys", "dice", "ranges"),
    [
        ("d12", ["1–3", "4 - 5", "**6**", "7,8", "9", "10+"], "1d12", "1-3 4-5 6-6 7-8 9-9 10-12"),
        ("2d6", ["2 or less", "3 to 5", "6—8", "9, 10, 11", "12 or more"], "2d6", "2-2 3-5 6-8 9-11 12-12"),
        ("d6", ["2 or less", "3 or 4", "≥5"], "1d6", "1-2 3-4 5-6"),
        ("", ["6-", "7-9", "10+"], "2d6", "2-6 7-9 10-12"),
        ("d100", ["01-50", "51-96", "97-00"], "1d100", "1-50 51-96 97-100"),
        ("", ["01-50", "51-99", "00"], "1d100", "1-50 51-99 100-100"),
        ("d%", ["00-49", "50-99"], "1d%", "1-49 50-99 100-100"),
        ("d10", ["1-8", "9", "0"], "1d10", "1-8 9-9 10-10"),
        ("", [*"1234567890"], "1d10", " ".join(f"{n}-{n}" for n in range(1, 11))),
        ("d10", ["1-8", "9-0"], "1d10", "1-8 9-10"),
        ("", D66, "d66", " ".join(f"{key}-{key}" for key in D66)),
        ("2d6", ["11-26", "31-46", "51-66"], "d66", "11-26 31-46 51-66"),
        ("d66", ["1-30", "31-66"], "1d066", "1-30 31-66"),
        ("", ["11-28", "31-48"], "1d4*10+1d8", "11-28 31-48"),
        ("", [*map(str, range(2, 13))], "2d6", " ".join(f"{n}-{n}" for n in range(2, 13))),
        ("", ["3-8", "9-12", "13-18"], "3d6", "3-8 9-12 13-18"),
        ("", ["1", "4", "2", "5", "3", "6"], "1d6", "1-1 4-4 2-2 5-5 3-3 6-6"),
    ],
)
def test_keys_give_ranges_and_dice(shelf, written, die, keys, dice, ranges):
    found, rows = shelf.rows(*written(die, keys))
    assert (found, " ".join(f"{low}-{high}" for low, high, _ in rows)) == (dice, ranges)


@pytest.mark.parametrize(
    ("die", "keys", "words"),
    [
        ("d6", ["1-3", "5-6"], ["gap at 4", "1-3", "5-6"]),
        ("d6", ["1", "2", "4", "5", "6"], ["gap at 3"]),
        ("d6", ["1-4", "4-6"], ["overlap at 4", "1-4", "4-6"]),
        ("d4", ["1", "2", "2", "3", "4"], ["overlap at 2"]),
        ("1d21", [*map(str, range(1, 21))], ["1d21 can roll 21", "1-20"]),
        ("d4", [*"123456"], ["never rolls rows 5, 6"]),
    ],
)
def test_a_faulty_table_loads_with_a_warning_naming_the_rows(shelf, written, die, keys, words):
    report = shelf.check(*written(die, keys))
    assert len(report["tables"][0]["rows"]) == len(keys)
    (warning,) = report["warnings"]
    assert all(word in warning for word in words)


def test_a_roll_in_a_gap_is_rolled_again_and_says_so(shelf, written):
    drawn = shelf.draw(shelf.loose(*written("d6", ["1-3", "5-6"])), 4, 5)
    assert (drawn.text, drawn.notes, drawn.aside) == ("Row2", ["4 is in a gap, rolled again"], "d6 4; d6 5")


def test_the_first_of_two_overlapping_rows_wins(shelf, written):
    assert shelf.draw(shelf.loose(*written("d6", ["1-4", "4-6"])), 4).text == "Row1"


def test_a_d66_table_takes_two_faces(shelf, written):
    assert shelf.draw(shelf.loose(*written("", D66)), 2, 1).text == "Row7"
