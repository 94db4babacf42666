"""Sheets and the party, as shown by commands, panels and exports."""

from dataclasses import dataclass, field
from functools import partial
from typing import Annotated, Any

from solo.core.blocks import Block, Listing, Stats, Text
from solo.core.declare import command, on, phases
from solo.core.intent import Intent
from solo.core.state import to_stored
from solo.core.views import Panels, Recapping, Status, Suggesting
from solo.referee.game import HERO, Game
from solo.referee.model.campaign import Calendar
from solo.referee.model.members import Member, Party
from solo.referee.party.advancement import next_level
from solo.referee.party.arguments import Anyone
from solo.referee.party.harm import health, meter
from solo.referee.party.hero import defiance_die
from solo.referee.party.identity import goal_of
from solo.referee.party.joining import MAX_PARTY
from solo.referee.party.purse import pooled
from solo.referee.world.renown import is_notorious, renown_of, repute_in_words
from solo.story.characters import GameCharacter, ListingCharacters, added_fields, own_characters, own_lead
from solo.story.sheet_commands import or_own_sheet, own_party_lines, own_sheet_data, show_own_sheet
from solo.story.sheets import Sheet
from solo.words import capital, counted, listed


@phases("spells", "pack", "holdings")
@dataclass
class Describing:
    """Asks for the rest of a member's sheet, such as their pack and their spells."""

    member: Member
    blocks: list[Block] = field(default_factory=list)
    data: dict[str, Any] = field(default_factory=dict)


def sheet_blocks(game: Game, member: Member) -> list[Block]:
    needed = next_level(game, member)
    xp = f"{member.xp:,}/{needed:,}" if needed else f"{member.xp:,}"
    blocks: list[Block] = [meter(member)]
    if about := member.epitaph or member.look:
        blocks.append(Text(capital(about.rstrip(".")) + ".", "detail"))
    if member.background:
        blocks.append(Text(capital(member.background.rstrip(".")) + ".", "detail"))
    if (goal := goal_of(game, member)) and goal.active:
        blocks.append(Text(f"Goal: {goal.name}", "detail"))
    if member is game.hero:
        blocks.append(Text(f"A lone hero. Defiance die: d{defiance_die(game)}.", "note"))
    blocks += [Stats([("XP", xp), ("Coins", f"{member.coins:,}")]), *game.rules.describe(game, member)]
    blocks += game.emit(Describing(member)).blocks
    if added := added_fields(game, member.id):
        blocks += added.blocks()
    return [*blocks, Listing(member.milestones, "Milestones")] if member.milestones else blocks


def sheet_data(game: Game, member: Member) -> dict[str, Any]:
    shared: tuple[str, ...] = (
        "name",
        "calling",
        "level",
        "xp",
        "hp",
        "max_hp",
        "coins",
        "status",
        "retired",
        "milestones",
    )
    shared += ("pronouns", "background")
    effects = {"effects": [effect.name for effect in member.effects]}
    own = game.rules.figures(game, member) | game.emit(Describing(member)).data
    added = added_fields(game, member.id)
    own["fields"] = to_stored(added.fields) if added else {}
    return {key: getattr(member, key) for key in shared} | effects | own


@on(ListingCharacters)
def list_game_characters(game: Game, listing: ListingCharacters) -> None:
    lead = game.lead if game.party else None
    for member in sorted(game.party, key=lambda member: member is not lead):
        listing.found.append(GameCharacter(member.id, member.name, partial(sheet_data, game, member)))


AnySheet = Annotated[Member | Sheet, or_own_sheet(Anyone)]


@command("sheet", "Party", use="view")
def sheet(game: Game, name: AnySheet | None = None, *, as_: AnySheet | None = None) -> None:
    """Show a character's sheet: the lead's, unless you name another."""
    everyone = [] if game.party else game.all(Member)
    member = name or as_ or own_lead(game) or (everyone[-1] if everyone else game.lead)
    if isinstance(member, Sheet):
        show_own_sheet(game, member)
        return
    game.show(*sheet_blocks(game, member))
    game.data = sheet_data(game, member)


@command("party", "Party", use="view")
def party(game: Game) -> None:
    """Show everyone's health, and who has fallen."""
    members = [member for member in game.all(Member) if not member.retired]
    own = own_characters(game)
    game.data = {"members": [sheet_data(game, m) for m in members] + [own_sheet_data(sheet) for sheet in own]}
    game.show(*(meter(member) for member in members if member.status != "dead"), *own_party_lines(game))
    if fallen := [member.name for member in members if member.status == "dead"]:
        game.say(f"Fallen: {listed(fallen)}.", role="detail")
    if game.party:
        coins = counted(pooled(game), "coin")
        game.note(game.fill("<<{lead} leads. |>>{coins} in all.", lead=game.lead.name, coins=coins))
        if renown_of(game).rank or is_notorious(game):
            game.note(f"{capital(repute_in_words(game))}: see /renown.")
    elif not own:
        game.note("There is no one to play. Roll someone with /pc new, or make a sheet with /pc add.")


@on(Panels, "party")
def draw_the_party(game: Game, panels: Panels) -> None:
    if game.party:
        panels.add("party", *map(meter, game.party), Text(counted(pooled(game), "coin"), "note"))
        panels.add("sheet", *sheet_blocks(game, game.lead))


@on(Status, "party")
def list_the_party(game: Game, status: Status) -> None:
    for member in game.party:
        state = "" if member.status == "ok" else f" {member.status}"
        status.parts.append(f"{member.name} {member.hp}/{member.max_hp}{state}")


@on(Recapping, "party")
def recall_the_party(game: Game, recap: Recapping) -> None:
    if game.party:
        recap.sentences.append(game.phrase("party.whereabouts", who=game.party, place=game.where.name))
    for member in game.party:
        if member.status != "ok" or member.hp < member.max_hp:
            state = "hurt" if member.status == "ok" else member.status
            told = game.phrase("party.condition", name=member, state=state, health=health(member))
            recap.sentences.append(told)


def _thinned(game: Game, gaps: int) -> bool:
    """Fewer than three, and either fewer than there once were or yet to set out."""
    if (hero := game.hero) and not game.has(hero, "helpless"):
        return False
    left = len(game.party) - gaps
    ever = list(game.column(Member, "retired", False).values()).count(False)
    fresh = game.calendar.seconds == Calendar().seconds and all(one.hp == one.max_hp for one in game.party)
    return left < 3 and (left < ever or fresh)


@on(Suggesting, "recruits")
def suggest_a_character(game: Game, suggesting: Suggesting) -> None:
    # Someone turned to stone, with no money for the temple, leaves a gap too.
    statues = [member for member in game.party if game.has(member, "helpless")]
    gaps = len(statues) if statues and game.refusal(Intent("cure")) else 0
    if not game.party or (game.in_town and _thinned(game, gaps) and not game.present.threat):
        if game.the(Party).vacancies:
            suggesting.add("/pc heir", "someone takes the place of the dead")
        if HERO.on(game) and not game.party:
            suggesting.add("/pc hero", "a new hero")
        elif len(game.party) < MAX_PARTY:
            suggesting.add(
                "/pc new", "roll another: three make a party" if game.party else "roll a character"
            )
            if not game.column(Member, "name"):
                suggesting.add("/pc guided", "choose one step by step")
                suggesting.add("/pc hero", "one who can go alone")
        else:
            suggesting.add(f"/pc retire {statues[-1].name}", "make room for someone who can walk")
