"""The sites that are known, how dangerous each is, and /sites."""

from collections.abc import Set
from itertools import chain, filterfalse, islice
from operator import not_
from typing import Annotated

from solo.core.arguments import Argument
from solo.core.blocks import Listing, Table, Text
from solo.core.columns import oldest_first
from solo.core.declare import command
from solo.referee.dungeon.hidden_state import Secrets
from solo.referee.dungeon.known_state import Chart, Site
from solo.referee.dungeon.themes import theme_named
from solo.referee.game import Game
from solo.referee.party.danger import party_level
from solo.story.cast import Faction, Person, linked
from solo.story.threads import Thread
from solo.words import capital, counted, find

LATELY, MOST_IN_MIND = 12, 5  # sites
PATIENCE = 2  # fruitless delves, after which a site is left until the party is stronger


def known_sites(game: Game) -> list[Site]:
    return game.all(Site)


def unfinished_sites(game: Game) -> list[Site]:
    return game.having(Site, "finished", not_)


def current_sites(game: Game, about: Set[str] = frozenset()) -> list[Site]:
    """Those unfinished or lately found, and any that is among these ids, or whose goal or people are."""
    finished = game.column(Site, "finished")
    return _with_those_meant(game, [*filterfalse(finished.get, finished), *list(finished)[-LATELY:]], about)


def sites_in_mind(game: Game, about: Set[str] = frozenset()) -> list[Site]:
    """As `current_sites`, but only the latest few of each sort, for what people talk of unprompted."""
    finished = game.column(Site, "finished")
    latest = [islice(sort(finished.get, reversed(finished)), MOST_IN_MIND) for sort in (filter, filterfalse)]
    return _with_those_meant(game, list(chain(*latest)), about)


def _with_those_meant(game: Game, ids: list[str], about: Set[str]) -> list[Site]:
    threads = {thread.name for id in about if (thread := game.maybe(Thread, id))}
    homes = {person.home for id in about if (person := game.maybe(Person, id))}
    goals = [site.id for site in game.linking(Site, "goal", threads)] if threads else []
    return [
        site
        for id in oldest_first({*ids, *about, *homes, *goals})
        if (site := game.maybe(Site, id or "none"))
    ]


def danger_of(game: Game, site: Site) -> int:
    """The level that it suits. One from format 1 suits the party, until it is next entered."""
    return site.danger or party_level(game)


def repute(game: Game, site: Site) -> str:
    sayings = game.phrases.wordings("sites.repute")
    return game.fill(sayings[min(danger_of(game, site), len(sayings)) - 1], site=site.name)


def _odds(game: Game, site: Site) -> str:
    above = danger_of(game, site) - party_level(game)
    return "deadly" if above > 1 else "hard" if above > 0 else "fair" if above > -2 else "outgrown"


def suits(game: Game, site: Site) -> str:
    return game.phrase(f"sites.suits.{_odds(game, site)}", level=danger_of(game, site))


def warning(game: Game, site: Site) -> str:
    """Its danger, as a level, and in words until those are well known."""
    saying = repute(game, site) if game.novel(f"repute {danger_of(game, site)}") else ""
    return f"{saying} {suits(game, site)}".strip()


def within_reach(game: Game, site: Site) -> bool:
    """It isn't deadly, and hasn't turned back a party as strong as this one time after time."""
    baffling = site.fruitless >= PATIENCE and party_level(game) <= site.tried_at
    return not baffling and _odds(game, site) != "deadly"


def by_convenience(game: Game, sites: list[Site]) -> list[Site]:
    """One that suits the party before one that is hard. Then the nearest, and then the last visited."""
    return sorted(sites, key=lambda site: (_odds(game, site) == "hard", site.days, -(site.left or 0)))


def nearest_unfinished(game: Game, theme: str | None = None) -> Site | None:
    waiting = [s for s in unfinished_sites(game) if s.theme == (theme or s.theme) and within_reach(game, s)]
    return next(iter(by_convenience(game, waiting)), None)


def secrets_of(game: Game, site: Site) -> Secrets:
    return game.get(Secrets, f"{Secrets.KIND}:{site.key}")


def faction_linked(game: Game, link: str) -> Faction:
    """A theme names a faction as it reads inside a sentence, and the cast lists it with a capital."""
    faction = linked(game, Faction, link)
    faction.name = capital(faction.name)
    return faction


def story_key(game: Game, site: Site) -> str:
    """Which of its theme's stories a site has. Format 1 stored no key, but each story has its own lair."""
    if site.story or site.printed:
        return site.story
    lair = secrets_of(game, site).story.lair[0]
    return next((story.key for story in theme_named(site.theme).story if story.lair[0] == lair), "")


def terms_of(game: Game, site: Site) -> str:
    """How its master gives up, if its story says. Format 1 stored no such words."""
    secrets, key = secrets_of(game, site), story_key(game, site)
    written = next((story.terms for story in theme_named(site.theme).story if story.key == key), "")
    return secrets.story.terms or game.fill(written, boss=secrets.master, site=site.name)


def site_named(game: Game, typed: str) -> Site:
    advice = "/sites lists them. For a printed adventure, type /delve NAME --printed."
    return find(
        typed, game.resembling(Site, typed) or known_sites(game), "site", advice, lambda site: site.name
    )


def site_names(game: Game) -> list[tuple[str, str]]:
    return [(site.name, site.goal) for site in known_sites(game)]


SiteName = Annotated[Site, Argument("SITE", site_named, site_names)]


def _progress(game: Game, site: Site) -> str:
    charts = game.linking(Chart, "site", {site.id})
    if not charts:
        return "printed" if site.printed else f"{site.size}, not yet entered"
    seen = f"{counted(sum(len(chart.rooms) for chart in charts), 'room')} on {counted(len(charts), 'floor')}"
    return f"{seen}, done" if site.finished else seen


def _danger(game: Game, site: Site) -> str:
    odds = "" if site.finished or _odds(game, site) == "fair" else f", {_odds(game, site)}"
    return "" if site.printed else f"level {danger_of(game, site)}{odds}"


@command("sites", "Dungeon", aliases=("site",), use="view")
def sites(game: Game, site: SiteName | None = None) -> None:
    """List the sites that you have heard of, or all that is known of one."""
    listed = [site] if site else known_sites(game)
    game.data["sites"] = [
        {"name": one.name, "danger": None if one.printed else danger_of(game, one), "finished": one.finished}
        for one in listed
    ]
    if site:
        game.show(Text(site.title, "heading"))
        game.tell(site.hook or game.phrase("dungeon.printed_story"))
        if not site.printed and not site.finished:
            game.say(f"{repute(game, site)} {suits(game, site)}")
        game.note(f"{capital(_progress(game, site))}." + (f" Goal: {site.goal}." if site.goal else ""))
        game.show(*([Listing(site.clues, "Learned so far")] if site.clues else []))
        return
    rows = [
        [
            site.title,
            counted(site.days, "day") if site.days else "an hour",
            _danger(game, site),
            _progress(game, site),
            site.goal,
        ]
        for site in listed
    ]
    game.show(*([Table(["Site", "From town", "Suits", "Explored", "Goal"], rows)] if rows else []))
    game.note("Set out with /delve SITE." if rows else "No site is known. /delve finds one.")
