"""Background work at the end of the game."""

from threading import Event, Thread

from qgame.scenes.shared.jobs import MOST_AT_ONCE, Jobs


def test_waiting_after_closing_ends_though_a_job_never_started():
    jobs, go = Jobs(), Event()
    started = [jobs.start(lambda _: go.wait()) for _ in range(MOST_AT_ONCE + 1)]
    jobs.close()
    go.set()
    waiter = Thread(target=jobs.wait, daemon=True)
    waiter.start()
    waiter.join(30)
    assert started[-1].future.cancelled() and not waiter.is_alive()
