"""A site whose story can't wait is given a last day, and the day falls."""

from msgspec import convert

from solo.core.declare import on
from solo.core.state import Entity, Record
from solo.referee.adventures.jobs import DATA
from solo.referee.adventures.jobs.state import Sequel
from solo.referee.adventures.moves import close_site
from solo.referee.adventures.news import spread
from solo.referee.content import bundled
from solo.referee.dungeon.known_state import Site
from solo.referee.dungeon.sites import story_key
from solo.referee.events import Opened, Settling
from solo.referee.game import Game
from solo.referee.town.errands import Errand
from solo.referee.world.settlements import Change, Town, home_town
from solo.story.house_rules import REFEREE
from solo.story.threads import Thread


class Deadline(Record):
    days: int  # besides the journey there and back
    told: str
    falls: str
    scar: str
    sequel: str
    dear: list[str] = []


class SiteDeadlines(Entity):
    KIND = "site-deadlines"
    looked: int = 0  # the number of the newest site that has been given one, if it needs one
    due: dict[str, int] = {}  # the last day, by the site's id


def _deadline_of(game: Game, site: Site) -> Deadline | None:
    row = not site.printed and bundled(DATA / "deadlines.toml").get(site.theme, {}).get(story_key(game, site))
    return convert(row, Deadline) if row else None


def _name_the_day(game: Game, site: Site) -> None:
    if not site.finished and (deadline := _deadline_of(game, site)):
        game.the(SiteDeadlines).due[site.id] = day = game.calendar.day + deadline.days + 2 * site.days
        game.say(game.fill(deadline.told, site=site.name, day=day), tone="odd")
        if thread := game.named(Thread, site.goal):
            thread.facts["Due"] = f"day {day}"


def _fall(game: Game, site: Site, deadline: Deadline, day: int) -> None:
    town = game.maybe(Town, site.near) or home_town(game)
    site.hook = game.fill(deadline.falls, site=site.name, town=town.name)
    spread(game, f"{site.id} too late", site.hook, [site.id, town.id], day + 1)
    town.undergo(site.id, Change(game.fill(deadline.scar, town=town.name), deadline.dear))
    close_site(game, site.id)
    game.say(f"Thread failed: {site.goal}", tone="bad")
    errand = game.maybe(Errand, f"{Errand.KIND}:{site.key}")
    game.add(Sequel(deadline.sequel, town.id, errand.patron if errand else "", site.id))


@on(Opened, "country")
@on(Settling, "world")
def keep_the_sites_days(game: Game, event: Opened | Settling) -> None:
    if (
        game.mode != "play"
        or game.underground
        or not game.party
        or not REFEREE.on(game)
        or game.present.threat
    ):
        return
    deadlines = game.the(SiteDeadlines)
    while site := game.maybe(Site, f"{Site.KIND}:{deadlines.looked + 1}"):
        deadlines.looked += 1
        _name_the_day(game, site)
    for id, day in list(deadlines.due.items()):
        if day < game.calendar.day:
            del deadlines.due[id]
            if (
                (site := game.maybe(Site, id))
                and not site.finished
                and (deadline := _deadline_of(game, site))
            ):
                _fall(game, site, deadline, day)
