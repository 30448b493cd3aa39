"""The seam between a game and whatever it is played for, such as a tournament's match."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import TYPE_CHECKING, Any, Protocol

if TYPE_CHECKING:
    from django.contrib.auth.models import User

    from scoring.models import Game


@dataclass(frozen=True)
class Hosting:
    """What a game's pages show on behalf of its host."""

    sides: tuple[str, ...]
    title: str = ""
    home_url: str = ""
    #: Included under the totals and refreshed with the score sheet; it sees `hosting` and `can_score`.
    template: str = ""
    context: Mapping[str, Any] = field(default_factory=dict)
    #: When time will be called.
    ends_at: datetime | None = None


class Host(Protocol):
    def lock(self, game: "Game") -> None:
        """Take the host's lock. Called inside the transaction, before the game is locked."""

    def objection(self, game: "Game", by: "User | None") -> str | None:
        """The code of the refusal, if this person may not write to the game now."""

    def changed(self, game: "Game", by: "User | None") -> None:
        """The game's rounds changed. Called in the same transaction."""

    def held(self, game: "Game") -> None:
        """A round that it objected to was stored. Called in the same transaction."""

    def sides(self, game: "Game") -> tuple[str, ...]:
        """The names alone, which every save answers with."""

    def describe(self, game: "Game") -> Hosting:
        """Whenever any of this changes, the host must call `services.touch`: polls do not ask again."""


class NoHost:
    """A casual game answers to nobody and keeps its own names."""

    def lock(self, game: "Game") -> None:
        pass

    def objection(self, game: "Game", by: "User | None") -> str | None:
        return None

    def changed(self, game: "Game", by: "User | None") -> None:
        pass

    def held(self, game: "Game") -> None:
        pass

    def sides(self, game: "Game") -> tuple[str, ...]:
        return self.describe(game).sides

    def describe(self, game: "Game") -> Hosting:
        return Hosting(sides=tuple(game.sides))


_hosts: dict[str, Host] = {"": NoHost()}


def register(name: str, host: Host) -> None:
    _hosts[name] = host


def host_of(game: "Game") -> Host:
    return _hosts[game.host]
