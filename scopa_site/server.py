"""Waitress, tuned for a hall of phones that poll."""

import gc
import socket
from typing import Any

from waitress.channel import HTTPChannel
from waitress.server import create_server

LARGEST_REQUEST = 60 * 1024 * 1024  # a tournament file of 50 MB, and its envelope
# Idle connections are closed after a second, so that 480 of them (Windows allows 512) serve a full hall.
TUNING: dict[str, Any] = {"threads": 4, "connection_limit": 480, "channel_timeout": 1, "cleanup_interval": 1}


class Channel(HTTPChannel):
    def writable(self) -> bool:
        """Not while a worker is sending: the main loop would spin, and keep that worker from the GIL."""
        if not super().writable() or not self.outbuf_lock.acquire(blocking=False):
            return False
        self.outbuf_lock.release()
        return True


def make_server(application: Any, listener: socket.socket, **options: Any) -> Any:
    # What is loaded by now lives for ever, and a large tournament's snapshot is many small objects.
    gc.freeze()
    gc.set_threshold(50_000)
    server: Any = create_server(
        application, sockets=[listener], max_request_body_size=LARGEST_REQUEST, **TUNING, **options
    )
    server.channel_class = Channel
    return server
