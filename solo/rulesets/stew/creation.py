"""Making a character in one line."""

import re
from dataclasses import dataclass, field
from typing import Annotated

from solo.core.arguments import Amount, Count, text
from solo.core.declare import command
from solo.core.state import copied
from solo.errors import Refusal
from solo.referee.api import Game, Member, bundled, enrol, free_name, welcome
from solo.rulesets.stew import gear, templates
from solo.rulesets.stew.abilities import DATA, Archetype, Tradition
from solo.rulesets.stew.content import archetypes, careers, traditions
from solo.rulesets.stew.sheet import TOP_STAT, Class, StewSheet, natural_hp, sheet_of
from solo.rulesets.stew.views import ArchetypeName, TraditionName
from solo.rulesets.stew.vocabulary import STATS, Stat
from solo.story.house_rules import house_rule
from solo.words import a, capital, find, folded, listed

CAREERS = house_rule(
    __name__,
    "careers",
    ("on", "off"),
    "Whether a new character may have a failed career for their free item.",
)
LEAST_STAT = 3
FRAIL = 8  # ours: below this Gumption, a new fighter's first +2 goes there
_NICKNAMES = {"paladin": "brave/holy", "both": "fighter/mage", "multiclass": "fighter/mage"}


@dataclass
class StewDesign:
    """What the player has settled. The rest is rolled."""

    name: str = ""
    classes: list[Class] = field(default_factory=list)
    archetype: Archetype | None = None
    tradition: Tradition | None = None
    level: int = 1
    stats: list[int] | None = None
    hp: int | None = None
    coins: int | None = None
    gear: bool = True
    item: str = ""
    improve: str = ""
    career: str = ""

    def add(self, path: Archetype | Tradition) -> None:
        had = self.archetype if isinstance(path, Archetype) else self.tradition
        if had and had.name != path.name:
            sort = "archetype" if isinstance(path, Archetype) else "tradition"
            raise Refusal(f"A character has one {sort}, for good. Choose {had.name} or {path.name}.")
        if isinstance(path, Archetype):
            self.archetype = copied(path)
        else:
            self.tradition = copied(path)
        self.classes.append("fighter" if isinstance(path, Archetype) else "mage")


def read_class(game: Game, typed: str) -> StewDesign:
    """ "mage", "fighter/mage", "brave", "Brave Fighter + Holy Mage", "paladin"."""
    design, known = StewDesign(), templates.paths(game)
    advice = f"Choose fighter, mage, fighter/mage or paladin; or a talent: {listed(known, 'or')}."
    whole = folded(typed)
    parts = [whole] if whole in known else re.split(r"\s*[/+,&]\s*| and ", _NICKNAMES.get(whole, whole))
    for part in parts:
        bare = re.sub(r" (fighter|mage)$", "", part)
        for word in [bare] if bare in known else part.replace("-", " ").split() or [typed]:
            found = find(word, ["fighter", "mage", *known], "class", f"{advice} {templates.problems(game)}")
            if found in known:
                design.add(known[found])
            else:
                design.classes.append("fighter" if found == "fighter" else "mage")
    return design


def read_stats(typed: str) -> list[int]:
    words = re.split(r"[\s,;/]+", typed.strip(" ,"))
    if len(words) != len(STATS) or not all(word.isdecimal() and len(word) < 5 for word in words):
        raise Refusal(f"--stats takes five scores: {listed(map(capital, STATS))}. Type it like 12,9,14,10,8.")
    for stat, word in zip(STATS, words, strict=True):
        if not LEAST_STAT <= int(word) <= TOP_STAT:
            raise Refusal(f"{capital(stat)} can't be {word}. Give each stat from {LEAST_STAT} to {TOP_STAT}.")
    return [int(word) for word in words]


def roll_stats(game: Game) -> tuple[list[int], str]:
    rolls = [game.roll("3d6") for _ in STATS]
    return [roll.total for roll in rolls], "; ".join(roll.shown for roll in rolls)


def _fill_in(game: Game, design: StewDesign) -> None:
    """A class that the party lacks, and a path that no one in it has."""
    sheets = [sheet_of(game, member) for member in game.party]
    if not design.classes:
        design.classes = ["mage" if sheets and not any(sheet.mage for sheet in sheets) else "fighter"]
    had = {path.name for sheet in sheets for path in (sheet.archetype, sheet.tradition) if path}
    if "fighter" in design.classes and not design.archetype:
        known = archetypes(game).all()
        design.add(game.pick([path for path in known if path.name not in had] or known))
    if "mage" in design.classes and not design.tradition:
        schools = traditions(game).all()
        design.add(game.pick([path for path in schools if path.name not in had] or schools))


def _check_the_gift(game: Game, design: StewDesign) -> None:
    gifts = [option for option in ("item", "improve", "career") if getattr(design, option)]
    if len(gifts) > 1:
        raise Refusal(
            "A character starts with a free item, an improved one or a failed career. Give only one."
        )
    if not design.gear and gifts and not design.career:
        raise Refusal(f"--no-gear leaves nothing for --{gifts[0]}. Leave one of them out.")
    if design.career and not CAREERS.on(game):
        raise Refusal("Failed careers are switched off. Type /rule careers on, or leave out --career.")


def create(game: Game, design: StewDesign) -> Member:
    _check_the_gift(game, design)
    _fill_in(game, design)
    sheet = StewSheet(stats={}, archetype=design.archetype, tradition=design.tradition)
    if folded(design.career) in ("random", "any", "roll", "yes"):
        sheet.career = copied(game.pick(careers(game).all()))
    elif design.career:
        sheet.career = careers(game).take(design.career, "See them with /careers, or type --career random.")
    member = enrol(game, free_name(game, design.name), sheet.calling, design.level)
    scores, aside = (design.stats, "") if design.stats else roll_stats(game)
    sheet.stats = dict(zip(STATS, scores, strict=True))
    game.put(sheet, member.key)
    raised: list[Stat] = []
    for _ in range(design.level + 1):
        sheet.raises = "gumption" if sheet.stats["gumption"] < FRAIL and not sheet.fighter else None
        gains = templates.take_template(game, member, templates.usual_class(sheet), raising=not design.stats)
        raised += [gains["stat"]] if "stat" in gains else []
    sheet.raises = None
    member.hp = member.max_hp = design.hp or natural_hp(sheet.stats["gumption"], design.level)
    if design.coins is None:
        purse = game.roll("3d6")
        member.coins = purse.total
    if design.gear:
        gear.outfit(game, member, design.item, design.improve)
    welcome(game, member, purse.shown if design.coins is None else "", gear=design.gear, coins=design.coins)
    _introduce(game, member, "; ".join(filter(None, [aside, *(f"+2 {capital(stat)}" for stat in raised)])))
    return member


def _introduce(game: Game, member: Member, aside: str) -> None:
    sheet = sheet_of(game, member)
    game.say(", ".join(f"{capital(stat)} {n}" for stat, n in sheet.stats.items()) + ".", aside, role="detail")
    facts = [f"{member.name} failed as {a(sheet.career.name)}."] if sheet.career else []
    facts += [f"{member.name} knows {listed(charm.name for charm in sheet.spells)}."] if sheet.spells else []
    facts += [gear.inventory(member)] if member.pack else []
    if facts:
        game.say(" ".join(facts), role="detail")


def ready_party(game: Game) -> None:
    for row in game.pick(bundled(DATA / "parties.toml")["party"])["members"]:
        design = read_class(game, row["class"])
        design.stats, design.item, design.improve = row["stats"], row.get("item", ""), row.get("improve", "")
        create(game, design)


def _classes(game: Game) -> list[tuple[str, str]]:
    plain = [("fighter", "any archetype"), ("mage", "any tradition"), ("fighter/mage", "template A in both")]
    named = [(name, path.about) for name, path in templates.paths(game).items()]
    return [*plain, ("paladin", "Brave and Holy"), *named]


ClassName = Annotated[str, text("CLASS", _classes)]
CareerName = Annotated[str, text("NAME", lambda game: [(c, "") for c in ("random", *careers(game).entries)])]


@command("pc new", "Party")
def pc_new(
    game: Game,
    name: str = "",
    *,
    class_: ClassName = "",
    archetype: ArchetypeName = "",
    tradition: TraditionName = "",
    level: int = 1,
    hp: Count | None = None,
    coins: Amount | None = None,
    stats: str = "",
    no_gear: bool = False,
    item: str = "",
    improve: str = "",
    career: CareerName = "",
    ancestry: str = "",
) -> None:
    """Add a fighter, a mage or one who is both, rolling whatever you don't give.

    --class also takes an archetype, a tradition, one of each, or paladin. --stats are final scores: Might,
    Finesse, Gumption, Wits, Moxie. Give one of --item (free), --improve (part of the kit) or --career.
    /pc guided asks one thing at a time instead.
    /pc new Odo --class paladin --improve armour
    /pc new Wren --class ember --career random
    /pc new Old Tam --class fighter --level 3 --stats 16,12,14,9,7 --no-gear
    """
    if ancestry:
        raise Refusal(
            "This game has no ancestries. Leave out --ancestry, and describe them with /set NAME look."
        )
    design = read_class(game, class_) if class_ else StewDesign()
    for typed, cls, shelf in (
        (archetype, "fighter", archetypes(game)),
        (tradition, "mage", traditions(game)),
    ):
        if typed and class_ and cls not in design.classes:
            raise Refusal(
                f"Only a {cls} has {a(shelf.what)}. Leave out --{shelf.what}, or type --class fighter/mage."
            )
        if typed:
            design.add(shelf.take(typed, f"Choose {listed(shelf.entries, 'or')}."))
    design.name, design.level, design.hp, design.coins, design.gear = name, level, hp, coins, not no_gear
    design.stats = read_stats(stats) if stats else None
    design.item, design.improve, design.career = item, improve, career
    create(game, design)
