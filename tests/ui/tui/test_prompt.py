import sys
from contextlib import nullcontext

import pytest

WRITING = "The stair goes down a long way."


async def test_keys_in_a_burst_keep_their_order(sit):
    async with sit() as player:
        await player.press(*"ab", "backspace", "c", "left", "d", "enter", *"next")
        assert (player.inputs, player.line) == (["adc"], "next")


async def test_a_refused_line_stays_with_its_message(sit):
    async with sit() as player:
        await player.enter("/rol 2d6")
        await player.sees("✗", "Did you mean /roll")
        assert (player.inputs, player.line) == ([], "/rol 2d6")


async def test_an_unexpected_error_is_a_message_and_keeps_the_line(sit, monkeypatch):
    async with sit() as player:
        monkeypatch.setattr(player.play.notebook, "run", lambda line: {}["[/oops]"])
        await player.enter(WRITING)
        await player.sees("Something went wrong", "[/oops]")
        assert player.line == WRITING


async def test_a_paste_is_never_entered_and_brings_no_control_characters(sit):
    async with sit() as player:
        await player.paste("One.\r\n/undo\x1b[2J\r")
        assert (player.inputs, player.line) == ([], "One.\n/undo\n")
        await player.press(*"Three.", "ctrl+j", *"Four.", "enter")
        assert player.inputs == ["One.\n/undo\nThree.\nFour."]


async def test_completion_describes_cycles_and_fills(sit):
    async with sit() as player:
        summary = next(c.summary for c in player.play.notebook.commands() if c.name == "undo")
        await player.press(*"/und")
        await player.sees(summary[:30])
        await player.press("tab")
        assert player.line == "/undo "
        await player.press("ctrl+u", *"/r", "tab")
        first = player.line
        await player.press("tab")
        assert len({"/r", first, player.line}) == 3
        await player.press("shift+tab", "shift+tab")
        assert player.line == "/r"


async def test_the_hint_gives_the_chance_before_enter(sit):
    async with sit() as player:
        await player.press(*"? Is it raining")
        await player.sees("50%")
        assert player.inputs == []


async def test_prose_that_reads_like_an_action_is_one_key_from_being_one(sit):
    async with sit("/fight 2 goblins") as player:
        await player.press(*"attack goblin")
        await player.sees("Ctrl+G")
        await player.press("ctrl+g")
        assert (player.inputs[-1], player.line) == ("@ attack goblin", "")


@pytest.mark.parametrize("way", ["number", "key", "click"])
async def test_a_suggestion_is_taken_without_touching_the_writing(sit, way):
    async with sit() as player:
        line = player.play.input_bar.suggestions[0].line
        half = {"number": "", "key": WRITING, "click": "? Is it far"}[way]  # none is shown beside prose
        if way == "number":
            await player.enter("1")
        else:
            await player.press(*half)
            await (player.press("alt+1") if way == "key" else player.click(f"1 {line[:20]}"))
        await player.until(lambda: player.inputs == [line])
        assert player.line == half


async def test_history_holds_the_writing_and_gives_it_back(sit):
    async with sit("/roll d6", "Two\nlines.") as player:
        await player.press(*WRITING, "up")
        assert player.line == "Two\nlines."
        await player.press("down")
        assert player.line == WRITING
        await player.press("up", "up", "up", "enter")
        assert (player.inputs[-1], player.line) == ("/roll d6", WRITING)


@pytest.mark.parametrize(
    "slip",
    [
        ("ctrl+u",),
        ("ctrl+z",),
        ("f7", "x"),
        ("f7", "backspace"),
        ("ctrl+x",),
        ("home", "ctrl+k"),
        ("f7", "ctrl+j"),
    ],
)
async def test_wiped_writing_comes_back_with_the_up_key(sit, slip):
    async with sit("Earlier.") as player:
        await player.press(*WRITING, *slip)
        assert WRITING not in player.line
        await player.press(*["up"] * (1 + player.line.count("\n")))
        assert (player.line, player.inputs) == (WRITING, ["Earlier."])


async def test_other_slips_leave_the_writing_alone(sit):
    async with sit("Earlier.") as player:
        await player.press(*"The stair", "escape", *" goes down", "ctrl+c", "ctrl+y", "down", *" a long way.")
        assert (player.line, player.inputs) == (WRITING, ["Earlier."])


async def test_undo_takes_back_a_wipe_before_it_takes_back_a_cell(sit):
    async with sit("Earlier.") as player:
        await player.press(*WRITING, "ctrl+u", "ctrl+z")
        assert (player.line, player.inputs) == (WRITING, ["Earlier."])


async def test_the_draft_is_on_disk_without_quitting(sit, saved):
    async with sit("Earlier.") as player:
        await player.press(*WRITING, "up")
        await player.until(lambda: saved().held == WRITING)
        await player.press("down", "enter")
        draft = saved()
        assert (draft.text, draft.held) == ("", "")


async def test_a_half_done_edit_and_the_writing_behind_it_survive_quitting(sit):
    async with sit("The door is red.") as player:
        await player.press(*WRITING, "escape", "enter", *" Or blue", "ctrl+q")
    async with sit() as player:
        await player.sees("Edit 1")
        await player.enter(".")
        assert player.play.notebook.log.entry(1).words.text == "The door is red. Or blue."
        assert player.line == WRITING


async def test_the_editor_rewrites_a_cell_and_a_missing_one_is_reported(sit, tmp_path, monkeypatch):
    script = tmp_path / "editor.py"
    script.write_text("import sys; open(sys.argv[1], 'ab').write(b'More.\\r\\n')", encoding="utf-8")
    async with sit("Some.") as player:
        monkeypatch.setattr(player.app, "suspend", nullcontext)
        monkeypatch.setenv("VISUAL", f'"{sys.executable}" "{script}"')
        await player.press("escape", "f4")
        await player.until(lambda: player.play.notebook.log.entry(1).words.text == "Some.\nMore.")
        monkeypatch.setenv("VISUAL", str(tmp_path / "absent"))
        await player.press(*WRITING, "f4")
        await player.sees("EDITOR")
        assert player.line == WRITING


async def test_a_click_takes_from_the_menu_and_the_journal_shows_again(sit):
    async with sit("The last thing written.") as player:
        await player.press(*"/rec")
        await player.click("/recap")
        await player.until(lambda: player.line == "/recap ")
        await player.loses_sight_of("╭")
        assert "The last thing written." in player.screen and player.play.journal.chosen is None
