from tournaments.models.clubs import Club, HouseRules, Membership, Player, Role
from tournaments.models.log import Action, LogLine
from tournaments.models.matches import Match, MatchGame, Result, Seat
from tournaments.models.tournaments import Entrant, Stage, Tournament, Turn

__all__ = [
    "Action",
    "Club",
    "Entrant",
    "HouseRules",
    "LogLine",
    "Match",
    "MatchGame",
    "Membership",
    "Player",
    "Result",
    "Role",
    "Seat",
    "Stage",
    "Tournament",
    "Turn",
]
