"""/research: getting a new spell by study, from a teacher, or by asking where one is to be found."""

import re
from typing import Annotated, Literal

from solo.core.arguments import number, text
from solo.core.blocks import Table
from solo.core.choice import Option
from solo.core.declare import command, on
from solo.core.intent import Intent
from solo.core.state import Entity
from solo.core.views import Suggesting
from solo.errors import Refusal
from solo.referee.fortunes import teachers
from solo.referee.fortunes.teachers import Teacher, book_of, fee_for, studies, teachers_of
from solo.referee.fortunes.works import has_work
from solo.referee.game import Game
from solo.referee.magic.contract import Magic
from solo.referee.magic.spells import spells
from solo.referee.model.campaign import DAY, WEEK
from solo.referee.model.members import Member
from solo.referee.model.powers import Spell
from solo.referee.party.arguments import Living
from solo.referee.party.purse import pay, pooled
from solo.referee.rest.resting import rest_in_town
from solo.referee.talk.events import Addressing
from solo.referee.talk.speech import speak
from solo.referee.town.building import seats_in
from solo.referee.world.clock import pass_time
from solo.referee.world.settlements import Town, home_town, need_a_town
from solo.story.cast import Person
from solo.story.threads import Thread
from solo.words import counted, find, folded, matching

MATERIALS = 250  # coins for each level of the spell, and twice that for a new one
NEEDS, PER_FAILURE = 3, 2  # on d6
MOST_OFFERED = 6
LONGEST_NAME = 40

Means = Literal["study", "lesson", "asking"]


class Notes(Entity):
    """What failed research has left, under the researcher's key."""

    KIND = "research-notes"
    failures: dict[str, int] = {}


def _well_equipped(game: Game) -> bool:
    town = home_town(game)
    towers = [seat for seat in seats_in(game, town) if seat.plan.name in ("tower", "hut")]
    return bool(towers) or has_work(game, town, "library") or town.trade == "scholars"


def _terms(game: Game, spell: Spell, times: int = 1) -> tuple[int, int]:
    """The coins and the weeks."""
    weeks = spell.level * times
    return MATERIALS * spell.level * times, -(-weeks // 2) if _well_equipped(game) else weeks


def _study(game: Game, member: Member, spell: Spell, times: int = 1) -> None:
    coins, weeks = _terms(game, spell, times)
    notes = game.maybe(Notes, f"{Notes.KIND}:{member.key}") or Notes()
    needs = max(1, NEEDS - _well_equipped(game) - PER_FAILURE * notes.failures.get(spell.name, 0))
    pay(game, coins, f"Research into {spell.name}", member)
    spent = f"{counted(coins, 'coin')} and {counted(weeks, 'week')}"
    game.foresee(f"{needs}+ on d6", (7 - needs) / 6, spent)
    game.tell(game.phrase("fortunes.studies", name=member, spell=spell.name))
    roll = game.roll("1d6")
    worked = roll.total >= needs
    told = game.phrase(f"fortunes.{'discovers' if worked else 'baffled'}", name=member)
    game.tell(told, f"{roll.shown}, needs {needs}", "good" if worked else "bad")
    game.say(f"It has taken {spent}.", role="detail")
    if worked:
        teachers.gain(game, member, spell)
    else:
        game.put(notes, member.key).failures[spell.name] = notes.failures.get(spell.name, 0) + 1
        game.note("The notes are kept, and the next attempt can't fail.")
    pass_time(game, (weeks - 1) * WEEK * DAY)
    rest_in_town(game, "week", told=True)
    game.outcome = "learned" if worked else "failure"


def _teacher_here(game: Game, spell: Spell) -> Teacher | None:
    return next(
        (one for one in teachers_of(game, spell) if game.in_town and one.town == home_town(game).id), None
    )


def _where_it_is(game: Game, spell: Spell) -> tuple[str, str]:
    """In words, and the line that goes there. Both are empty if no one has asked."""
    for teacher in teachers_of(game, spell)[:1]:
        name, town = game.get(Person, teacher.person).name, game.get(Town, teacher.town).name
        return f"{name} in {town}, {counted(fee_for(game, teacher, spell), 'coin')}", f"/travel {town}"
    site = book_of(game, spell)
    return (f"a book in {site.name}", f"/delve {site.name}") if site else ("", "")


def _no_one_can(game: Game, chosen: Member | None) -> Refusal:
    who = chosen.name if chosen else "anyone here"
    return Refusal(
        f"There is no spell that {who} could add just now. It takes a mage with room to grow: see /spells."
    )


def _list(game: Game, chosen: Member | None) -> None:
    if not (pairs := [pair for pair in studies(game) if chosen in (None, pair[0])]):
        raise _no_one_can(game, chosen)
    game.logged, open_to = False, {spell.name: spell for _, spell in pairs}
    rows = []
    for spell in open_to.values():
        coins, weeks = _terms(game, spell)
        study = f"{coins:,} coins, {counted(weeks, 'week')}"
        rows.append([spell.name, str(spell.level), study, _where_it_is(game, spell)[0], spell.about])
    game.show(Table(["Spell", "Level", "By study", "To be had from", ""], rows))
    game.note("Type /research SPELL to study it, or to ask after a teacher or a book.")
    game.data = {"spells": list(open_to)}


def _wanted(game: Game, typed: str, chosen: Member | None) -> tuple[Member, Spell]:
    magic, pairs = Magic.of(game), [pair for pair in studies(game) if chosen in (None, pair[0])]
    names = {spell.name for spell in [*spells(game).all(), *magic.findable(game)]}
    for member in [chosen] if chosen else game.party:
        names |= {spell.name for spell in magic.known(game, member)}
    open_to = matching(typed, pairs, lambda pair: pair[1].name)
    exact = [name for name in names if folded(name) == folded(typed)]
    if open_to and (not exact or open_to[0][1].name in exact):
        return find(typed, pairs, "spell", name=lambda pair: pair[1].name)
    name = find(
        typed, sorted(names), "spell", "/research lists them. To invent one, add --about and what it does."
    )
    for member in [chosen] if chosen else game.party:
        if any(spell.name == name for spell in magic.known(game, member)):
            raise Refusal(f"{member.name} knows {name} already. /research lists what there is to learn.")
    if not pairs:
        raise _no_one_can(game, chosen)
    raise Refusal(f"No one here is able to learn {name} yet. /research lists what is within reach.")


def _invent(game: Game, name: str, about: str, level: int, chosen: Member | None) -> None:
    magic = Magic.of(game)
    mages = [member for member in ([chosen] if chosen else game.party) if magic.reach(game, member)]
    if not mages:
        raise _no_one_can(game, chosen)
    member = max(mages, key=lambda mage: magic.reach(game, mage))
    if level > (most := magic.reach(game, member)):
        raise Refusal(f"{member.name} can't work above spell level {most}. Give --level {most}.")
    taken = [*spells(game).all(), *magic.findable(game), *magic.known(game, member)]
    if not 0 < len(name) <= LONGEST_NAME or any(folded(spell.name) == folded(name) for spell in taken):
        raise Refusal(f"A new spell needs a name of its own, of at most {LONGEST_NAME} letters.")
    _study(game, member, Spell(name, level, about), times=2)


def _offer_the_ways(game: Game, member: Member, spell: Spell) -> None:
    def by(means: str) -> str:
        return Intent("research", spell.name, member.name, manner={"by": means}).line

    (coins, weeks), (where, way) = _terms(game, spell), _where_it_is(game, spell)
    if _teacher_here(game, spell):
        first = Option(f"Take lessons from {where}", line=by("lesson"))
    else:
        first = (
            Option(f"Go to {where}", line=way)
            if where
            else Option("Ask after a teacher or a book: a day", line=by("asking"))
        )
    study = Option(f"Work it out: {counted(coins, 'coin')} and {counted(weeks, 'week')}", line=by("study"))
    game.foresee(cost=f"the ways for {member.name} to get {spell.name}")
    game.say(f"{spell.name.capitalize()}: {spell.about}")
    game.offer(
        f"How will {member.name} come by it?", [first, *[study] * (coins <= pooled(game))], blocking=False
    )
    if coins > pooled(game):
        game.note(f"Working it out alone would take {counted(coins, 'coin')}.")


@command("research", "Town, road")
def research(
    game: Game,
    spell: Annotated[str, text("SPELL", lambda game: [(s.name, s.about) for _, s in studies(game)])] = "",
    *,
    by: Means | None = None,
    about: Annotated[str, text("TEXT")] = "",
    level: Annotated[int, number(1, 9)] = 1,
    as_: Living | None = None,
) -> None:
    """Get a new spell: by study, by a lesson, or by asking after a teacher or a book. Alone, it lists them.

    Study takes 250 coins and a week for each level, and works on 3+. A lesson takes 150 coins and a day for
    each. With --about, a spell of your own is invented, at twice the cost of study.

    /research
    """
    if not (spell or about):
        _list(game, as_)
        return
    need_a_town(game, "Getting a new spell")
    if about:
        _invent(game, spell, about, level, as_)
        return
    member, wanted = _wanted(game, spell, as_)
    game.who.append(member.name)
    where, way = _where_it_is(game, wanted)
    if by == "study":
        _study(game, member, wanted)
    elif by and (teacher := _teacher_here(game, wanted)) and by == "lesson":
        teachers.take_a_lesson(game, member, wanted, teacher)
    elif by and where and not _teacher_here(game, wanted):
        raise Refusal(f"It is to be had from {where}. Type {way}.")
    elif by == "lesson":
        raise Refusal(f"No teacher of {wanted.name} is known. Type /research {wanted.name} --by asking.")
    elif by == "asking" and not where:
        game.foresee(cost="takes a day")
        teachers.ask_after(game, member, wanted)
    else:
        _offer_the_ways(game, member, wanted)


@on(Addressing)
def ask_to_be_taught(game: Game, address: Addressing) -> None:
    """A teacher offers terms. Anyone else who is asked where a spell can be learned starts the search."""
    said, person = f" {folded(address.said).strip('?.!')} ", address.person
    if (
        address.taken
        or not person
        or not game.in_town
        or address.act not in ("ask", "persuade", "offer", "tell")
    ):
        return
    learning = re.search(r"\b(teach\w*|taught|lessons?|learn)\b", said)
    options = teachers.lessons_from(game, person)
    if not (learning or options):
        return
    named = [spell.name for _, spell in studies(game) if f" {folded(spell.name)} " in said]
    if options and (learning or named or re.search(r"\b(spells?|magic)\b", said)):
        address.taken = True
        game.foresee(cost=f"asks {person.name} for lessons")
        speak(game, person, game.phrase("fortunes.terms"))
        asked = [option for option in options if any(f" {name}," in option.label for name in named)]
        game.offer("Lessons:", (asked or options)[:MOST_OFFERED], blocking=False)
        game.data["speaker"] = person.name
    elif named and learning:
        address.taken = True
        speak(game, person, game.phrase("fortunes.not_me"))
        game.do(Intent("research", max(named, key=len)))
        game.data["speaker"] = person.name


@on(Suggesting, "extras")
def suggest_a_new_spell(game: Game, suggesting: Suggesting) -> None:
    """A lesson that was sought out; or, for a mage who has no spell of their highest level, the search."""
    if not game.in_town or not game.party or game.present.threat:
        return
    magic, pairs = Magic.of(game), studies(game)
    for member, spell in pairs:
        if member not in game.able:
            continue
        line = f"/research {spell.name} --as {member.name} --by"
        lacking = all(known.level < spell.level for known in magic.known(game, member))
        thread = game.named(Thread, teachers.thread_for(spell)) if not lacking else None
        if (lacking or (thread and thread.active)) and _teacher_here(game, spell):
            suggesting.add(f"{line} lesson", "learn it from a teacher")
            return
    for member, spell in sorted(pairs, key=lambda pair: (-pair[1].level, not pair[1].wins))[:1]:
        sought = any(_where_it_is(game, other)[0] for _, other in pairs if other.level == spell.level)
        if not sought and all(known.level < spell.level for known in magic.known(game, member)):
            suggesting.add(
                f"/research {spell.name} --as {member.name} --by asking",
                f"seek a spell of level {spell.level}",
            )
