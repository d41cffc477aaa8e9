"""Threads get Redis connections in the order in which they asked."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from redis import ConnectionError as NoConnectionError

from tests.support.processes import eventually
from worker.stores.redis.pool import Pool


def test_a_freed_connection_goes_to_the_thread_that_has_waited_longest(empty_redis):
    pool, served = Pool(empty_redis.url, 1), []
    pool.timeout = 30

    def use(name):
        connection = pool.get_connection()
        served.append(name)
        pool.release(connection)

    held = pool.get_connection()
    with ThreadPoolExecutor(8) as threads:
        for number in range(8):
            threads.submit(use, number)
            eventually(lambda count=number + 1: len(pool.pool._waiting) == count)
        pool.release(held)
        use("latecomer")
    pool.disconnect()
    assert served == [*range(8), "latecomer"]


def test_a_thread_that_gives_up_holds_up_nobody(empty_redis):
    pool = Pool(empty_redis.url, 1)
    pool.timeout, held = 0.01, pool.get_connection()
    with pytest.raises(NoConnectionError):
        pool.get_connection()
    pool.release(held)
    assert pool.get_connection() is held
    pool.disconnect()
