"""What happens to jobs between lines: scenes on arrival, last questions, deadlines and the rival band."""

from typing import Any

from solo.core.choice import Option
from solo.core.declare import on, resumes
from solo.referee.adventures.jobs.affairs import bring_leads
from solo.referee.adventures.jobs.cases import can_speak
from solo.referee.adventures.jobs.endings import fail, finish, wind_up
from solo.referee.adventures.jobs.offers import offer_sequels, send_a_caller
from solo.referee.adventures.jobs.opening import open_the_way, write_the_terms
from solo.referee.adventures.jobs.premises import Way
from solo.referee.adventures.jobs.progress import advance
from solo.referee.adventures.jobs.questioning import notice_a_confession
from solo.referee.adventures.jobs.stages import bring_foes, slip
from solo.referee.adventures.jobs.state import (
    Job,
    errand_of,
    has_company,
    in_hand,
    is_there,
    person_in,
    place_name,
    spot_key,
    thread_of,
    told,
    worded,
)
from solo.referee.adventures.jobs.steps import point_the_way
from solo.referee.adventures.news import hear_the_news, spread
from solo.referee.adventures.plans import PLANS
from solo.referee.adventures.rivals import Rivals, names_of_the_band
from solo.referee.adventures.schemes import Intrigue
from solo.referee.dungeon.known_state import Site
from solo.referee.events import Settling
from solo.referee.game import Game
from solo.referee.model.members import Member
from solo.referee.road.events import Marched
from solo.referee.things.events import Looking, Surveying
from solo.referee.world.settlements import Change, Town
from solo.story.house_rules import REFEREE

# In days: for which a job lies before the rival band asks after it, and then before they set out.
LYING, PREPARING = 6, 5
SNAPPED_UP = 3  # one in so many of the offers that no one takes is done by them at the last moment
WITHDRAWN = 30  # days after which an offer with no deadline is


def _free(game: Game) -> bool:
    return bool(game.party) and not (has_company(game) or (game.choice and game.choice.blocking))


def _set_the_scene(game: Game, job: Job) -> None:
    """A stage with no deed to wait for happens at once."""
    stage, job.seen = job.now, game.where.spot
    if stage.scene:
        game.tell(told(game, job, stage.scene), tone="odd" if stage.at == "road" else "")
    if stage.do or stage.who or stage.accuse:
        if stage.scene or stage.at != "town" or stage.after:
            point_the_way(game, job)
        return
    if stage.told:
        game.tell(told(game, job, stage.told))
    if stage.foes:
        bring_foes(game, job, stage)
    else:
        advance(game, job)


@on(Marched)
def meet_trouble_on_the_way(game: Game, marched: Marched) -> None:
    """Whoever walks on without dealing with it has the worst of it."""
    for job in [] if marched.stopped else in_hand(game):
        if job.now.at == "road" and thread_of(game, job).active:
            marched.stopped = True
            if job.seen:
                game.tell(told(game, job, job.now.fail or game.phrases.choose("jobs.no_luck")), tone="bad")
                slip(game, job, job.now)
            else:
                _set_the_scene(game, job)
            return


@on(Surveying)
def describe_the_scene(game: Game, surveying: Surveying) -> None:
    for job in [] if game.underground else in_hand(game):
        if job.now.scene and job.seen == game.where.spot:
            surveying.texts.append(worded(game, job, job.now.scene))


@on(Looking)
def look_at_the_scene(game: Game, looking: Looking) -> None:
    for job in [] if game.in_town or game.present.threat else in_hand(game):
        if job.now.scene and job.seen == game.where.spot:
            game.tell(worded(game, job, job.now.scene))
            point_the_way(game, job)
            looking.described = True


def _ask_which_way(game: Game, job: Job) -> None:
    job.asked = True
    options = [
        Option(worded(game, job, way.label).rstrip("."), str(n)) for n, way in enumerate(job.written.ways)
    ]
    *told_first, question = told(game, job, job.written.ask or "What now?").rpartition("\n")
    if told_first[0]:
        game.tell(told_first[0], tone="odd")
    game.offer(question, options, "job-way", {"job": job.id})


@resumes("job-way")
def take_a_way(game: Game, key: str, data: dict[str, Any]) -> None:
    if (job := game.get(Job, data["job"])).active:
        finish(game, job, job.written.ways[int(key)])


def _lose_the_patron(game: Game, job: Job) -> None:
    errand = errand_of(game, job)
    if errand and errand.status == "open" and not can_speak(person_in(game, job, "patron")):
        errand.status = "void"
        game.say(told(game, job, game.phrases.choose("jobs.no_patron")), tone="bad")
        write_the_terms(game, job)


def _goes_on(game: Game, job: Job) -> bool:
    """Takes a job one step further, if it needs no more from the player for that."""
    stage, thread = job.now, thread_of(game, job)
    speaker = person_in(game, job, stage.who) if stage.who else None
    site = game.maybe(Site, job.places.get("site", "none")) if stage.at == "site" else None
    member = game.maybe(Member, job.member) if job.member else None
    if thread.status == "closed" and job.member:
        wind_up(game, job, "done")
    elif thread.status == "closed":  # settled in the player's own story
        finish(game, job, Way("", "", leaves=""))
    elif member and not member.active:
        game.say(f"Thread abandoned: {job.title.rstrip('.')}")
        wind_up(game, job, "dropped")
    elif not thread.active:
        if job.due and job.written.dealt:  # with no one on it, its day will come
            fail(game, job)
        else:
            wind_up(game, job, "dropped")
    elif 0 < job.due < game.calendar.day:
        fail(game, job)
    elif job.begins:
        if job.begins > game.calendar.day or not game.in_town:
            return False
        open_the_way(game, job)
        game.tell(
            told(
                game,
                job,
                game.phrases.choose("jobs.word_comes"),
                place=place_name(game, job.places[stage.at]),
            )
        )
        point_the_way(game, job)
    elif speaker and not can_speak(speaker):
        game.tell(game.phrase("jobs.no_word", who=speaker))
        advance(game, job)
    elif (site and site.finished) or (
        stage.at == "road" and game.where.spot == spot_key(game, job.places["far"])
    ):
        advance(game, job)
    elif stage.accuse and notice_a_confession(game, job):
        pass
    elif not is_there(game, job, stage) or job.asked:
        return False
    elif job.finished and job.written.ways and (job.member or can_speak(person_in(game, job, "patron"))):
        _ask_which_way(game, job)
    elif job.finished:
        finish(game, job)
    elif job.seen != game.where.spot or not (stage.do or stage.who or stage.accuse):
        _set_the_scene(game, job)
    else:
        return False
    return True


def _is_lying(game: Game, job: Job) -> bool:
    site = game.maybe(Site, job.places.get("site", "none"))
    begun = job.done or job.tries or (job.seen and job.now.at != "town") or (site and site.entered)
    return not (begun or job.is_personal or (job.thread and (job.written.one_way or job.written.suspects)))


def _let_rivals_look(game: Game, job: Job) -> None:
    """They give notice, and only of one job at a time."""
    today, town = game.calendar.day, game.get(Town, job.places["town"])
    if not job.rivals:
        in_time = not job.due or today + PREPARING <= job.due
        busy = any(other.rivals for other in game.in_play(Job))
        if game.where.spot == town.id and today - job.posted >= LYING and in_time and not busy:
            job.rivals, band = today + PREPARING, names_of_the_band(game, game.the(Rivals))
            text = game.phrase("jobs.rivals.asking", **band, title=job.title, day=job.rivals)
            spread(game, f"{job.id} rivals {today}", text, [game.the(Rivals).band, town.id])
    elif job.rivals <= today:
        _lose_to_rivals(game, job)


def _lose_to_rivals(game: Game, job: Job) -> None:
    town = game.get(Town, job.places["town"])
    rivals = game.the(Rivals)
    text = told(game, job, game.phrases.choose("jobs.rivals.done"), **names_of_the_band(game, rivals))
    spread(game, f"{job.id} taken", text, [rivals.band, town.id], job.rivals or job.due)
    town.undergo("rivals", Change(game.phrase("jobs.rivals.seen", **names_of_the_band(game, rivals))))
    rivals.taken += 1
    wind_up(game, job, "taken")


def _keep_on_offer(game: Game, job: Job) -> None:
    if not can_speak(person_in(game, job, "patron")):
        wind_up(game, job, "dropped")
    elif 0 < job.due < game.calendar.day:
        snapped_up = PLANS.on(game) and not game.world_random("snapped up", job.id).randrange(SNAPPED_UP)
        (_lose_to_rivals if snapped_up else fail)(game, job)
    elif not job.due and game.calendar.day - job.posted > WITHDRAWN:
        wind_up(game, job, "dropped")


@on(Settling, "world")
def keep_jobs_moving(game: Game, event: Settling) -> None:
    """As with plans, nothing falls while the party is underground."""
    if game.mode != "play" or game.underground or not REFEREE.on(game) or not _free(game):
        return
    for job in game.in_play(Job):
        if PLANS.on(game) and _is_lying(game, job) and not (job.rivals > job.due > 0):
            _let_rivals_look(game, job)
        if job.active and not job.thread:
            _keep_on_offer(game, job)
        elif job.active:
            _lose_the_patron(game, job)
        while job.active and job.thread and _free(game) and _goes_on(game, job):
            pass
    if game.in_town and _free(game):
        if game.the(Intrigue).untold:
            hear_the_news(game)
        offer_sequels(game)
        bring_leads(game)
        send_a_caller(game)
