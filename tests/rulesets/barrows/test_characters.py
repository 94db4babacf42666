import pytest


def made(start, options):
    t = start(empty=True)
    t(f"/pc new Ash --no-gear {options}")
    return t


@pytest.mark.parametrize(("cls", "hp"), [("fighter", 3), ("mage", 1), ("thief", 1)])
def test_only_the_fighter_starts_with_at_least_three_hit_points(start, cls, hp):
    sheet = made(start, f"--class {cls} --dice 1,2,3,4").sheet()
    assert (sheet["max_hp"], sheet["coins"], sheet["xp"], sheet["ac"]) == (hp, 90, 0, 10)


LEVELS = range(1, 10)
FIGHTERS_SAVES = [14, 13, 12, 11, 10, 9, 8, 7, 6]
HALF_DICE = [1, 1, 2, 2, 3, 3, 4, 4, 5]


@pytest.mark.parametrize(
    ("cls", "second_level", "hit_dice", "saves"),
    [
        ("fighter", 2000, LEVELS, FIGHTERS_SAVES),
        ("mage", 2500, HALF_DICE, [15, 14, 13, 12, 11, 10, 9, 8, 7]),
        ("thief", 1250, HALF_DICE, FIGHTERS_SAVES),
    ],
)
def test_the_class_tables(start, cls, second_level, hit_dice, saves):
    """The XP doubles with each level after the second."""
    t = made(start, f"--class {cls}")
    for level, hd, save in zip(LEVELS, hit_dice, saves, strict=True):
        if level > 1:
            t(f"/set Ash xp {second_level * 2 ** (level - 2) - 2}")
            assert t("/xp Ash 1").rolls == []
            assert t("/xp Ash 1").rolls[0].dice == f"{hd}d6"
        assert (t.sheet()["level"], t.sheet()["to_hit"]) == (level, hd)
        assert [t(f"/save --dice {face}").outcome for face in (save - 1, save)] == ["failure", "success"]


@pytest.mark.parametrize(("level", "needs"), list(zip(LEVELS, [5, 4, 4, 4, 3, 3, 3, 2, 2], strict=True)))
def test_thievery_by_level_for_every_feat(start, level, needs):
    t = made(start, f"--class thief --level {level}")
    for feat in ("listen", "pick", "disarm", "sneak", "steal"):
        assert [t(f"/{feat} --dice {face}").outcome for face in (needs - 1, needs)] == ["failure", "success"]


def test_others_listen_on_five_sneak_on_six_and_leave_locks_alone(start):
    t = made(start, "--class fighter")
    tries = ["/listen --dice 4", "/listen --dice 5", "/sneak --dice 5", "/sneak --dice 6"]
    assert [t(line).outcome for line in tries] == ["failure", "success"] * 2
    assert all("Only a thief" in t.refused(line) for line in ("/pick", "/disarm"))


def test_a_save_takes_an_edge(start):
    t = made(start, "--class fighter")
    assert [t(f"/save --{edge} --dice 13,14").outcome for edge in ("adv", "dis")] == ["success", "failure"]


def test_a_check_needs_five_and_takes_an_edge(start):
    t = made(start, "--class fighter")
    lines = [
        "--dice 4",
        "--dice 5",
        "--mod 1 --dice 4",
        "--adv --dice 1,5",
        "--dis --dice 6,4",
        "--adv --dis --dice 5",
    ]
    assert [t(f"/check {line}").outcome == "success" for line in lines] == [
        False,
        True,
        True,
        True,
        False,
        True,
    ]


def test_a_thief_uses_thievery_for_feats_alone(start):
    t = made(start, "--class thief --level 5")
    assert [t(f"/check {what} --dice 3").outcome for what in ("pick pockets", "swim")] == [
        "success",
        "failure",
    ]


def test_mail_hinders_a_thief_who_still_listens_as_well_as_anyone(start):
    t = made(start, "--class thief --coins 250")
    t("/buy mail")
    assert [t(f"/check {what} --dice 5").outcome for what in ("sneak", "listen")] == ["failure", "success"]


@pytest.mark.parametrize(("dice", "max_hp"), [("6,5", 11), ("3,3", 7), ("1,1", 7)])
def test_a_new_level_gives_all_hit_dice_or_one_more_point(start, dice, max_hp):
    t = made(start, "--class fighter --hp 6")
    t("/xp Ash 1999")
    assert t.sheet()["level"] == 1
    t(f"/xp Ash 1 --dice {dice}")
    assert (t.sheet()["level"], t.sheet()["max_hp"]) == (2, max_hp)


def test_level_nine_is_the_top_and_brings_a_title(start):
    t = made(start, "--class thief --level 8")
    assert "Master Thief" in t("/xp Ash 900000").text
    assert t.sheet()["level"] == 9
    assert "highest" in t.refused("/milestone One more")


@pytest.mark.parametrize(("face", "status"), [(13, "dead"), (14, "wounded")])
def test_the_save_at_no_hit_points(start, face, status):
    t = made(start, "--class fighter --hp 4")
    assert t("/hurt Ash 3").rolls == []
    t(f"/hurt Ash 5 --dice {face}")
    assert (t.sheet("Ash")["hp"], t.sheet("Ash")["status"]) == (0, status)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("--class cleric", "fighter, mage or thief"),
        ("--level 10", "1 to 9"),
        ("--stats 9,9,9", "no ability scores"),
    ],
)
def test_an_impossible_character_is_refused(start, options, reason):
    assert reason in start(empty=True).refused(f"/pc new Ash {options}")


def test_the_guided_walk(start):
    t = start(empty=True)
    t("/pc guided")
    t("/choose mage")
    name = t("/choose 1").data["choice"][0]
    t("/choose 1")
    assert (t.sheet()["name"], t.sheet()["class"]) == (name, "mage")


def test_the_ready_party_has_one_of_each_class(start):
    assert [m["class"] for m in start()("/party").data["members"]] == ["fighter", "thief", "mage"]


@pytest.mark.parametrize(
    ("line", "outcome"),
    [
        ("/check Old Tam hides behind the arras --dice 3", "success"),
        ("/check old tam picks the lock --dice 3", "success"),
        ("/check Old Tam picks apples --dice 3", "failure"),
        ("/check hide --dice 3", "failure"),
        ("/save Old Tam vs poison --dice 10", "success"),
        ("/save poison --dice 10", "failure"),
    ],
)
def test_a_roll_may_begin_with_whose_it_is(start, line, outcome):
    t = start(empty=True)
    t("/pc new Brand --class fighter")
    t("/pc new Old Tam --class thief --level 5 --no-gear")
    assert t(line).outcome == outcome
