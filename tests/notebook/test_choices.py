from solo.core.choice import Option


def waiting(start):
    t = start()
    with t.arrange() as game:
        game.offer("Which way?", [Option("Left", line="/roll d4"), Option("Right", line="/roll d8")])
    return t


def test_a_choice_survives_quitting_and_holds_up_only_the_rules(start):
    t = waiting(start)
    t.reopen()
    assert "Which way?" in t.refused("/check")
    assert t("They argue.").data["choice"] == ["Left", "Right"]
    assert t("? Is left safer? --dice 70").outcome == "yes"
    assert [s.line for s in t.notebook.suggestions()] == ["/choose 1", "/choose 2"]
    answer = t("/choose 2")
    assert (answer.rolls[0].dice, "choice" in answer.data) == ("d8", False)
    assert t("/check --dice 5").outcome == "success"


def test_undoing_an_answer_asks_again(start):
    t = waiting(start)
    t("/choose left")
    assert t("/undo").data["choice"] == ["Left", "Right"]
    assert "from 1 to 2" in t.refused("/choose 3")


def test_an_offer_lapses_when_the_game_moves_on(start):
    t = start()
    t("/pc guided")
    t("/check")
    assert "no choice waiting" in t.refused("/choose 1")


def test_a_bare_number_stays_prose_and_the_hint_offers_it_as_an_answer(start):
    t = waiting(start)
    assert t.notebook.preview("2").act == "/choose 2"
    assert t("2").cell.kind == "prose"
