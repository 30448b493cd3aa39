from tournaments.models.clubs import Club, HouseRules, Membership, Player, Role
from tournaments.models.log import Action, LogLine
from tournaments.models.matches import Match, MatchGame, Result, Seat
from tournaments.models.tournaments import Confirmation, Entrant, Stage, TableCard, Tournament, Turn

__all__ = [
    "Action",
    "Club",
    "Confirmation",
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
    "TableCard",
    "Tournament",
    "Turn",
]
