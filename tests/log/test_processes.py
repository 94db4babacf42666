"""Nothing is lost, shown with real `solo` processes. SOLO_KILLS sets how many times one is killed."""

import json
import os
import random
import shutil
import subprocess
import sys
import time

import pytest

from solo.log.checkpoint import checkpoint_path
from solo.log.log import Log
from tests.log.cells import lines_of, replace

SOLO = [sys.executable, "-c", "import sys; from solo.cli import main; sys.exit(main())"]
PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
WRITTEN = ["The gate is shut.", "Hild knocks at the café.", "Nobody comes."]


class Machine:
    """A home folder and a cache folder."""

    def __init__(self, home, cache):
        self.path, self.cache = home / "journals" / "salt.jsonl", cache
        self.env = os.environ | {"SOLO_HOME": str(home), "SOLO_CACHE": str(cache), "PYTHONUTF8": "1"}

    def __call__(self, *words, typed=(), status=0, under=(), **options):
        lines = "".join(f"{line}\n" for line in typed)
        done = subprocess.run(
            [*under, *SOLO, *words], input=lines, env=self.env, timeout=120, **PIPES, **options
        )
        assert done.returncode == status, done.stdout + done.stderr
        assert "Traceback" not in done.stderr
        return done

    def start(self, *words, **options):
        return subprocess.Popen([*SOLO, *words], env=self.env, **PIPES, **options)

    def play(self, *lines):
        return [json.loads(line) for line in self("run", "salt", "--json", typed=lines).stdout.splitlines()]

    def inputs(self):
        with Log.open(self.path) as log:
            return [entry.cell.input for entry in log.entries(1)]

    def copied(self, folder):
        other = Machine(folder / "home", folder / "cache")
        other.path.parent.mkdir(parents=True)
        shutil.copy(self.path, other.path)
        for bundled in ("content", "tables"):  # nothing of the campaign's, and slow to make
            shutil.copytree(self.cache / bundled, other.cache / bundled)
        return other


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    folder = tmp_path_factory.mktemp("played")
    machine = Machine(folder / "home", folder / "cache")
    machine("new", "salt")
    machine.play(*WRITTEN)
    return machine


@pytest.fixture
def solo(played, tmp_path):
    return played.copied(tmp_path)


def script(path, lines):
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return str(path)


def test_every_cell_shown_survives_kill_9(solo, tmp_path):
    dice, shown = random.Random(9), {}
    for attempt in range(int(os.environ.get("SOLO_KILLS", "4"))):
        lines = [
            dice.choice(
                [f"Line {attempt}.{n} " + "rain " * dice.choice([1, 2000]), "? Is it dark", "/roll 3d6"]
            )
            for n in range(2000)
        ]
        if dice.random() < 0.1:
            checkpoint_path(solo.path).unlink(missing_ok=True)
        with solo.start("run", "salt", script(tmp_path / "lines.txt", lines), "--json") as process:
            # Mostly in the thick of writing; sometimes while it starts, or rebuilds its checkpoint.
            early = attempt % 4 == 3
            printed = [] if early else [process.stdout.readline() for _ in range(dice.randint(1, 5))]
            time.sleep(dice.uniform(0, 0.6 if early else 0.01))
            process.kill()
            printed += process.stdout.readlines()
        replies = [json.loads(line) for line in printed if line.endswith("\n")]
        assert not any(reply["cell"] in shown for reply in replies)
        shown |= {reply["cell"]: reply["input"] for reply in replies}
        with Log.open(solo.path) as log:
            assert all(log.entry(reply["cell"]).cell.input == reply["input"] for reply in replies)
    solo("verify", "salt")
    inputs = solo.inputs()
    assert shown
    assert {n: inputs[n - 1] for n in shown} == shown


@pytest.mark.parametrize("room", [0, 60])
def test_a_full_disk_refuses_the_line_and_leaves_the_file_intact(solo, room):
    resource = pytest.importorskip("resource")
    before = solo.path.read_bytes()
    limit = (len(before) + room,) * 2

    def fill():
        resource.setrlimit(resource.RLIMIT_FSIZE, limit)

    assert "disk is full" in solo("run", "salt", typed=["More."], status=1, preexec_fn=fill).stderr
    assert solo.path.read_bytes() == before
    assert solo.play("More.")[0]["cell"] == 4


def test_a_full_disk_leaves_no_half_made_campaign(solo):
    resource = pytest.importorskip("resource")
    done = solo(
        "new", "other", status=1, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (99, 99))
    )
    assert "disk is full" in done.stderr
    assert [file.name for file in solo.path.parent.iterdir() if file.suffix != ".lock"] == ["salt.jsonl"]


@pytest.mark.skipif(os.name != "posix", reason="uses Unix permissions")
@pytest.mark.parametrize("folder_mode", [0o555, 0o755], ids=["folder", "file"])
def test_read_only_refuses_the_line_but_can_be_read(solo, folder_mode):
    # Root ignores permissions, unless it gives up the right to.
    under = (
        ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] if os.geteuid() == 0 else []
    )
    if under and (not shutil.which("setpriv") or subprocess.run([*under, "true"]).returncode):
        pytest.skip("root can't be held to file permissions here")
    before = solo.path.read_bytes()
    solo.path.chmod(0o444)
    solo.path.parent.chmod(folder_mode)
    try:
        assert "read-only" in solo("run", "salt", typed=["More."], status=1, under=under).stderr
        assert "Nobody comes." in solo("export", "salt", under=under).stdout
    finally:
        solo.path.parent.chmod(0o755)
    assert solo.path.read_bytes() == before


def test_writers_at_once_lose_and_double_nothing_and_an_open_log_sees_it_all(solo, tmp_path):
    elsewhere = Machine(tmp_path / "home", tmp_path / "another cache")
    scripts = {name: [f"{name} writes line {n}." for n in range(60)] for name in ("Ash", "Birch", "Cedar")}
    with Log.open(solo.path) as log:
        writers = [
            machine.start("run", "salt", script(tmp_path / name, scripts[name]))
            for machine, name in zip((solo, solo, elsewhere), scripts, strict=True)
        ]
        writers += [solo.start("roll", f"{n}d6", "-c", "salt") for n in (2, 3)]
        while any(writer.poll() is None for writer in writers):
            log.refresh()
            assert log.head.n == log.next_number - 1
            time.sleep(0.01)
        assert [(writer.communicate()[1], writer.returncode) for writer in writers] == [("", 0)] * 5
        log.refresh()
        cells = [entry.cell for entry in log.entries()]
    assert [json.loads(line)["n"] for line in lines_of(solo.path)] == list(range(1 + 3 + 180 + 2))
    assert [cell.parent for cell in cells[1:]] == [cell.id for cell in cells[:-1]]
    for name, lines in scripts.items():
        assert [cell.input for cell in cells if cell.input.startswith(name)] == lines
    solo("verify", "salt")


def test_a_file_replaced_while_open_swallows_no_later_line(solo, tmp_path):
    with solo.start("run", "salt", "--json", stdin=subprocess.PIPE) as process:

        def enter(line):
            print(line, file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())["cell"]

        assert enter("Before the sync.") == 4
        laptop = solo.copied(tmp_path / "laptop")
        laptop.play("On the laptop.")
        replace(solo.path, laptop.path.read_bytes())
        assert enter("After the sync.") == 6
    assert solo.inputs() == [*WRITTEN, "Before the sync.", "On the laptop.", "After the sync."]


def test_copied_alone_resaved_or_with_a_bad_checkpoint_it_is_the_same_campaign(solo, tmp_path):
    def seen(machine):
        return machine.play("/party"), machine("export", "salt").stdout

    solo.play("The rain sets in.")
    stale = checkpoint_path(solo.path).read_bytes()
    solo.play("/thread add Find the ferry", "/undo", "/redo")
    expected = seen(solo)
    for checkpoint in (stale, b"noise" * 1000):
        checkpoint_path(solo.path).write_bytes(checkpoint)
        assert seen(solo) == expected
    laptop = solo.copied(tmp_path / "laptop")
    replace(laptop.path, b"\xef\xbb\xbf" + laptop.path.read_bytes().replace(b"\n", b"\r\n\r\n").rstrip())
    assert seen(laptop) == expected


def test_a_torn_last_line_opens_goes_on_and_verifies(solo):
    whole = solo.path.read_bytes()
    torn = whole[: whole.index("é".encode(), -len(b"".join(lines_of(solo.path)[-2:]))) + 1]
    replace(solo.path, torn)
    solo.play("Again.")
    solo("verify", "salt")
    assert solo.inputs() == [WRITTEN[0], "Again."]
    assert solo.path.read_bytes().startswith(torn)


@pytest.mark.parametrize("line", [1, 3])
@pytest.mark.parametrize("remembered", [True, False], ids=["same machine", "no checkpoint"])
def test_a_damaged_line_is_named_exported_round_and_repaired(solo, line, remembered):
    party = solo.play("/party")[0]["data"] if remembered else None
    lines = lines_of(solo.path)
    lines[line - 1] = b"\0\xff what is left\n"
    replace(solo.path, damaged := b"".join(lines))

    verified = solo("verify", "salt", status=1)
    assert f"Line {line} is damaged" in verified.stdout + verified.stderr
    exported = solo("export", "salt")
    assert "Nobody comes." in exported.stdout
    assert f"Line {line} is damaged" in exported.stderr
    assert "solo repair" in solo("run", "salt", typed=["More."], status=1).stderr
    assert solo.path.read_bytes() == damaged

    solo("repair", "salt")
    replies = solo.play("More.", "? Is anyone in", "/party")
    solo("verify", "salt")
    assert solo.path.read_bytes().startswith(damaged)
    assert not remembered or replies[-1]["data"] == party


def test_two_machines_merged_lose_no_text_and_report_the_fork(solo, tmp_path):
    laptop = solo.copied(tmp_path / "laptop")
    solo.play("At the desk.")
    laptop.play("On the train.", "Still on the train.")
    replace(solo.path, laptop.path.read_bytes() + solo.path.read_bytes())
    verified = solo("verify", "salt")
    assert "fork" in verified.stdout + verified.stderr
    solo.play("Home again.")
    book = solo("export", "salt").stdout
    assert [book.count(text) for text in (*WRITTEN, "At the desk.", "On the train.", "Home again.")] == [
        1
    ] * 6


def test_a_newer_format_is_refused_untouched(solo):
    replace(solo.path, newer := solo.path.read_bytes() + b'{"v":3}\n')
    for command in ("run", "export", "repair"):
        assert "newer solo" in solo(command, "salt", typed=["More."], status=1).stderr
    assert solo.path.read_bytes() == newer
