import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from solo.dice.roller import Roller
from solo.errors import Refusal
from solo.tables.convert import import_file
from solo.tables.library import Library

FEN = """
[[table]]
name = "Fen birds"
about = "What flies up."
rows = ["Rook", {text = "{1d4} snipe", weight = 2}, "Wren {{sic}}", {text = "Roll twice", again = 2}]

[[table]]
name = "Fen moods"
dice = "2d6"
rows = [{roll = "2-6", text = "sullen"}, {roll = "7-11", text = "still"}, {roll = 12, text = "kind"}]

[[generator]]
name = "Fen omen"
parts = {Bird = "{Fen birds}", Mood = "{Fen moods}"}
text = "{Bird}, {Mood}. Again: {Bird}."
"""


def table(name, *rows):
    return f'[[table]]\nname = "{name}"\nrows = {list(rows)!r}\n'


@pytest.fixture
def fen(shelf):
    shelf.put("fen.toml", FEN)
    return shelf


def test_the_bundled_library_has_no_faults_and_every_table_rolls(shelf):
    assert shelf.library.warnings == []
    for name in shelf.library.names():
        assert not set("{}") & set(shelf.library.pick(name, Random(name)))


def test_rows_have_weights_dice_and_literal_braces(fen):
    assert fen.draw("Fen birds", 3, 4) == ("Fen birds", "4 snipe", [], "d5 3; d4 4", [])
    assert fen.draw("Fen birds", 4).text == "Wren {sic}"


def test_roll_twice_ignores_itself_and_repeats(fen):
    drawn = fen.draw("Fen birds", 5, 1, 5, 1, 4)
    assert (drawn.text, drawn.notes) == ("Rook; Wren {sic}", ["Roll twice"])


def test_a_generator_rolls_each_part_once(fen):
    drawn = fen.draw("Fen omen", 1, 6, 6)
    assert (drawn.text, drawn.parts) == ("Rook, kind. Again: Rook.", [("Bird", "Rook"), ("Mood", "kind")])


def test_other_dice_and_modifiers_stop_at_the_end_rows(fen):
    assert fen.draw("Fen moods", 8, dice="1d8+4").text == "kind"
    assert fen.draw("Fen moods", 3, 3, mod=1).text == "still"
    assert fen.draw("Fen moods", 6, 6, mod=9).text == "kind"
    assert fen.draw("Fen moods", 1, 1, mod=-9).text == "sullen"
    with pytest.raises(Refusal, match="generator"):
        fen.draw("Fen omen", mod=1)


@pytest.mark.parametrize(
    "name", ["FEN MOODS", "en moo", "moods fen", "fen-moods", "fen#moods", "fen.toml#moods"]
)
def test_any_part_of_a_name_finds_a_table(fen, name):
    assert fen.draw(name).table == "Fen moods"


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("fen", "Fen birds, Fen moods, Fen omen"),
        ("Fen mods", "Did you mean Fen moods"),
        ("gone.csv", "no file"),
        ("fen.toml#eels", "in fen.toml"),
        ("", "Name a table"),
        ("\0" + "x" * 5000, "no table"),
    ],
    ids=range(6),
)
def test_a_name_that_fits_none_or_many_is_refused(fen, name, message):
    with pytest.raises(Refusal, match=message):
        fen.draw(name)


def test_listing(fen):
    assert fen.library.listing("flies up") == [("Fen birds", "1d5", 4, "What flies up.", "fen.toml")]
    assert fen.library.rows("Fen moods") == ["sullen", "still", "kind"]


def test_66_plain_rows_are_not_read_as_digits(shelf):
    shelf.put("t.toml", table("Many", *map(str, range(1, 67))))
    assert shelf.draw("Many", 7).text == "7"


def test_the_players_table_replaces_a_bundled_one_inside_generators_too(shelf):
    shelf.put("mine.toml", table("character SECRET", "is a heron"))
    assert "is a heron" in shelf.draw("NPC").text
    assert "Character secret" not in shelf.library.names()


def test_a_loop_that_never_ends_is_named(shelf):
    shelf.put("t.toml", table("Hen", "from {Egg}") + table("Egg", "from {Hen}", "{Hen} again"))
    with pytest.raises(Refusal, match="Hen → Egg → Hen"):
        shelf.draw("Hen")
    assert "Hen → Egg → Hen" in shelf.library.warnings[0]


@pytest.mark.parametrize("looping", [["{Egg}"], ["{Egg}"] * 500, ["{Egg} {Egg} {Egg}"] * 9], ids=range(3))
def test_a_loop_that_can_end_does(shelf, looping):
    shelf.put("t.toml", table("Hen", "fox", *looping) + table("Egg", "{Hen}"))
    assert shelf.library.warnings == []
    assert all(set(shelf.draw("Hen", seed=seed).text.split()) == {"fox"} for seed in range(5))


@pytest.mark.parametrize(("row", "limit"), [("{{T{0}}}", "100 deep"), ("{{T{0}}}" * 9, "2,000 rows")])
def test_a_draw_has_limits(shelf, row, limit):
    last = 150 if "deep" in limit else 20
    shelf.put(
        "t.toml", "".join(table(f"T{n}", row.format(n + 1)) for n in range(last)) + table(f"T{last}", "x")
    )
    with pytest.raises(Refusal, match=limit):
        shelf.draw("T0")


def test_a_missing_link_gives_a_warning_and_its_text(shelf):
    shelf.put("t.toml", table("Net", "A {Sea monster} and {kraken-7|a kraken}"))
    drawn = shelf.draw("Net")
    assert drawn.text == "A Sea monster and a kraken"
    assert "Sea monster" in drawn.notes[0]
    assert "Sea monster" in shelf.library.warnings[0]


def test_a_mistake_in_toml_is_named_and_the_rest_loads(shelf):
    rows = '["Ash", {text = "Oak", wieght = 2}, {text = "Elm", weight = 0}, {roll = "x", text = "Yew"}, 1.5]'
    report = shelf.check("t.toml", f'[[table]]\nname = "Trees"\nrows = {rows}')
    assert [row["text"] for row in report["tables"][0]["rows"]] == ["Ash", "Oak"]
    assert "Did you mean weight?" in report["warnings"][0]
    assert all(f"row {n}" in " ".join(report["warnings"]) for n in (2, 3, 4, 5))


def test_one_broken_file_stops_nothing(fen):
    for name, content in {"a.toml": "[[", "b.json": "{", "c.csv": b"\0\1\2", "d.png": b"\x89PNG"}.items():
        fen.put(name, content)
    assert fen.draw("Fen birds", 1).text == "Rook"
    assert len(fen.library.warnings) == 3
    with pytest.raises(Refusal, match="isn't valid TOML"):
        fen.draw("a.toml")


def test_files_dropped_changed_and_removed_are_noticed(shelf):
    path = shelf.put("eels.txt", "Glass\nSilver\n")
    assert shelf.draw("eels", 1).text == "Glass"
    shelf.put("eels.txt", "Yellow\nSilver\n")
    assert shelf.draw("eels", 1).text == "Yellow"
    path.unlink()
    assert "eels" not in shelf.library.names()


@pytest.mark.parametrize(
    "harm", [lambda data: data[:-9], lambda data: data.replace(b"Rook", b"Crow"), bytes.upper]
)
def test_a_damaged_cache_changes_nothing(fen, harm):
    fen.library.names()
    for path in (fen.folder / "cache" / "tables").iterdir():
        path.write_bytes(harm(path.read_bytes()))
    assert Library(fen.home).draw("Fen birds", Roller(Random(0), [1])).text == "Rook"


def test_the_library_works_without_a_cache(fen):
    fen.loose("cache", "a file where the folder should be")
    assert fen.draw("Fen birds", 1).text == "Rook"


def test_a_draw_from_the_cache_imports_no_reader(fen):
    script = (
        "import random, sys; from solo.paths import Home; from solo.tables.library import Library\n"
        "print(Library(Home(sys.argv[1])).pick('Fen moods', random.Random(0)), *sys.modules)"
    )
    for _ in ("to fill the cache", "to read it"):
        words = subprocess.check_output([sys.executable, "-c", script, str(fen.home.root)], text=True).split()
    assert words[0] in ("sullen", "still", "kind")
    assert not {"tomllib", "charset_normalizer", "solo.tables.readers", "fractions"} & set(words)


@pytest.mark.parametrize(
    ("name", "content", "first"),
    [
        ("fen.toml", FEN, "Fen omen"),
        ("a b.csv", 'd4,Dawn,Dusk\n1,"say ""hi"" \\ {x}",🎲\n2-3,Roll twice,b\n4,c,d\n', "a b"),
        ("n.md", "|d6|R|\n|-|-|\n|1-2|`dice: [[n#^b]]`|\n|5+|Roll twice|\n^a\n\n- x\n- y\n^b\n", "a"),
        ("luck.txt", "-2 to 0 Ill\n1-2 Fair\n", "luck"),
        ("digits.txt", "11-36 Ill\n41-66 Fair\n", "digits"),
    ],
)
def test_an_imported_file_rolls_the_same(shelf, name, content, first):
    path = shelf.loose(name, content)
    before = [shelf.draw(f"{path}#{first}", seed=seed) for seed in range(20)]
    imported = import_file(path, shelf.home)
    path.unlink()
    assert imported.path == shelf.home.oracles / f"{path.stem}.toml"
    assert [shelf.draw(first, seed=seed) for seed in range(20)] == before


def test_importing_never_overwrites(shelf):
    first = import_file(shelf.loose("eels.txt", "Glass\nSilver\n"), shelf.home)
    kept = first.path.read_bytes()
    assert import_file(shelf.folder / "eels.txt", shelf.home) == first
    second = import_file(shelf.loose("eels.txt", "Yellow\nSilver\n"), shelf.home)
    assert (second.path.name, first.path.read_bytes()) == ("eels-2.toml", kept)
    assert "same name" in second.warnings[0]
    assert shelf.draw("eels-2.toml#eels", 1).text == "Yellow"


def test_the_manuals_example_has_no_faults(shelf):
    manual = (Path(__file__).parents[2] / "docs" / "reference" / "tables.md").read_text(encoding="utf-8")
    shelf.put("fen.toml", manual.split("```toml oracles/fen.toml")[1].split("```")[0])
    assert shelf.library.warnings == []
    assert shelf.draw("Fen omen", 2, 3, 4, 6, 5).text == "The fen is kind, and puts up 7 snipe."
