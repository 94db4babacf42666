"""Scenes, and the test of whether one goes as expected."""

from typing import Annotated

from solo.core.arguments import NO_EDGE, Edge, text
from solo.core.declare import command
from solo.core.state import Entity
from solo.dice.odds import chance
from solo.story.house_rules import house_rule
from solo.story.prose import track_tags
from solo.story.telling import Telling
from solo.story.twists import add_twist

SCENE_TEST = house_rule(__name__, "scene-test", ("off", "on"), "On tests every scene, as --test does.")
AS_EXPECTED = 3


class Scene(Entity):
    """The scene being played."""

    KIND = "story-scene"
    number: int = 0
    title: str = ""


@command("scene", "Story", use="story")
def scene(
    play: Telling, title: Annotated[str, text("TITLE")] = "", *, test: bool = False, edge: Edge = NO_EDGE
) -> None:
    """Start a scene, and test whether it goes as you expect.

    The title is a heading in the journal. --test rolls a d6: on 3 or more the scene is as expected, on 2
    it is altered, and on 1 something interrupts it. Add --adv when things are in hand and --dis when they
    are not.

    /scene At the ferry
    /scene Asking the miller for the key --test
    """
    current = play.the(Scene)
    current.number += 1
    current.title = title or f"Scene {current.number}"
    play.say(current.title, role="scene")
    play.data = {"scene": current.number, "title": current.title}
    track_tags(play, title)
    if test or edge != NO_EDGE or SCENE_TEST.on(play):
        _test(play, edge.dice(6))


def _test(play: Telling, dice: str) -> None:
    play.foresee(f"as expected on {AS_EXPECTED}+ on {dice}", chance(f"{dice}>={AS_EXPECTED}"))
    roll = play.roll(dice)
    aside = f"{roll.shown}, needs {AS_EXPECTED}"
    if roll.total >= AS_EXPECTED:
        play.outcome = "expected"
        play.say("It begins as you expect.", aside, "good")
    elif roll.total == AS_EXPECTED - 1:
        play.outcome = "altered"
        change = play.library.draw("Scene change", play.dice)
        play.say(f"Altered: {change.text}", f"{aside}; {change.aside}", "odd")
    else:
        play.outcome = "interrupted"
        play.say("Something else happens first.", aside, "bad")
        add_twist(play, "Interruption", "Scene interruption")
