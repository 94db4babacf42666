import pytest


@pytest.fixture
def t(start):
    t = start(empty=True)
    t("/pc new Brand --class fighter --hp 6 --coins 0 --no-gear")
    t("/pc new Hild --class thief --hp 4 --coins 0 --no-gear")
    return t


def test_the_first_character_leads_until_another_is_chosen(t):
    assert t.sheet()["name"] == "Brand"
    t("/lead hild")
    assert t("/check").cell.who == ["Hild"]


def test_set_triggers_no_rule(t):
    assert t("/set Hild hp 0").rolls == []
    t("/set Hild xp 5000")
    t("/set Hild coins 1,200")
    sheet = t.sheet("Hild")
    assert [sheet[key] for key in ("hp", "status", "level", "xp", "coins")] == [0, "ok", 1, 5000, 1200]
    assert "max_hp" in t.refused("/set Hild luck 3")
    assert "out of range" in t.refused("/set Hild hp -1")


def test_healing_stops_at_the_maximum(t):
    t("/hurt Brand d6 --dice 4")
    t("/heal Brand 9")
    assert t.sheet()["hp"] == 6
    assert "out of range" in t.refused("/hurt Brand -2")


def test_the_dead_have_an_epitaph_and_a_sheet_and_are_replaced_in_one_line(t):
    assert "Killed by a falling block" in t("/hurt Brand 9 a falling block --dice 1").text
    assert [m["status"] for m in t("/party").data["members"]] == ["dead", "ok"]
    assert t.sheet()["name"] == "Hild"
    assert "is dead" in t.refused("/heal Brand 1")
    assert "is dead" in t.refused("/check --as Brand")
    t("/pc new")
    assert len(t.game.party) == 2


def test_the_retired_leave_the_party(t):
    t("/pc retire Brand")
    assert [m["name"] for m in t("/party").data["members"]] == ["Hild"]
    assert t.sheet("Brand")["retired"]


def test_an_empty_party_says_what_to_type(start):
    assert "/pc new" in start(empty=True).refused("/check")


def test_two_characters_cannot_share_a_name(t):
    assert "already" in t.refused("/pc new hild")


@pytest.mark.parametrize(
    ("dice", "outcome"),
    [
        ("1,1", "hostile"),
        ("1,2", "negative"),
        ("2,3", "negative"),
        ("3,3", "uncertain"),
        ("4,4", "uncertain"),
        ("4,5", "positive"),
        ("5,6", "positive"),
        ("6,6", "enthusiastic"),
        ("1,1 --mod -2", "hostile"),
        ("5,5 --mod 3", "enthusiastic"),
    ],
)
def test_reactions(t, dice, outcome):
    assert t(f"/react --dice {dice}").outcome == outcome


def test_a_side_routs_only_above_its_morale(t):
    assert [t(f"/morale 7 --dice {dice}").outcome for dice in ("3,4", "4,4")] == ["holds", "routs"]
    assert t("/morale veteran --dice 4,4").outcome == "holds"


def test_a_milestone_levels_the_lowest_who_has_not_had_it(t):
    t("/milestone Crossed the flats")
    assert (t.sheet("Brand")["level"], t.sheet("Brand")["xp"], t.sheet("Hild")["level"]) == (2, 2000, 1)
    assert "already gained" in t.refused("/milestone crossed the flats --as Brand")
    t("/milestone Crossed the flats")
    assert (t.sheet("Hild")["level"], t.sheet("Hild")["xp"]) == (2, 1250)
    assert "already gained" in t.refused("/milestone Crossed the flats")


def test_the_list_of_milestones_can_be_changed(t):
    t("/milestones add Find the heir")
    t("/milestones drop summit")
    listed = t("/milestones").text
    assert "Find the heir" in listed
    assert "summit" not in listed


def test_the_advancement_rule_picks_what_gives_levels(t):
    t("/rule advancement milestones")
    t("/xp Hild 1250")
    assert t.sheet("Hild")["level"] == 1
    t("/rule advancement xp")
    assert "XP alone" in t.refused("/milestone Anything")
    assert "xp" in t.refused("/rule advancement luck")


def test_xp_is_shared_equally(t):
    t("/xp 300")
    assert [m["xp"] for m in t("/party").data["members"]] == [150, 150]


def test_a_party_made_from_nobody_is_filled_before_it_is_sent_out(start):
    t = start(empty=True)
    assert [one.line for one in t.notebook.suggestions()] == ["/pc new", "/pc guided", "/pc hero"]
    for _ in range(3):
        assert next(t.notebook.advice()).line == "/pc new"
        t("/pc new")
    assert "/pc new" not in [one.line for one in t.notebook.suggestions()]
