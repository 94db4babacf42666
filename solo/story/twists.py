"""Twists, which draw on the campaign's own open threads, cast and places."""

from solo.core.declare import command
from solo.play import Play
from solo.story.cast import Person, Place, ids_in_the_story
from solo.story.known import Known, mention
from solo.story.results import with_full_stop
from solo.story.threads import Thread


@command("twist", "Dice, oracle", use="story")
def twist(play: Play) -> None:
    """Turn the story: something happens to an open thread, someone you know or a place you have been.

    /twist
    """
    play.foresee("d6 for what it concerns")
    play.data = {"twist": add_twist(play)}


def add_twist(play: Play, heading: str = "Twist", general: str = "Twist") -> str:
    """On a d6: 1-2 a thread, 3-4 a person, 5 a place, 6 the `general` table. A lack falls to the others."""
    threads = play.ids_in_play(Thread)
    people, places = ids_in_the_story(play, Person), ids_in_the_story(play, Place)
    subject: Known | None = None
    dice = []
    if threads or people or places:
        focus = play.roll("1d6")
        dice.append(focus.shown)
        if focus.total < 6:
            wanted = (threads, threads, people, people, places)[focus.total - 1]
            id = play.pick(wanted or threads or people or places)
            subject = play.maybe(Thread, id) or play.maybe(Person, id) or play.get(Place, id)
    if isinstance(subject, Thread):
        table, kind, start = "Thread twist", "Thread", f"“{subject.name}”: "
    elif subject:
        table, kind = ("Cast twist", "N") if isinstance(subject, Person) else ("Place twist", "L")
        start = f"{subject.name} "
    else:
        table, kind, start = general, "", ""
    draw = play.library.draw(table, play.dice)
    words = with_full_stop(start + draw.text)
    if subject:
        mention(play, kind, subject)
    lead = f"{heading}, in " if isinstance(subject, Thread) else f"{heading}: "
    play.say(lead + words, "; ".join([*dice, draw.aside]), "odd")
    play.tags.append("twist")
    return words
