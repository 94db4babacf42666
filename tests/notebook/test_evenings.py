from datetime import timedelta


def test_end_sums_up_and_the_next_line_begins_another_evening(start):
    t = start(empty=True)
    t("/pc new Hild --class thief --hp 4 --coins 10 --no-gear")
    t("/scene Under the barrow")
    t("Water drips somewhere ahead.")
    t("/xp Hild 1250 --dice 6")
    summary = t("/end").text
    assert all(
        part in summary for part in ("7 words", "Under the barrow", "1,250 XP", "Hild reached level 2")
    )
    assert "has ended" in t.refused("/end")
    assert "Evening 2" in t.notebook.heading()
    assert t("Morning.").cell.evening == 2


def test_previously_is_built_from_the_game(start):
    t = start(empty=True)
    t("/pc new Hild --class thief --hp 4")
    t("/hurt Hild 3")
    t("She thinks of [Thread:Find the heir|Open] again.")
    t("Struck out.")
    t("/undo")
    t("/end Ask the ferryman")
    t.reopen()
    recap = t("/recap").text
    assert all(part in recap for part in ("1/4 HP", "Find the heir", "She thinks of", "Ask the ferryman"))
    assert "Struck out" not in recap


def test_a_long_pause_begins_an_evening_but_an_edit_does_not(start):
    t = start()
    t("One.")
    t.time += timedelta(hours=5)
    assert t("Two.").cell.evening == 1
    t.time += timedelta(days=7)
    assert t("Three.").cell.evening == 2
    t("/end")
    assert t("/edit 1 Uno.").cell.evening == 2
