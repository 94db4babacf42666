import pytest


@pytest.fixture
def t(start):
    return start("barrows", empty=True)


def own_table(t, name, text):
    t.home.oracles.mkdir(parents=True, exist_ok=True)
    (t.home.oracles / name).write_text(text, encoding="utf-8")


def test_roll_with_labels_and_a_comparison(t):
    reply = t("/r 1d20+3>=15 to hit, 1d8 damage --dice 12,5")
    assert reply.outcome == "success"
    assert [roll.total for roll in reply.rolls] == [15, 5]
    assert "To hit: 15, success" in reply.text and "Damage: 5" in reply.text


def test_roll_takes_an_edge(t):
    assert t("/roll 1d20+1 --adv --mod 2 --dice 4,10").rolls[0].total == 13
    assert t("/roll d20>=12 --dis --mod -1 --dice 12,19").outcome == "failure"
    assert "one die" in t.refused("/roll 3d6 --adv")


def test_odds_are_shown_and_not_logged(t):
    reply = t("/odds 1d20+3>=18")
    assert (reply.cell, reply.data["chance"]) == (None, 0.3)
    assert t("/odds 1d20>=11 --adv").data["chance"] == 0.75
    assert "mean 7" in t("/odds 2d6").text


def test_a_question(t):
    reply = t("?- Has anyone passed here lately? --dice 78")
    assert reply.outcome == "yes-but"
    assert reply.text == "? Has anyone passed here lately?  (unlikely)\nYes, but…  (d100 78)"
    assert t.notebook.preview("?++ Is it dark?").chance == 0.9


def test_doubles_add_a_twist(t):
    reply = t("/ask Is it locked? --dice 44,1")
    assert (reply.outcome, reply.data["twist"]) == ("no-but", True)
    assert "Twist: Someone has been here first" in reply.text


def test_the_house_rule_picks_the_oracle(t):
    t("/rule oracle d6")
    assert t("? Is it locked? --dice 6").outcome == "yes-and"
    t("/rule oracle opposed")
    assert t("? Is it locked? --dice 2,4").outcome == "no"


def test_table_options(t):
    own_table(t, "omens.txt", "1 A crow\n2 A hare\n3 A toad\n4 A moth\n")
    assert t("/table omen --times 2 --dice 3,1").data["results"] == ["A toad", "A crow"]
    assert t("/table omen --mod 1 --dice 1").data["results"] == ["A hare"]
    assert t("/table omen --with 1d8+4 --dice 8").data["results"] == ["A moth"]
    assert [name.lower() for name in t("/tables omens").data["tables"]] == ["omens"]
    assert "100" in t.refused("/table omen --times 101")
    assert "no table" in t.refused("/table zebras")


def test_the_text_drawn_outlives_the_table(t):
    own_table(t, "omens.txt", "1 A crow\n2 A hare\n")
    number = t("/table omens --dice 2").cell.n
    own_table(t, "omens.txt", "1 A crow\n2 A stoat\n")
    t.reopen()
    assert "A hare" in t.notebook.log.entry(number).as_json()["text"]


def test_spark(t):
    assert t("/spark --dice 1,1,1,1").data["results"] == ["abandon ambition · abandoned altar"]


def test_an_npc_joins_the_cast(t):
    parts = t("/npc").data["parts"]
    assert list(parts) == ["Name", "Role", "Look", "Manner", "Want", "Secret"]
    assert parts["Want"] in t(f"/who {parts['Name']}").text


def test_npc_fills_out_someone_known_without_contradicting_them(t):
    t("[N:Jonah|wary|Role: ferry keeper] spits.")
    assert t("/npc jonah").data["parts"]["Role"] == "ferry keeper"
    (jonah,) = t("/people").data["people"]
    assert (jonah["name"], jonah["traits"], len(jonah["facts"])) == ("Jonah", ["wary"], 5)


def test_a_tavern_keeps_its_keeper_but_not_its_company(t):
    nights = [t("/tavern The Slow Horse").data["parts"] for _ in range(4)]
    assert len({night["Keeper"] for night in nights}) == 1
    assert len({night["Rumour"] for night in nights}) > 1


def test_settlements_and_factions_are_remembered(t):
    town, faction = (t(line).data["parts"] for line in ("/settlement", "/faction"))
    assert town["Name"] in t("/places").text
    assert faction["Aim"] in t(f"/who {faction['Name']}").text


def test_a_quest_taken_becomes_a_thread(t):
    parts = t("/quest").data["parts"]
    t("/choose 1")
    (thread,) = t("/thread").data["threads"]
    assert thread["name"].lower() == parts["Task"].lower()
    assert parts["Reward"] in t(f"/who {thread['name']}").text


def test_the_players_own_table_replaces_a_generator(t):
    own_table(t, "npc.txt", "1 A goat\n2 Another goat\n")
    assert "Another goat" in t("/npc --dice 2").text
    assert t("/people").data["people"] == []


def test_rolling_twice_gives_two_sentences(t):
    (text,) = t("/table twist --dice 50,2,10").data["results"]
    assert text == "The thing you came for has been moved. You are mistaken for the people who were expected."
