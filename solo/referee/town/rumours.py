"""Rumours: of new sites, of what is really inside known ones, and of nothing much."""

from typing import Annotated

from solo.core.arguments import text
from solo.core.declare import command
from solo.core.intent import Intent
from solo.core.state import Entity
from solo.referee.dungeon.founding import found_site
from solo.referee.dungeon.known_state import Site
from solo.referee.dungeon.lore import next_clue
from solo.referee.dungeon.sites import unfinished_sites, warning
from solo.referee.game import Game
from solo.referee.model.campaign import HOUR
from solo.referee.rest.contract import Resting
from solo.referee.town.errands import Errand, how_far, offer_errand
from solo.referee.town.events import Gossiping, SeekingWork
from solo.referee.world.clock import pass_time
from solo.referee.world.facts import OVERVIEW, Fact, learn, learned_about
from solo.referee.world.settlements import need_a_town
from solo.referee.world.townspeople import local
from solo.story.cast import Person, linked, mark_place
from solo.story.threads import open_thread
from solo.words import counted

MOST_LEADS = 5  # unfinished sites, beyond which no new one is heard of
NEAR, FAR = (0, 0, 1), (1, 1, 2, 2, 3, 4)  # days from town


class Rumours(Entity):
    KIND = "rumours"
    count: int = 0  # heard so far


def leads(game: Game) -> list[Site]:
    return [site for site in unfinished_sites(game) if not site.printed]


def hook_of(site: Site, about: list[str]) -> Fact:
    return Fact(
        key=f"story of {site.id}",
        text=site.hook,
        about=about,
        topics=[OVERVIEW, "history", "story", "happened", "why"],
    )


def _new_site(game: Game, teller: Person | None) -> None:
    first = not game.column(Site, "name")
    one_is_near = any(site.days == 0 for site in leads(game))
    site = found_site(game, days=0 if first else game.pick(FAR if one_is_near else NEAR))
    if teller or (not first and game.roll("1d6", secret=True).total <= 4):
        teller = teller or local(game)
        game.tell(game.phrase("town.tells", teller=teller, site=site.name, way=how_far(site)))
        game.tell(site.hook)
        learn(game, hook_of(site, [site.id]), teller)
        game.data["speaker"] = teller.name
        game.say(f"Thread: {open_thread(game, site.goal).name}. {warning(game, site)}")
    else:
        offer_errand(game, site)
        game.data["speaker"] = linked(game, Person, game.get(Errand, f"{Errand.KIND}:{site.key}").patron).name
    mark_place(game, site.title)
    food = counted(2 * site.days * len(game.party), Resting.of(game).food)
    provisions = f" There and back takes about {food}." if site.days and game.party else ""
    game.note(f"Set out with /delve {site.name}.{provisions}")
    game.outcome, game.data["site"] = "site", site.name


def hear_of_the_inside(game: Game, teller: Person | None) -> bool:
    """False if there is no more to tell of any lead."""
    # What is learned should be of use soon, so the site being explored comes first, then the nearest.
    for site in sorted(leads(game), key=lambda site: (len(site.clues) > 1, not site.entered, site.days)):
        if clue := next_clue(game, site):
            teller = teller or local(game)
            game.tell(f"{game.phrase('town.inside', teller=teller, site=site.name)} {clue}")
            for learned in learned_about(game, site.id):
                learned.teller = teller.id if learned.text == clue else learned.teller
            game.data["speaker"] = teller.name
            game.outcome, game.data["site"] = "clue", site.name
            return True
    return False


def _is_of_a_job(game: Game) -> bool:
    """Every fourth rumour is."""
    heard = game.the(Rumours)
    heard.count += 1
    return heard.count % 4 == 0


def hear_rumour(game: Game, teller: Person | None = None) -> None:
    """Tells one. The more leads the party has, the less likely it is to be of a new site."""
    known = len(leads(game))
    if _is_of_a_job(game) and game.emit(SeekingWork(teller)).found:
        return
    fresh = known < 2 or (known < MOST_LEADS and game.roll("1d6", secret=True).total > known + 1)
    if not fresh:
        teller = teller or local(game)
        if game.emit(Gossiping(teller)).told:
            game.outcome = "news"
            return
        if hear_of_the_inside(game, teller):
            return
    if known < MOST_LEADS:
        _new_site(game, teller)
    else:
        teller, gossip = teller or local(game), game.flavour("Rumour")
        game.tell(f"{game.phrase('town.gossip', teller=teller)} {gossip}")
        game.data["speaker"] = teller.name
        game.outcome = "gossip"


@command("rumor", "Town, road", aliases=("rumour", "rumors", "rumours"))
def rumor(game: Game, who: Annotated[str, text("NAME")] = "") -> None:
    """Listen in town for an hour, and hear of a job, a real site, or what is inside one.

    A new site becomes a thread, and sometimes someone offers a reward. With a name, it is that person
    who is asked for the news.
    """
    if who:
        game.do(Intent("talk", who if " about " in who else f"{who} about the news"))
        return
    need_a_town(game, "Asking for rumours")
    game.foresee(cost="takes an hour")
    hear_rumour(game)
    pass_time(game, HOUR)
