"""What anyone may read of clubs and tournaments; docs/api.md is the manual."""

from tournaments.api import clubs, players, seasons, tournaments

routers = [clubs.router, tournaments.router, players.router, seasons.router]
