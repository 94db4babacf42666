"""One move of a plan: its warning, the site where it can be stopped, and what it does if it falls."""

from solo.referee.adventures.news import spread
from solo.referee.adventures.schemes import Plan, cast_of
from solo.referee.dungeon.founding import found_site, name_a_place
from solo.referee.dungeon.known_state import Site
from solo.referee.dungeon.sites import suits
from solo.referee.dungeon.themes import THEMES
from solo.referee.game import Game
from solo.referee.model.items import Item
from solo.referee.road.places import place_site, way_to
from solo.referee.town.errands import Errand
from solo.referee.world.people import meet_fate, new_person
from solo.referee.world.settlements import Change, Town, home_town
from solo.referee.world.townspeople import local, stranger
from solo.story.cast import Faction, Person, mark_place
from solo.story.threads import close_thread, open_thread
from solo.words import counted

NOTICE, LAST_NOTICE = 21, 45  # days from a warning to its fall, and the same for a climax
REWARD = 300  # coins for each level of danger


def _bystander(game: Game) -> Person:
    """Someone whom the party knows, and who has no business with it outstanding. Never the player's own."""
    person = local(game)
    errands, plans = game.linking(Errand, "patron", {person.id}), game.linking(Plan, "victim", {person.id})
    return stranger(game) if errands or plans or person.at or person.maker or person.faction else person


def _found(game: Game, plan: Plan, master: Person, monster: str, danger: int, *, lair: bool) -> Site:
    move = plan.scheme.climax if lair else plan.next_move
    heart = Item(move.prize, "treasure", price=50 * danger) if move.prize else None
    site = found_site(
        game,
        move.theme if move.theme in THEMES else None,
        size="medium" if lair else "small",
        danger=danger,
        near=plan.town,
        master=master,
        monster=monster,
        faction=game.get(Faction, plan.faction),
        heart=heart or "defeat",
    )
    place_site(game, site, plan.town, 2 if lair else plan.move % 2)
    values = cast_of(game, plan) | {"site": site.name}
    site.goal = game.fill(move.goal, **values)
    site.hook = game.phrase("plans.lair", **values) if lair else game.fill(move.sign, **values)
    master.home = site.id
    mark_place(game, site.title)
    return site


def found_lair(game: Game, plan: Plan) -> Site:
    """It is the more dangerous for every move that has fallen."""
    danger = plan.level + 2 + (plan.gains + 1) // 2
    site = _found(game, plan, game.get(Person, plan.villain), plan.scheme.monster, danger, lair=True)
    plan.lair = site.id
    open_thread(game, site.goal)
    return site


def _post_a_reward(game: Game, plan: Plan, site: Site) -> None:
    patron, coins = _bystander(game), REWARD * site.danger
    thanks = game.phrase("plans.thanks", patron=patron, coins=counted(coins, "coin"))
    game.put(Errand(site.id, patron.id, patron.role, coins, thanks), site.key)
    facts = {"Reward": f"{counted(coins, 'coin')} from {patron.name}", "Due": f"day {plan.due}"}
    open_thread(game, site.goal).facts |= facts


def warn(game: Game, plan: Plan, day: int) -> None:
    """Gives the warning on that day. If its time is already up, as in long downtime, it gets no site."""
    move, today = plan.next_move, game.calendar.day
    close_site(game, plan.lost_site)
    plan.warned, plan.lost_site, plan.town = True, "", home_town(game).id
    day = today if plan.at_its_climax else day
    plan.due = day + (LAST_NOTICE if plan.at_its_climax else NOTICE)
    agent = new_person(game, f"lieutenant of {game.get(Person, plan.villain).name}")
    agent.faction, plan.agent = plan.faction, agent.id
    plan.victim = _bystander(game).id if move.victim else ""
    about, site = [plan.faction, plan.villain, plan.town], None
    if plan.at_its_climax:
        site = game.maybe(Site, plan.lair) or found_lair(game, plan)
    elif plan.due > today:
        site = _found(game, plan, agent, plan.scheme.minions, plan.level + plan.move, lair=False)
    plan.scene = site.name if site else name_a_place(game, move.theme if move.theme in THEMES else None)
    values = cast_of(game, plan) | {"site": plan.scene}
    text = game.fill(move.sign, **values)
    if site:
        plan.site = site.id
        _post_a_reward(game, plan, site)
        way = way_to(game, plan.town, site.id)
        text += f" {game.phrase('plans.where', site=site.name, way=way, day=plan.due)} {suits(game, site)}"
        about += [site.id, *([] if plan.at_its_climax else [agent.id])]
    spread(game, f"{plan.id} {plan.move} sign", text, about, day)


def _void_the_reward(game: Game, site: Site) -> None:
    if errand := game.maybe(Errand, f"{Errand.KIND}:{site.key}"):
        errand.status = "void"


def close_site(game: Game, id: str) -> None:
    """Its goal no longer matters. It can still be robbed."""
    if (site := game.maybe(Site, id)) and not site.finished:
        site.finished = site.lapsed = True
        close_thread(game, site.goal, "abandoned")
        _void_the_reward(game, site)


def fall(game: Game, plan: Plan) -> None:
    """No one stopped it. Until the next warning, those who did it can be made to pay where they are."""
    move, site, town = plan.next_move, game.maybe(Site, plan.site), game.get(Town, plan.town)
    values = cast_of(game, plan) | {"site": site.name if site else plan.scene}
    plan.gains += 1
    plan.history.append(game.fill(move.falls, **values))
    spread(game, f"{plan.id} {plan.move} falls", plan.history[-1], [plan.faction, town.id], plan.due)
    town.undergo(f"{plan.id} {plan.move}", Change(game.fill(move.leaves, **values), move.dear, move.lacks))
    if move.victim and (victim := game.get(Person, plan.victim)).in_the_story:
        meet_fate(game, victim, move.victim)
    if site and not plan.at_its_climax:
        close_thread(game, site.goal, "abandoned")
        _void_the_reward(game, site)
        site.goal, plan.lost_site = game.phrase("plans.reckoning", **values), site.id
        open_thread(game, site.goal)
