"""Plans advance with the calendar. Each move is heard of before it falls, and can be stopped at a site."""

from solo.core.declare import on
from solo.core.state import copied
from solo.referee.adventures import reprisals, rivals
from solo.referee.adventures.epilogue import tell_the_epilogue
from solo.referee.adventures.moves import close_site, fall, found_lair, warn
from solo.referee.adventures.news import hear_the_news, spread
from solo.referee.adventures.schemes import Intrigue, Plan, Scheme, cast_of, scheme_for_anyone, schemes
from solo.referee.dungeon.events import GoalReached
from solo.referee.events import Settling
from solo.referee.game import Game
from solo.referee.model.campaign import Calendar
from solo.referee.party.danger import party_level
from solo.referee.text.decks import deal
from solo.referee.world.facts import EVERYONE, OVERVIEW, Fact, add_fact
from solo.referee.world.people import is_locked_up, new_person
from solo.referee.world.settlements import Town, home_town
from solo.referee.world.standing import remember
from solo.story.cast import Faction, Person, fact_of, identify
from solo.story.house_rules import REFEREE, house_rule

PLANS = house_rule(
    __name__, "plans", ("on", "off"), "Whether villains, factions and rivals act as the days pass."
)
AT_ONCE = 3
# In days.
APART, BETWEEN_MOVES, BETWEEN_CLASHES, PEACE = 12, 14, 33, 30
FOILS_TO_FIND_THE_LAIR = 2
VILLAINY = {"villain", "Villain", "nemesis", "Nemesis"}


def begin_plan(game: Game, scheme: Scheme, day: int, own: Person | Faction | None = None) -> Plan:
    """Its first warning comes on that day. `own` is a villain or a faction of the player's."""
    members = game.linking(Person, "faction", {own.id}) if isinstance(own, Faction) else []
    leaders = [each for each in members if own and each.in_the_story and each.name in fact_of(own, "leader")]
    theirs = own if isinstance(own, Person) else next(iter(leaders), None)
    villain = theirs or new_person(game, scheme.role)
    name = scheme.name.format(villain=villain.name.split()[0])
    faction = own if isinstance(own, Faction) else game.maybe(Faction, villain.faction)
    faction = faction or identify(game, Faction, name)
    aim = (own and fact_of(own, "wants", "want", "aim", "goal").rstrip(".")) or scheme.aim
    town, level = home_town(game).id, party_level(game)
    plan = Plan(
        scheme=copied(scheme), villain=villain.id, faction=faction.id, town=town, level=level, due=day
    )
    plan.scheme.aim, villain.faction = aim.replace("{town}", home_town(game).name), faction.id
    if not theirs:
        villain.facts.pop("Wants")
    faction.facts.setdefault("Is", f"followers of {villain.name}")
    game.add(plan)
    values, about = cast_of(game, plan) | {"aim": plan.scheme.aim}, [villain.id, faction.id]
    who, why = (game.phrase(f"plans.{moment}", **values) for moment in ("leads", "means_to"))
    add_fact(game, Fact(key=f"{plan.id} leader", text=who, about=about, known_by=[EVERYONE], day=day))
    fact = add_fact(
        game, Fact(key=f"{plan.id} aim", text=why, about=about, known_by=[faction.id, town], day=day)
    )
    fact.topics, fact.secrecy = [OVERVIEW, "want", "plan", "why"], "guarded" if aim == scheme.aim else "open"
    return plan


def _begin_what_is_due(game: Game, intrigue: Intrigue, today: int) -> None:
    plans = game.in_play(Plan)
    taken = {*game.column(Plan, "villain", "").values(), *game.column(Plan, "faction", "").values()}
    theirs: list[Person | Faction] = [*game.linking(Person, "traits", VILLAINY)]
    theirs += game.linking(Faction, "traits", VILLAINY)
    for own in theirs:
        if own.id not in taken and not (isinstance(own, Person) and not own.in_the_story):
            plan = begin_plan(game, scheme_for_anyone(game), today, own)
            taken |= {plan.villain, plan.faction}
    if not plans and intrigue.begins <= today:
        intrigue.clash = intrigue.begins + BETWEEN_CLASHES
        for n in range(AT_ONCE):
            begin_plan(game, deal(game, "schemes", schemes(game)), intrigue.begins + n * APART)


def _waiting(game: Game, plan: Plan) -> bool:
    """A warning waits until there is someone in a settlement to hear it, and a climax for its turn."""
    return not plan.warned and (not game.in_town or (plan.at_its_climax and not plan.threat))


def _choose_the_threat(game: Game, day: int) -> None:
    """Once two plans have made all their moves, the one that has gained most comes to its climax."""
    plans = game.in_play(Plan)
    ready = [plan for plan in plans if plan.at_its_climax]
    if ready and len(ready) >= min(2, len(plans)) and not any(plan.threat for plan in plans):
        threat = max(ready, key=lambda plan: (plan.gains, bool(plan.lair)))
        threat.threat, threat.due = True, day + BETWEEN_MOVES // 2


def _move_on(game: Game, plan: Plan, day: int) -> None:
    plan.move, plan.warned, plan.site, plan.due = plan.move + 1, False, "", day + BETWEEN_MOVES
    _choose_the_threat(game, day)


def _clash(game: Game, day: int) -> None:
    heard_of = [plan for plan in game.in_play(Plan) if (plan.move or plan.warned) and not plan.threat]
    if len(heard_of) < 2:
        return
    winner, loser = game.world_random("clash", day).sample(heard_of, 2)
    loser.gains = max(0, loser.gains - 1)
    loser.due += 0 if loser.warned else APART
    text = game.phrase("plans.clash", **cast_of(game, winner), other=cast_of(game, loser)["faction"])
    spread(game, f"clash {day}", text, [winner.faction, loser.faction], day)


def _clash_until(game: Game, intrigue: Intrigue, day: int) -> None:
    while intrigue.clash <= day:
        _clash(game, intrigue.clash)
        intrigue.clash += BETWEEN_CLASHES


def _end(game: Game, plan: Plan, *, won: bool) -> None:
    """The end of the threat is the end of the story, and of the lesser plans that it overshadowed."""
    others = [other for other in game.in_play(Plan) if other is not plan]
    for ended in [plan, *others] if plan.threat else [plan]:
        ended.over = True
        for site in (ended.site, ended.lost_site, ended.lair):
            close_site(game, site)
    if plan.threat or not others:
        game.the(Intrigue).begins = game.calendar.day + PEACE
        hear_the_news(game)
        tell_the_epilogue(game, plan, others, won=won)
    else:
        _choose_the_threat(game, game.calendar.day)


def _end_the_leaderless(game: Game) -> None:
    for plan in game.in_play(Plan):
        villain = game.get(Person, plan.villain)
        if plan.active and (not villain.in_the_story or is_locked_up(villain)):
            plan.history.append(game.phrase("plans.leaderless", **cast_of(game, plan)))
            spread(game, f"{plan.id} ends", plan.history[-1], [plan.faction])
            _end(game, plan, won=True)


def _advance(game: Game, intrigue: Intrigue, today: int) -> None:
    """Plays out every day that has passed, in order."""
    while due := [plan for plan in game.in_play(Plan) if plan.due <= today and not _waiting(game, plan)]:
        plan = min(due, key=lambda plan: plan.due)
        day = plan.due
        _clash_until(game, intrigue, day)
        if not plan.warned:
            warn(game, plan, max(day, intrigue.looked))
            continue
        fall(game, plan)
        if plan.at_its_climax:
            _end(game, plan, won=False)
        else:
            _move_on(game, plan, day)
    if intrigue.clash:
        _clash_until(game, intrigue, today)


@on(Settling, "world")
def advance_the_plans(game: Game, event: Settling) -> None:
    """Nothing falls while the party is underground, so a move can always be stopped at the last moment."""
    if game.mode != "play" or game.underground or not game.party or not (REFEREE.on(game) and PLANS.on(game)):
        return
    intrigue, today = game.the(Intrigue), game.calendar.day
    if game.present.threat or (game.choice and game.choice.blocking):
        return
    if intrigue.looked < today or game.in_town != intrigue.in_town:
        if not intrigue.looked:  # in a campaign from before there were plans, they begin now
            intrigue.begins = max(intrigue.begins, game.stored(Calendar).day)
        if not intrigue.in_town:  # no warning can have been heard on the way here
            intrigue.looked = today
        _begin_what_is_due(game, intrigue, today)
        _end_the_leaderless(game)
        rivals.advance(game, today)
        _advance(game, intrigue, today)
        intrigue.looked, intrigue.in_town = today, game.in_town
    if game.in_town and intrigue.untold:
        hear_the_news(game)
    if game.on_the_road and intrigue.hunted_by:
        reprisals.waylay(game)


def _foil(game: Game, plan: Plan, site: str) -> None:
    text = game.fill(plan.next_move.foiled, **cast_of(game, plan), site=site)
    plan.foiled += 1
    plan.history.append(text)
    spread(game, f"{plan.id} {plan.move} foiled", text, [plan.faction, plan.town])
    remember(game, plan.faction, "harm", f"what was done at {site}", -1, private=True)
    remember(game, plan.town, "help", f"what was stopped at {site}", 1)
    for other in game.in_play(Plan):
        if other is not plan and (other.move or other.warned):
            remember(game, other.faction, "help", f"a rival's loss at {site}", 1, private=True)


@on(GoalReached, "deeds")
def foil_a_plan(game: Game, reached: GoalReached) -> None:
    site = reached.site
    for plan in game.in_play(Plan):
        if site.id == plan.lair:
            plan.move = len(plan.scheme.moves)
            _foil(game, plan, site.name)
            _end(game, plan, won=True)
            return
        if site.id == plan.site:
            _foil(game, plan, site.name)
            _move_on(game, plan, game.calendar.day)
            reprisals.answer(game, plan)
            if plan.foiled == FOILS_TO_FIND_THE_LAIR and not plan.lair:
                lair = found_lair(game, plan)
                game.tell(game.phrase("plans.lair_found", **cast_of(game, plan), site=lair.name), tone="odd")
        elif site.id == plan.lost_site:
            plan.gains, plan.lost_site = max(0, plan.gains - 1), ""
            town = game.get(Town, plan.town)
            town.changes.pop(f"{plan.id} {plan.move - 1}", None)
            plan.history.append(game.phrase("plans.undone", **cast_of(game, plan), site=site.name))
            spread(game, f"{plan.id} {site.id} undone", plan.history[-1], [plan.faction, town.id])
            remember(game, town.id, "help", f"the reckoning at {site.name}", 1)
