"""Checks, skills and saves. Chances are found by putting every face through the engine."""

from collections import Counter
from itertools import product

import pytest

from solo.referee.gear.light import lighting


def outcome(t, line, *faces):
    return t(f"{line} --dice {','.join(map(str, faces))}").outcome


def successes(t, line):
    return sum(outcome(t, line, face) == "success" for face in range(1, 21))


def total(t, line):
    return t(f"{line} --dice 10").rolls[0].total - 10


@pytest.mark.parametrize(
    ("word", "dc", "percent"),
    [
        ("very easy", 8, 65),
        ("easy", 11, 50),
        ("medium", 14, 35),
        ("challenging", 18, 15),
        ("hard", 20, 5),
        ("very-hard", 25, 0),
        ("nearly impossible", 30, 0),
        ("epic", 35, 0),
        ("the stuff of legend", 40, 0),
    ],
)
def test_the_difficulty_table(make, word, dc, percent):
    t, line = make("fighter"), f"/check strength --dc {word}"
    assert 5 * successes(t, line) == percent
    assert t(f"/preview {line}").data["chance"] == pytest.approx(percent / 100)
    assert [outcome(t, f"{line} --mod {dc - 10}", face) for face in (9, 10)] == ["failure", "success"]


@pytest.mark.parametrize(
    ("chance", "dc"), [("1-in-6", 18), ("2 in 6", 14), ("3-in-6", 11), ("4-in-6", 8), ("15%", 18)]
)
def test_a_chance_from_another_game_becomes_a_dc(make, chance, dc):
    assert f"DC {dc})" in make("fighter")(f"/check wis --dc {chance} --dice 5").text


def test_a_bare_check_is_hard_unless_a_house_rule_says_otherwise(make):
    t = make("fighter")
    assert successes(t, "/check") == 1
    t("/rule difficulty medium")
    assert successes(t, "/check con") == 7


def test_a_natural_1_fails_and_a_second_failure_is_a_mishap(make):
    t = make("fighter")
    again = Counter(outcome(t, "/check dex --dc easy", 1, face) for face in range(1, 21))
    assert again == {"failure": 10, "mishap": 10}
    assert [outcome(t, "/check dex --dc 8 --mod 30", 1, face) for face in (1, 2)] == ["mishap", "failure"]


def test_a_natural_20_is_special_only_where_it_is_enough(make):
    t = make("fighter")
    assert t("/check cha --dice 20").data["special"]
    assert outcome(t, "/check cha --dc 21", 20) == "failure"


@pytest.mark.parametrize(("edge", "ways"), [("--adv", 400 - 13 * 13), ("--dis", 7 * 7)])
def test_advantage_keeps_the_better_of_two_dice(make, edge, ways):
    t, line = make("fighter"), f"/check str --dc 14 {edge}"
    assert sum(outcome(t, line, *faces) == "success" for faces in product(range(1, 21), repeat=2)) == ways
    assert t(f"/preview {line}").data["chance"] == pytest.approx(ways / 400)


def test_advantage_can_be_a_flat_four(make):
    t = make("fighter")
    t("/rule advantage flat")
    assert [total(t, f"/check str {edge}") for edge in ("--adv", "--dis", "--adv --dis")] == [4, -4, 0]


def test_rolling_under_is_a_house_rule(make):
    t = make("expert", strength=13, dexterity=12, constitution=13)
    t("/rule roll-under on")
    assert [successes(t, f"/check {what}") for what in ("con", "con --dc easy", "stealth")] == [13, 16, 13]
    assert [outcome(t, "/check con", *faces) for faces in ([1], [20, 14], [20, 13])] == [
        "success",
        "mishap",
        "failure",
    ]
    assert outcome(t, "/check con --adv", 19, 2) == "success"


@pytest.mark.parametrize(("score", "percent"), [(8, 10), (10, 10), (11, 15), (12, 20)])
def test_a_new_experts_chance(make, score, percent):
    assert 5 * successes(make("expert", dexterity=score), "/check pick pockets") == percent


def test_each_skill_rests_on_its_ability_and_untrained_is_an_ability_check(make):
    scores = {"strength": 11, "intelligence": 13, "wisdom": 16, "dexterity": 18}
    t = make("expert", "dwarf", 3, **scores)
    make("fighter", "dwarf", 3, name="Bo", **scores)
    skills = ("athletics", "decipher", "find", "hear", "locks & traps", "pick pockets", "stealth")
    assert [total(t, f"/check {skill}") for skill in skills] == [4, 6, 6, 9, 11, 11, 11]
    assert [total(t, f"/check {skill} --as Bo") for skill in skills] == [0, 1, 1, 2, 3, 3, 3]


def test_plain_words_choose_the_skill(make):
    t = make("expert")
    assert "Athletics (swimming the moat)" in t("/check swimming the moat").text
    assert "Locks and Traps" in t("/check pick the lock").text
    assert "Pick Pockets" in t("/check pick his pocket").text
    assert "Did you mean strength" in t.refused("/check strenght")
    assert "very easy" in t.refused("/check str --dc tricky")


@pytest.mark.parametrize(
    ("ancestry", "what", "bonus"),
    [
        ("dwarf", "find a moving wall", 4),
        ("dwarf", "find traps", 4),
        ("dwarf", "find the lost ring", 0),
        ("elf", "find hidden doors", 4),
        ("elf", "find traps", 0),
        ("elf", "hear", 4),
        ("halfling", "stealth", 4),
        ("halfling", "hear", 0),
    ],
)
def test_knacks_of_ancestry(make, ancestry, what, bonus):
    assert total(make("fighter", ancestry), f"/check {what}") == bonus


def test_a_human_chooses_one_skill(make):
    assert total(make("mage", level=2, dexterity=14, more="--skills stealth"), "/check stealth") == 6


@pytest.mark.parametrize(("cls", "bonus"), [("cleric", 2), ("expert", 2), ("fighter", 3), ("mage", 1)])
def test_saves_are_level_and_class_and_ancestry_but_no_ability(make, cls, bonus):
    for ancestry, born in {"human": 0, "elf": 0, "dwarf": 2, "halfling": 2}.items():
        t = make(cls, ancestry, 5, name=ancestry, wisdom=18, constitution=18, dexterity=18)
        assert total(t, f"/save poison --as {ancestry}") == 5 + bonus + born
    assert successes(t, "/save") == 1 + 5 + bonus


def test_naturals_decide_saves_only_by_house_rule(make):
    t = make("fighter", level=20)
    assert (outcome(t, "/save", 1), outcome(t, "/save --dc 50", 20)) == ("success", "failure")
    t("/rule naturals on")
    assert (outcome(t, "/save", 1, 5), outcome(t, "/save --dc 50", 20)) == ("failure", "success")


@pytest.mark.parametrize("task", ["force", "listen", "search", "pick", "sneak"])
def test_dungeon_tasks_are_dc_14_for_everyone(make, task):
    t = make("fighter", "human", 1, "thieves' tools")
    assert [outcome(t, f"/{task}", face) for face in (13, 14)] == ["failure", "success"]


def test_a_mishap_breaks_the_picks_and_a_second_set_serves(make):
    t = make("expert", "human", 1, "thieves' tools")
    assert outcome(t, "/pick", 1, 20) == "failure"
    assert "another set" in t("/pick --dice 1,2").text
    assert "only set" in t("/pick --dice 1,2").text
    assert "thieves' tools" in t.refused("/pick")


@pytest.mark.parametrize(("charisma", "bonus"), [(3, -2), (8, -1), (13, 1), (18, 2)])
def test_charisma_moves_a_reaction_by_at_most_two(make, charisma, bonus):
    assert make("fighter", charisma=charisma)("/react --dice 3,4").rolls[0].total == 7 + bonus


@pytest.mark.parametrize(("ancestry", "sees"), [("dwarf", 1), ("elf", 1), ("halfling", 0), ("human", 0)])
def test_darkvision_is_light_for_its_owner(make, ancestry, sees):
    t = make("fighter", ancestry)
    t("/delve")
    assert (lighting(t.game) != "none") == sees


def test_persuasion_adds_one_to_a_reaction(make):
    t = make("fighter", more="--skills persuasion", charisma=18)
    assert t("/react --dice 3,4").rolls[0].total == 7 + 2 + 1


@pytest.mark.parametrize(("skill", "least"), [("survival", 4), ("lore", 6)])
def test_survival_forages_at_three_in_six(make, skill, least):
    t = make("fighter", more=f"--skills {skill}")
    assert outcome(t, "/forage", least - 1) == "failure"
    t("/undo")
    assert outcome(t, "/forage", least) == "success"


def test_a_check_may_begin_with_whose_it_is(make):
    make("mage", name="Bran")
    t = make("fighter", strength=18)
    assert [total(t, line) for line in ("/check Ash climbs the wall", "/check climb the wall")] == [3, 0]
