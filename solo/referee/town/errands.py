"""Someone in town wants a site's goal reached, and pays for it."""

from solo.core.declare import on
from solo.core.state import Entity
from solo.referee.advancement import earn
from solo.referee.content import bundled
from solo.referee.dungeon.events import GoalReached
from solo.referee.dungeon.records import Site
from solo.referee.game import Game
from solo.referee.purse import share_out
from solo.referee.town.events import CameHome
from solo.referee.town.folk import stranger
from solo.referee.town.home import DATA, local_names
from solo.story.cast import meet
from solo.story.threads import open_thread
from solo.words import counted, some


class Errand(Entity):
    """Kept under its site's key."""

    KIND = "errand"
    site: str
    patron: str
    role: str
    reward: int
    thanks: str
    status: str = "open"  # then "done", then "paid"


def how_far(site: Site) -> str:
    if not site.days:
        return "an hour's walk away"
    return f"{some(site.days, 'day')} away through {'open country' if site.terrain == 'open' else 'the ' + site.terrain}"


def offer_errand(game: Game, site: Site) -> None:
    """Tells who wants what from the site, and opens its thread."""
    hooks = bundled(DATA / "hooks.toml")["hook"]
    used = {errand.role for errand in game.all(Errand)}
    hook = game.pick([hook for hook in hooks if hook["role"] not in used] or hooks)
    level = max((member.level for member in game.party), default=1)
    reward = game.pick((200, 250, 300, 400)) * level + 100 * site.days
    patron = stranger(game, hook["role"])
    names = local_names(game) | {"patron": patron, "site": site.name, "reward": counted(reward, "coin")}
    # After the introduction, the first name will do.
    familiar = names | {"patron": patron.split()[0]}
    game.tell(f"{hook['asks'].format(**names)} {site.hook} {hook['offers'].format(**familiar)}")
    game.put(Errand(site.id, patron, hook["role"], reward, hook["thanks"].format(**names)), site.key)
    meet(game, patron).facts["Wants"] = f"to {site.goal[:1].lower()}{site.goal[1:]}"
    open_thread(game, site.goal).facts["Reward"] = f"{names['reward']} from {patron}"
    game.say(f"Thread: {site.goal}. It is {how_far(site)}.")


@on(GoalReached, order=10)
def earn_the_reward(game: Game, event: GoalReached) -> None:
    errand = game.maybe(Errand, f"{Errand.KIND}:{event.site.key}")
    if errand and errand.status == "open":
        errand.status = "done"
        game.say(f"{errand.patron} owes the party {counted(errand.reward, 'coin')}, to be paid in town.")


@on(CameHome)
def collect_rewards(game: Game, event: CameHome) -> None:
    for errand in game.all(Errand):
        if errand.status == "done" and game.party:
            errand.status = "paid"
            meet(game, errand.patron, "grateful").facts.pop("Wants", None)
            game.tell(errand.thanks, tone="good")
            share_out(game, errand.reward)
            earn(game, errand.reward, "treasure")
