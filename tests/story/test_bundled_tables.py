import re
import tomllib
from random import Random

import pytest

from solo.paths import bundled_oracles
from solo.tables.library import Library

FILES = [tomllib.loads(path.read_text(encoding="utf-8")) for path in sorted(bundled_oracles().glob("*.toml"))]
ROWS = {
    table["name"]: [row if isinstance(row, str) else row["text"] for row in table["rows"]]
    for file in FILES
    for table in file["table"]
}
GENERATORS = [generator["name"] for file in FILES for generator in file.get("generator", [])]


def test_the_library_is_large_and_has_no_faults():
    assert len(ROWS) == sum(len(file["table"]) for file in FILES) >= 60
    assert sum(map(len, ROWS.values())) >= 2000
    assert Library().warnings == []


def test_no_row_is_repeated_within_a_table():
    assert [name for name, rows in ROWS.items() if len({row.casefold() for row in rows}) < len(rows)] == []


def test_rows_have_the_shape_that_their_table_states():
    for table in (table for file in FILES for table in file["table"]):
        about = table["about"]
        for row in set(ROWS[table["name"]]) - {"Roll twice"}:
            if "whole sentence" in about:
                assert re.fullmatch(r"[A-Z{].*\.", row), row
            if "in lower case" in about:
                assert not row[0].isupper() and not row.endswith("."), row
            if "one word" in about:
                assert row.isalpha(), row
            if start := re.search(r'begins with "(\w+)"', about):
                assert row.startswith(f"{start[1]} "), row


def test_campaign_titles_make_file_names():
    assert all(re.fullmatch(r"[A-Za-z' ]+", title) for title in ROWS["Campaign title"])


@pytest.mark.parametrize("name", GENERATORS)
def test_generators_leave_nothing_unrolled(name):
    library, random = Library(), Random(1)
    results = {library.pick(name, random) for _ in range(50)}
    assert len(results) == 50
    assert not [text for text in results if re.search(r"[{}]|Roll twice|  |\.\.", text)]
