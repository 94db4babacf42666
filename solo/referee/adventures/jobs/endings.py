"""How a job ends: paid and remembered, or too late, with a mark on its town and a sequel."""

from solo.core.declare import on
from solo.referee.adventures.jobs.cases import can_speak, close_the_case
from solo.referee.adventures.jobs.casting import WORTH
from solo.referee.adventures.jobs.premises import Way, premises
from solo.referee.adventures.jobs.state import Job, Sequel, errand_of, person_in, reward_of, thread_of, told
from solo.referee.adventures.news import spread
from solo.referee.dungeon.known_state import Site
from solo.referee.game import Game
from solo.referee.gear import pack
from solo.referee.model.members import Member
from solo.referee.party.advancement import earn, milestone_met
from solo.referee.party.purse import pay, share_out
from solo.referee.talk.obligations import settle
from solo.referee.talk.state import Acquaintance, Obligation
from solo.referee.town.events import CameHome
from solo.referee.world.facts import fact_with
from solo.referee.world.people import OFFSTAGE, WITH_THE_PARTY, is_locked_up, meet_fate
from solo.referee.world.settlements import Change, Town, home_town
from solo.referee.world.standing import MemoryKind, remember, standing_with
from solo.referee.world.townspeople import settle_in
from solo.story.cast import Person
from solo.story.threads import close_thread
from solo.words import counted, listed, plural

MOST_HASTE = 3  # days


def _take_in(game: Game, person: Person) -> None:
    town, person.at = home_town(game), ""
    if person.id not in town.people or person.home != town.id:
        if old := game.maybe(Town, person.home or "none"):
            old.people = [id for id in old.people if id != person.id]
        settle_in(person, town, person.role or "newcomer")
        town.people.append(person.id)


def wind_up(game: Game, job: Job, ended: str) -> None:
    thread = thread_of(game, job)
    if job.thread:
        close_thread(game, thread.name, "closed" if ended == "done" else "abandoned")
    for label in ("Next", "Due", "Danger"):
        thread.facts.pop(label, None)
    shelve(game, job, ended)


def _forget_the_unmet(game: Game, job: Job) -> None:
    """Those who were only names on a notice leave with it, so that a town doesn't fill with strangers."""
    for person in (game.get(Person, id) for id in job.cast.values()):
        town = game.maybe(Town, person.home or "none")
        met = (
            game.maybe(Acquaintance, f"{Acquaintance.KIND}:{person.id}") or standing_with(game, person.id).id
        )
        if met or person.maker or person.id in job.known or (town and person.id in town.keepers.values()):
            continue
        person.unlisted, person.home, person.at = True, "", OFFSTAGE
        if town:
            town.people = [id for id in town.people if id != person.id]


def shelve(game: Game, job: Job, ended: str = "dropped") -> None:
    """Lets go of its people, its site and its pay, and leaves its thread as it is."""
    job.ended = ended
    if ended != "done":
        _hand_over(game, job, keep=False)
    if errand := errand_of(game, job):
        errand.status = "paid" if ended == "done" and errand.status == "open" else "void"
    for key in job.cast:
        if (person := person_in(game, job, key)).at == WITH_THE_PARTY and not is_locked_up(person):
            person.at = ""
            if ended == "done" or not person.home:
                _take_in(game, person)
    if (
        (site := game.maybe(Site, job.places.get("site", "none")))
        and site.part_of == job.id
        and not site.finished
    ):
        site.finished = site.lapsed = True
        for person in (person_in(game, job, key) for key in job.cast):
            person.at = "" if person.at.startswith(f"{site.id}:") else person.at
    if not job.thread and not job.pitched:
        _forget_the_unmet(game, job)
    if asks := fact_with(game, f"{job.id} asks"):
        game.remove(asks)
    close_the_case(game, job)


def _memory(game: Game, job: Job) -> str:
    return game.clause("jobs.memory", title=job.title)


def _hand_over(game: Game, job: Job, keep: bool) -> bool:
    """False if the party was to bring something, and hasn't."""
    held = [(member, item) for member in game.party for item in member.pack if job.id in item.tags]
    if not held:
        return not job.written.thing
    holder, item = held[0]
    if keep:
        item.kind, item.price, item.about = "treasure", 2 * (reward_of(game, job) or WORTH * job.danger), ""
    else:
        pack.remove(holder, item)
    return True


def _lost_on_the_way(game: Game, job: Job) -> bool:
    keys = [job.written.along, *(stage.heart for stage in job.written.stages)]
    return any(key in job.cast and not person_in(game, job, key).in_the_story for key in keys)


def _settle_the_pay(game: Game, job: Job, way: Way) -> list[str]:
    """Sets the reward to what is really paid, and says why it differs."""
    if not (errand := errand_of(game, job)):
        return []
    spare = min(MOST_HASTE, job.due - game.calendar.day) if job.due else 0
    lost, gained = min(100, job.rules.slip * job.slips), job.rules.haste * max(0, spare)
    errand.reward = errand.reward * way.pay * (100 - lost + gained) // 10_000
    return [f"{lost}% off for what went wrong"] * bool(lost) + [f"{gained}% more for speed"] * bool(gained)


def _goods(word: str) -> str:
    return word if word in ("food", "armour", "padded armour", "rope") else plural(word)


def _mark_the_town(game: Game, job: Job, way: Way) -> None:
    premise = job.written
    town = game.maybe(Town, job.places[job.paid_at]) or game.get(Town, job.places["town"])
    if leaves := premise.leaves if way.leaves is None else way.leaves:
        cheap = premise.cheap if way.leaves is None else []
        town.undergo(job.id, change := Change(told(game, job, leaves), cheap=cheap, lasting=True))
        game.tell(change.seen)
        if cheap:
            game.note(f"Cheaper in {town.name} from now on: {listed(map(_goods, cheap))}.")
        remember(game, town.id, "help", _memory(game, job), int(way.pay > 0 and not job.rules.shady))
    if job.mends:
        town.changes.pop(job.mends, None)


def finish(game: Game, job: Job, way: Way | None = None) -> None:
    premise, patron = job.written, person_in(game, job, "patron")
    way, brought = way or Way("", premise.thanks), _hand_over(game, job, bool(way and way.keep))
    if job.finished and (not brought or _lost_on_the_way(game, job)):
        way = Way("", game.phrases.choose("jobs.empty_handed"), pay=0, leaves="")
    elif not can_speak(patron) and not premise.unpaid:
        way = Way("", game.phrases.choose("jobs.unpaid"), 0, way.leaves)
    why = _settle_the_pay(game, job, way)
    coins = reward_of(game, job)
    if way.told:
        game.tell(told(game, job, way.told), tone="good" if way.pay else "odd")
    wind_up(game, job, "done")
    _mark_the_town(game, job, way)
    if can_speak(patron):
        kind: MemoryKind = "help" if way.pay else "broken promise"
        remember(game, patron.id, kind, _memory(game, job), 2 if way.pay else -2, private=True)
    if way.friend:
        remember(game, job.cast[way.friend], "mercy", _memory(game, job), 3, private=True)
    if way.jailed and can_speak(person_in(game, job, way.jailed)):
        meet_fate(game, person_in(game, job, way.jailed), "jailed")
    for promise in game.linking(Obligation, "site", {job.id}):
        if promise.kind == "promise":
            settle(game, promise)
    game.say(f"Thread closed: {job.title.rstrip('.')}", tone="good")
    game.outcome, game.data["job"] = game.outcome or "done", job.title
    if coins:
        game.say(f"Paid: {counted(coins, 'coin')}.", "; ".join(why))
        share_out(game, coins)
        earn(game, coins, "treasure")
        _keep_back_the_advance(game, job, coins)
    if job.is_a_goal:
        milestone_met(game, job.title)
    if premise.shape != "affair" and "site" not in job.places:  # a site's is counted there
        game.tags.append("goal")


def _keep_back_the_advance(game: Game, job: Job, paid: int) -> None:
    for advance in game.linking(Obligation, "site", {job.id}):
        if advance.kind == "advance" and advance.coins <= paid:
            pay(game, advance.coins, "The advance")
            game.say(f"The {counted(advance.coins, 'coin')} paid in advance are kept back.")
            game.remove(advance)


def fail(game: Game, job: Job) -> None:
    """Its day has passed, or the party has given way."""
    premise, town = job.written, game.get(Town, job.places["town"])
    text = told(game, job, premise.fails or game.phrases.choose(f"jobs.too_late.{premise.shape}"))
    day = min(game.calendar.day, job.due + 1) if job.due else 0
    spread(game, f"{job.id} fails", text, [*filter(None, [job.thread]), town.id], day)
    scar = premise.scar or game.phrases.choose(f"jobs.scar.{premise.shape}")
    town.undergo(job.id, Change(told(game, job, scar), premise.dear))
    wind_up(game, job, "failed")
    for key, fate in premise.lost.items():
        meet_fate(game, person_in(game, job, key), fate)
    if job.thread:
        game.say(f"Thread failed: {job.title.rstrip('.')}", tone="bad")
        remember(game, job.cast["patron"], "broken promise", _memory(game, job), -1, private=True)
    if not premise.name.startswith("after ") and premise.shape != "affair":
        name = f"after {premise.name}"
        name = name if name in premises(game).entries else f"after {premise.shape}"
        game.add(Sequel(name, town.id, job.cast["patron"], job.id, bool(job.thread)))


@on(CameHome, "followers")
def see_the_freed_home(game: Game, event: CameHome) -> None:
    """Those who are part of a job wait for its end."""
    busy = {id for job in game.in_play(Job) for id in job.cast.values()}
    for person in game.linking(Person, "at", {WITH_THE_PARTY}):
        if (
            "freed" in person.traits
            and person.id not in busy
            and not game.linking(Member, "person", {person.id})
        ):
            game.tell(game.phrase("jobs.brought_home", who=person), tone="good")
            _take_in(game, person)
            remember(game, person.id, "rescue", "being brought home", 2)
