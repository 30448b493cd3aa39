from concurrent.futures import ThreadPoolExecutor
from threading import Event

from scopa_site.server import InTurn


def test_nobody_waits_for_a_slow_request_to_end():
    begun, other_served = Event(), Event()

    def application(environ, start_response):
        if environ == "slow":
            begun.set()
            return other_served.wait(30)
        other_served.set()
        return True

    served = InTurn(application)
    with ThreadPoolExecutor() as threads:
        slow = threads.submit(served, "slow", None)
        begun.wait(30)
        served("quick", None)
        assert slow.result()
    assert not served.turn.locked()
