import io
import re
import sys
from threading import Timer

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.document import Document
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from solo.notebook.notebook import Notebook
from solo.ui.kept import Drafts
from solo.ui.reader import Reader
from solo.ui.repl import repl

WRITING = "The stair goes down a long way."


@pytest.fixture
def notebook(folder, write):
    write("Long ago.")
    opened = Notebook.open(folder, "Salt", seed=1)
    yield opened
    opened.close()


@pytest.fixture
def piped(notebook, monkeypatch, capsys):
    def run(text):
        monkeypatch.setattr(sys, "stdin", io.StringIO(text))
        repl(notebook)
        return capsys.readouterr().out

    return run


@pytest.fixture
def keys(notebook, monkeypatch, capsys):
    def run(typed):
        for stream in sys.stdin, sys.stdout:
            monkeypatch.setattr(stream, "isatty", lambda: True)
        with create_pipe_input() as keyboard, create_app_session(keyboard, DummyOutput()):
            keyboard.send_text(typed)
            keyboard.close()
            repl(notebook)
        return [entry.cell.input for entry in notebook.log.entries(2)]

    return run


def test_a_pipe_gets_numbered_plain_cells_and_goes_on_past_a_refusal(piped):
    out = piped("\ufeff[b]Dark.\x1b[2J\r\n\r\n/rol\n? Locked --dice 78\n/quit\nNever read.\n")
    assert "Previously" in out and "\x1b" not in out and "Never read" not in out
    assert re.search(r"\[2\] \[b\]Dark\.\[2J\n\[3\] /rol\nRefused: .*\n\[3\] \? Locked.*\nYes.*d100 78", out)


def test_nothing_is_drawn(piped):
    out = piped("/delve\n/map\n/party\n/sheet\n")
    assert "Refused" not in out and re.search(r"\d+ of \d+", out)
    assert not re.search("[\u2500-\u259f]", out)


def test_cells_from_another_process_are_announced(notebook, write, monkeypatch, capsys):
    def lines():
        yield "One.\n"
        write("Two.")
        yield "Three.\n"

    monkeypatch.setattr(
        sys, "stdin", type("Pipe", (), {"isatty": lambda _: False, "__iter__": lambda _: lines()})()
    )
    repl(notebook)
    assert capsys.readouterr().out.endswith("[2] One.\n[3] from elsewhere:\nTwo.\n[4] Three.\n")


def test_a_refused_line_returns_to_be_corrected(keys):
    assert keys("/roll 2d\r6\r") == ["/roll 2d6"]


def test_several_lines_and_a_paste_make_one_cell(keys):
    assert keys("One.\x1b\rTwo. \x1b[200~Three.\r/undo\x1b[201~\r") == ["One.\nTwo. Three.\n/undo"]


def test_a_bare_number_takes_a_suggestion(keys, notebook):
    line = notebook.suggestions()[0].line
    assert keys("1\r") == [line]


def test_a_half_typed_line_is_there_next_time(keys):
    assert keys("And then") == []
    assert keys(" it opened.\r") == ["And then it opened."]


@pytest.mark.parametrize("slip", ["\x03", "\x15"])
def test_a_line_given_up_or_wiped_is_kept(keys, folder, slip):
    assert keys(WRITING + slip) == []
    assert Drafts(folder, "Salt").draft.aside == [WRITING]


def test_a_line_from_the_history_gives_way_to_the_writing_again(notebook, folder):
    with create_pipe_input() as keyboard, create_app_session(keyboard, DummyOutput()):
        reader = Reader(notebook)
        keyboard.send_text("/roll d6\r")
        reader.read(2, [])
        reader.done()
        later = Timer(0.3, keyboard.send_text, [WRITING + "\x1b[A\r"])
        later.start()
        assert reader.read(3, []) == "/roll d6"
        reader.done()
    assert Drafts(folder, "Salt").draft.text == WRITING


def test_completion_is_the_notebooks_own(notebook):
    with create_pipe_input() as keyboard, create_app_session(keyboard, DummyOutput()):
        (found,) = Reader(notebook).get_completions(Document("/und"), None)
    assert "/und"[: found.start_position] + found.text.strip() == "/undo" and found.display_meta_text
