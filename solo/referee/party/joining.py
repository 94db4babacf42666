"""Characters joining and leaving the party: the part of creation that every game shares."""

from typing import Annotated

from solo.core.declare import command
from solo.errors import Refusal
from solo.referee.events import Joined
from solo.referee.game import Game
from solo.referee.model.members import Member, Party
from solo.referee.party.arguments import Living
from solo.referee.party.harm import health
from solo.story.characters import own_lead
from solo.story.pronouns import pronouns_for
from solo.story.sheet_commands import choose_own_lead, or_own_sheet, retire_own
from solo.story.sheets import Sheet
from solo.words import a, counted, folded, printable

MAX_PARTY = 12
MAX_NAME = 40

AnySheet = Annotated[Member | Sheet, or_own_sheet(Living)]


def free_name(game: Game, name: str = "", table: str = "Human names") -> str:
    """The name if it can be used; with none given, one from the table that no one else has."""
    taken = set(map(folded, game.column(Member, "name").values()))
    taken |= {folded(sheet.name) for sheet in game.all(Sheet) if not sheet.member}
    if not name:
        initials = {member.name[0] for member in game.party}
        names = [
            row for row in game.library.rows(table) if folded(row) not in taken and row[0] not in initials
        ]
        return game.pick(names) if names else f"{game.flavour(table)} {len(taken) + 1}"
    if not folded(printable(name)) or len(name) > MAX_NAME or len(name.split()) > 8 or "\n" in name:
        raise Refusal(f"A name is one line of at most {MAX_NAME} letters and 8 words. Type a shorter one.")
    if folded(name) in taken:
        raise Refusal(
            f'There is already a character called {name}. Choose another, such as "{name} the Younger".'
        )
    return name


def need_room(game: Game) -> None:
    """Refuses if the party is full."""
    if len(game.party) >= MAX_PARTY:
        raise Refusal(f"A party holds at most {MAX_PARTY}. Make room with /pc retire NAME.")


def enrol(game: Game, name: str, calling: str, level: int = 1) -> Member:
    """A new member with no hit points or coins yet. Give them a sheet, then `welcome` them."""
    need_room(game)
    if not 1 <= level <= game.rules.top_level:
        raise Refusal(f"Levels in this game run from 1 to {game.rules.top_level}. Give --level one of those.")
    game.foresee(cost="a character joins")  # their class may be the dice's to choose
    member = Member(name=name, hp=0, max_hp=0, calling=calling, level=level, xp=0, coins=0)
    member.pronouns = pronouns_for(name)
    return game.add(member)


def welcome(game: Game, member: Member, aside: str, *, gear: bool, coins: int | None = None) -> None:
    """Equips and introduces them. `coins`, if given, is what they have once the kit is paid for."""
    member.xp = game.rules.threshold(game, member, member.level) or 0
    if not member.look:
        had = {other.look for other in game.party}
        looks = (game.flavour("Character look") for _ in range(5))
        member.look = next((look for look in looks if look not in had), "") or game.flavour("Character look")
    start = len(game.blocks)
    game.emit(Joined(member, gear))
    member.coins = member.coins if coins is None else coins
    kit = game.blocks[start:]
    del game.blocks[start:]
    game.who.append(member.name)
    level = f" of level {member.level}" if member.level > 1 else ""
    calling = a(member.calling.lower()) + level
    others = [other for other in game.party if other is not member]
    joined = others[0] if len(others) == 1 else game.noun()
    look = member.look.rstrip(".")
    game.tell(game.phrase("party.joins", name=member.name, calling=calling, look=look, others=joined))
    game.say(f"{health(member)} and {counted(member.coins, 'coin')}.", aside, role="detail")
    game.show(*kit)


@command("pc retire", "Party")
def retire(game: Game, name: AnySheet) -> None:
    """Retire a character, who keeps their gear and their place in the book."""
    if isinstance(name, Sheet):
        retire_own(game, name)
        return
    game.at_leisure()
    name.retired = True
    game.who.append(name.name)
    moment = "party.left_as_a_statue" if game.has(name, "stone") else "party.retires"
    game.tell(game.phrase(moment, name=name, level=name.level))


@command("lead", "Party")
def lead(game: Game, name: AnySheet | None = None) -> None:
    """Choose who leads, and so acts when --as names no one."""
    if name:
        choose_own_lead(game, name if isinstance(name, Sheet) else None)
    if isinstance(name, Member):
        game.the(Party).lead = name.id
    game.logged = name is not None
    game.note(f"{(name or own_lead(game) or game.lead).name} leads.")
