"""A new campaign's town, and the hook that leads out of it."""

from solo.core.declare import on
from solo.referee.dungeon.sites import found_site
from solo.referee.events import Opened
from solo.referee.game import Game
from solo.referee.moments import ask_to_write
from solo.referee.town.errands import offer_errand
from solo.referee.town.folk import stranger
from solo.referee.town.home import Town, enter_town, wording
from solo.story.cast import mark_place

KEEPERS = {
    "inn": "innkeeper",
    "smith": "smith",
    "chandler": "chandler",
    "stables": "horse dealer",
    "fence": "dealer in old things",
    "temple": "keeper of the temple",
}
OTHER_PEOPLE = 2


def _found_town(game: Game) -> Town:
    town = game.put(Town(name=game.flavour("Settlement name"), tavern=game.flavour("Tavern name")))
    trade, feature = game.flavour("Settlement trade"), game.flavour("Settlement feature")
    town.about = wording(game, "town", trade=trade, feature=feature)
    town.keepers = {shop: stranger(game, role) for shop, role in KEEPERS.items()}
    for _ in range(OTHER_PEOPLE):
        stranger(game)
    mark_place(game, town.name).facts |= {
        "Known for": feature,
        "Ruled by": game.flavour("Settlement ruler"),
        "Custom": game.flavour("Settlement custom"),
        "Trouble": game.flavour("Settlement trouble"),
    }
    mark_place(game, town.tavern).facts |= {
        "Is": f"the tavern in {town.name}",
        "Inside": game.flavour("Tavern room"),
        "Serves": game.flavour("Tavern fare"),
    }
    return town


@on(Opened, order=10)
def open_on_a_hook(game: Game, event: Opened) -> None:
    who, tags = list(game.who), list(game.tags)
    town = _found_town(game)
    game.who, game.tags = who, tags  # the townspeople exist, but haven't appeared yet
    enter_town(game)
    game.tell(town.about)
    offer_errand(game, found_site(game))
    if game.party:
        ask_to_write(game, "opening")
    else:
        game.say("Who hears of this, and why do they listen?", role="prompt")
