from concurrent.futures import ThreadPoolExecutor
from threading import Event

from kgbuild.core.batching import map_ahead


def test_work_that_was_queued_ahead_is_dropped_when_the_caller_stops():
    started, may_end = [], Event()

    def work(number):
        started.append(number)
        return number and may_end.wait(10)

    with ThreadPoolExecutor(1) as executor:
        results = map_ahead(work, range(100), executor, 30)
        assert next(results) == 0
        results.close()
        may_end.set()
    assert started in ([0], [0, 1])
