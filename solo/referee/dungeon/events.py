"""What the dungeon tells the town, the road and the game in play."""

from dataclasses import dataclass

from solo.referee.contract import Task
from solo.referee.dungeon.records import Site
from solo.referee.members import Member
from solo.referee.trials import Verdict


@dataclass
class SettingOut:
    """The party makes for a site. Whoever tells the journey sets `stopped` if it doesn't get there yet."""

    site: Site
    stopped: bool = False


@dataclass
class CameOut:
    """The party is in the open air at the mouth of the site, and wants to go home."""

    site: Site


@dataclass
class GoalReached:
    site: Site


@dataclass
class TaskTried:
    """Someone has rolled for a task, and it has been told. A game may add what a mishap costs."""

    member: Member
    task: Task
    verdict: Verdict
