"""Milestones, templates, bonus templates and XP."""


def test_a_level_is_a_template_and_a_quarter_of_gumption(make):
    t = make("dashing", hp=7, gumption=14, might=12)
    t("/milestone Touch a fate boulder")
    sheet = t.sheet()
    assert (sheet["level"], sheet["templates"], sheet["max_hp"]) == (2, {"fighter": "ABC"}, 10)
    assert sheet["stats"]["finesse"] == 12
    assert not t.game.choice.blocking
    t("/milestone Stand first on a summit")
    assert (t.sheet()["templates"], t.sheet()["max_hp"]) == ({"fighter": "ABCD"}, 13)


def test_each_mage_template_is_a_die_and_a_spell(make):
    t = make("ember", hp=1, gumption=3)
    for dice, deed in ((3, "One"), (4, "Two")):
        t(f"/milestone {deed} thing")
        assert (t.sheet()["max_magic_dice"], len(t.sheet()["spells"])) == (dice, dice)
    assert t.sheet()["max_hp"] == 3


def test_a_stat_stops_at_18(make):
    t = make("brave", might=17)
    t("/set Ash raise might")
    t("/milestone Lifted a cow")
    assert t.sheet()["stats"]["might"] == 18


def test_the_template_can_be_changed_for_the_other_class(make):
    t = make("brave")
    t("/milestone Read a book")
    t("/choose 2")
    t("/choose 2")
    sheet = t.sheet()
    assert (sheet["templates"], sheet["tradition"]) == ({"fighter": "AB", "mage": "A"}, "Ember")
    assert set(sheet["stats"].values()) == {10}


def test_a_path_cannot_be_changed(make):
    assert "can't be changed" in make("brave").refused("/set Ash next sly")


def test_a_milestone_serves_each_character_once(make):
    t = make("brave")
    make("ember", name="Bo")
    t("/milestone Clear a dungeon floor")
    assert [t.sheet(name)["level"] for name in ("Ash", "Bo")] == [2, 1]
    assert "already" in t.refused("/milestone Clear a dungeon floor --as Ash")


def test_past_level_3_a_milestone_is_two_bonus_templates(make):
    t = make("brave", level=3)
    t("/rule bonus-templates off")
    had = len(t.sheet()["abilities"])
    t("/milestone Kept going")
    assert (t.sheet()["level"], len(t.sheet()["abilities"])) == (3, had + 2)


def test_two_bonus_templates_can_replace_a_level(make):
    t = make("brave")
    t("/rule bonus-templates off")
    assert "/rule bonus-templates on" in t.refused("/set Ash next bonus")
    t("/rule bonus-templates on")
    t("/set Ash next brawler, pack mule")
    t("/milestone Kept going")
    assert (t.sheet()["level"], set(t.sheet()["abilities"][-2:])) == (1, {"Brawler", "Pack Mule"})


def test_ten_xp_are_a_milestone_and_the_excess_can_be_donated(make):
    t = make("brave")
    make("ember", name="Bo")
    t("/xp Ash 8")
    t("/xp for swearing an oath")
    assert (t.sheet()["xp"], t.sheet()["level"]) == (9, 1)
    t.refused("/xp donate Bo")
    t("/xp Ash 4")
    t("/xp donate Bo")
    assert (t.sheet()["xp"], t.sheet()["level"], t.sheet("Bo")["xp"]) == (10, 2, 3)


def test_monsters_and_carousing_give_no_xp(plain, dummies):
    t = plain("sword")
    dummies(hp=1)
    t("/attack --dice 20")
    t("/carouse 100")
    assert t.sheet()["xp"] == 0
    assert "XP" not in t("/monster ogre").text
