import json
import subprocess
import sys

import pytest


def test_a_quick_roll_needs_no_set_up_and_leaves_nothing(solo, tmp_path):
    status, out, _ = solo("roll", "2d6+1", "--dice", "4,2", "--json")
    reply = json.loads(out)
    assert (status, reply["cell"], reply["error"]) == (0, None, None)
    assert reply["rolls"] == [{"dice": "2d6+1", "faces": [4, 2], "total": 7}]
    assert set(reply) == {"cell", "input", "text", "rolls", "outcome", "data", "error"}
    assert list(tmp_path.iterdir()) == []


def test_quick_rolls_load_no_front_end():
    slow = "'textual', 'rich', 'prompt_toolkit', 'tinydb', 'sqlite3', 'platformdirs', 'msgspec'"
    code = (
        f"import sys, solo.cli as c; c.main(['roll', 'd6']); print([m for m in ({slow}) if m in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).splitlines()[-1] == "[]"


def test_a_blank_campaign_tells_no_story(solo):
    status, out, _ = solo("new", "Page", "--blank")
    assert status == 0 and out.startswith("A blank page.")


def test_ask_odds_and_table(solo):
    assert (
        json.loads(solo("ask", "Is", "it?", "--odds", "likely", "--dice", "26", "--json")[1])["outcome"]
        == "yes-but"
    )
    assert json.loads(solo("odds", "1d20+3>=18", "--json")[1])["data"]["chance"] == pytest.approx(0.3)
    assert len(solo("table", "trinket", "--times", 3)[1].splitlines()) == 3
    assert json.loads(solo("roll", "4dF", "--dice", "-1,-1,0,1", "--json")[1])["rolls"][0]["total"] == -1
    assert solo("roll", "20d20", "--seed", 3) == solo("--seed", 3, "roll", "20d20")


def test_a_quick_roll_is_logged_with_a_campaign(solo):
    solo("new", "Salt")
    assert json.loads(solo("roll", "d6", "-c", "salt", "--json")[1])["cell"] == 1
    assert json.loads(solo("list", "--json")[1])["campaigns"][0]["cells"] == 1


@pytest.mark.parametrize(
    ("argv", "status", "cause"),
    [
        (["roll", "2d"], 1, "2d"),
        (["roll", "d6", "-c", "Nowhere"], 1, "no campaign"),
        (["new", "../escape"], 1, "slash"),
        (["run", "Nowhere"], 1, "solo new"),
        (["play"], 1, "needs a terminal"),
        (["rol", "d6"], 2, "Did you mean roll?"),
        (["roll"], 2, "required"),
        (["roll", "d6", "--js"], 2, "unrecognized"),
        (["new", "Salt", "--rules", "chess"], 2, "invalid choice"),
    ],
)
def test_errors_go_to_standard_error_with_a_status(solo, argv, status, cause):
    got, out, err = solo(*argv)
    assert (got, out) == (status, "")
    assert cause in err
    assert "Traceback" not in err


def test_new_never_overwrites(solo, tmp_path):
    solo("new", "Salt", "--home", tmp_path)
    before = (tmp_path / "journals" / "Salt.jsonl").read_bytes()
    assert solo("new", "SALT", "--home", tmp_path)[0] == 1
    assert (tmp_path / "journals" / "Salt.jsonl").read_bytes() == before


def test_run_stops_at_the_first_error_unless_told_to_keep_going(solo, tmp_path):
    solo("new", "Salt")
    (lines := tmp_path / "lines.txt").write_text("One.\n\n/nope\nTwo.\n", encoding="utf-8")
    status, out, err = solo("run", "Salt", lines, "--json")
    assert (status, [json.loads(line)["cell"] for line in out.splitlines()]) == (1, [1, None, None])
    assert err.startswith("Line 3: ")
    status, out, _ = solo("run", "Salt", lines, "--json", "--keep-going")
    assert (status, [json.loads(line)["cell"] for line in out.splitlines()]) == (1, [2, None, None, 3])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_run_reads_a_file_however_it_was_saved(solo, tmp_path, encoding, ending):
    solo("new", "Salt", "--empty")
    lines = ["/roll d6 --dice 3", "Zoë’s café — closed."]
    (file := tmp_path / "lines.txt").write_bytes(ending.join(lines).encode(encoding))
    status, out, _ = solo("run", "Salt", file, "--json")
    assert (status, [json.loads(line)["input"] for line in out.splitlines()]) == (0, lines)


def test_run_answers_a_pipe_line_by_line(solo):
    solo("new", "Salt", "--empty")
    argv = [sys.executable, "-m", "solo", "run", "Salt", "--json"]
    with subprocess.Popen(argv, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        for number in (1, 2):
            process.stdin.write("one\u2028line\r\n".encode())
            process.stdin.flush()
            reply = json.loads(process.stdout.readline())
            assert (reply["cell"], reply["input"]) == (number, "one\u2028line")
    assert process.returncode == 0


def test_tables_are_checked_imported_and_listed(solo, tmp_path):
    (file := tmp_path / "Smells.txt").write_text("1 Tar\n2 Smoke\n3-4 Rot\n", encoding="utf-8")
    (table,) = json.loads(solo("tables", "check", file, "--json")[1])["tables"]
    assert table["rows"][2] == {"min": 3, "max": 4, "text": "Rot"}
    assert solo("tables", "import", tmp_path / "missing.txt", file)[0] == 1
    assert "Smells" in solo("tables", "list", "smells")[1]


def test_several_files_or_a_folder_are_checked_and_imported_past_a_bad_one(solo, tmp_path):
    (folder := tmp_path / "mine").mkdir()
    for name, text in {
        "a.txt": "Rook\nWren\n",
        "b.json": "{",
        "c.csv": "1,Eel\n2,Pike\n",
        "d.png": "",
    }.items():
        (folder / name).write_text(text, encoding="utf-8")
    status, out, err = solo("tables", "check", folder)
    assert (status, len(err.splitlines())) == (1, 1) and "b.json" in err
    assert [line for line in out.splitlines() if line[0] != " "] == [
        str(folder / n) for n in ("a.txt", "c.csv")
    ]
    assert solo("tables", "import", folder)[0] == 1
    assert sorted(file.name for file in (tmp_path / "home" / "oracles").iterdir()) == ["a.toml", "c.toml"]


def test_dice_may_start_with_a_minus_and_options_may_come_first(solo):
    solo("new", "Salt", "--empty")
    for argv in (["roll", "-1+d6"], ["roll", "--", "-1+d6"], ["-c", "Salt", "roll", "-1+d6"]):
        assert json.loads(solo("--json", "--dice", "4", *argv)[1])["rolls"][0]["total"] == 3


def test_a_wrong_argument_is_shown_without_control_characters(solo):
    status, _, err = solo("roll", "d6", "--x\x1b[2J")
    assert status == 2 and "\x1b" not in err


def test_a_pipe_is_run_up_to_the_line_that_isnt_text(solo):
    solo("new", "Salt", "--empty")
    argv = [sys.executable, "-m", "solo", "run", "Salt"]
    done = subprocess.run(argv, input=b"One.\nCaf\xe9.\nThree.\n", capture_output=True)
    assert (done.returncode, done.stdout.split()) == (1, [b"One."])
    assert done.stderr.startswith(b"Line 2: ")


def test_version_and_paths(solo, tmp_path):
    assert solo("--version")[1].startswith("solo ")
    assert json.loads(solo("paths", "--json", "--home", tmp_path)[1])["journals"] == str(
        tmp_path / "journals"
    )


@pytest.mark.parametrize("before", [b"", b"/end\n", b"/pc guided\n", b"/macro strike 1d20+2\n"])
def test_a_logged_roll_is_the_cell_that_the_prompt_would_make(solo, tmp_path, before):
    rolls = ["2d6+1", "1d20+3>=15 to hit, 1d8 damage --adv", "4d6kh3 --times 1d3", "strike", "d6+{level}"]
    lines, journals = tmp_path / "lines.txt", tmp_path / "home" / "journals"
    lines.write_bytes(before)
    solo("new", "Shell", "--seed", 1)
    assert solo("run", "Shell", lines, "--seed", 1)[0] == 0
    (journals / "Prompt.jsonl").write_bytes((journals / "Shell.jsonl").read_bytes())
    for roll in rolls:
        lines.write_text(f"/roll {roll}")
        shell = solo("roll", *roll.split(), "-c", "Shell", "--seed", 2, "--json")
        prompt = solo("run", "Prompt", lines, "--seed", 2, "--json")
        assert {**json.loads(shell[1]), "cell": 0} == {**json.loads(prompt[1]), "cell": 0}
    ours, theirs = (
        [
            {key: value for key, value in cell.items() if key not in ("id", "parent", "at", "sum")}
            for cell in map(json.loads, (journals / f"{name}.jsonl").read_text().splitlines())
            if cell.get("command") == "roll"
        ]
        for name in ("Shell", "Prompt")
    )
    assert ours == theirs and len(ours) >= 3


def test_a_logged_roll_loads_no_rules(solo):
    solo("new", "Salt")
    code = "import sys, solo.cli as c; c.main(['roll', 'd6', '-c', 'Salt']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "solo.log.log" in loaded and not {"solo.referee.game", "typing_extensions"} & set(loaded)
    assert json.loads(solo("list", "--json")[1])["campaigns"][0]["cells"] == 1
