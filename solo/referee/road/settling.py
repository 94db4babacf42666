"""Making another town the party's home."""

from solo.core.declare import command
from solo.errors import Refusal
from solo.referee.dungeon.sites import known_sites
from solo.referee.game import Game
from solo.referee.road.terrain import terrain_of
from solo.referee.road.trail import Journey, Trail
from solo.referee.town.home import Town, enter_town
from solo.referee.town.opening import found_town
from solo.referee.town.retinue import Advertisement
from solo.story.cast import mark_place


@command("town here", "Town, road")
def settle(game: Game, name: str = "") -> None:
    """At the end of a journey, declare that there is a town here, and make it the party's home.

    It has its own people, beds and shops. The known sites are now further off, by the length of the journey.
    """
    game.at_leisure()
    if game.where.realm != "road":
        raise Refusal(f"The party is in {game.where.name}. A new town is found at the end of a /travel.")
    if game.where.spot.endswith(":outside"):
        raise Refusal("No one lives at a dungeon's door. Type /town to go home, or /travel somewhere else.")
    game.foresee(cost="the party has a new home")
    old, trail = game.the(Town), game.the(Trail)
    name = name or (game.where.name if game.where.spot.startswith("place:") else "")
    mark_place(game, old.name).facts["Lies"] = f"{trail.out:,} miles back"
    town = found_town(game, name and mark_place(game, name).name)
    town.fallen = old.fallen
    mark_place(game, town.name)
    for site in known_sites(game):
        site.days += -(-trail.out // terrain_of(site.terrain).miles)
    if journey := game.maybe(Journey):
        game.remove(journey)
    game.put(Advertisement())
    game.put(Trail(marched=trail.marched, checked=trail.checked, foraged=trail.foraged))
    game.tell(town.about)
    enter_town(game)
    game.note("Look round it with /town, and ask after work with /rumor.")
