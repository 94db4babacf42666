import pytest

ORDER = ("strength", "intelligence", "wisdom", "dexterity", "constitution", "charisma")


@pytest.fixture
def t(start):
    return start("minimal", empty=True)


@pytest.fixture
def make(t):
    """Enters a character whose scores are 10 but for those given, with only the gear named."""

    def enter(cls, ancestry="human", level=1, *gear, name="Ash", more="", **scores):
        stats = ",".join(str(scores.get(ability, 10)) for ability in ORDER)
        plain = "--favours language" if ancestry == "human" and "--favours" not in more else ""
        t(
            f"/pc new {name} --class {cls} --ancestry {ancestry} --level {level} --stats {stats} "
            f"--hp 30 --coins 500 --no-gear {plain} {more}"
        )
        for item in gear:
            t(f"/buy {item} --as {name}")
        return t

    return enter


@pytest.fixture
def dummies(t):
    """Starts a fight with foes who stand within reach, never strike and never run."""

    def begin(count=1, hp=99, more=""):
        return t(f"/fight {count} dummy --hd 1 --ac 15 --hp {hp} --attacks 0 --morale 12 --engaged {more}")

    return begin
