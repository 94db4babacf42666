"""What each class founds at level 9."""

from solo.referee.contract import supplies
from solo.referee.game import Game
from solo.referee.members import Member
from solo.referee.town.contract import Founding, Seat
from solo.rulesets.barrows.sheet import class_of


@supplies
class BarrowsFounding(Founding):
    def seat(self, game: Game, member: Member) -> Seat:
        cls = class_of(game, member)
        return Seat(cls.seat, cls.title)
