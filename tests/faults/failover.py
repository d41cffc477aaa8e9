"""A deployment whose Redis has a replica, behind an address that can switch to it."""

import signal
from contextlib import ExitStack, contextmanager

from tests.faults.trial import trial
from tests.support.processes import eventually
from tests.support.redis_server import RedisServer
from tests.support.switch import Switch


@contextmanager
def with_replica(folder, **settings):
    """Gives the trial, and a function that fails over, from a frozen primary if asked to."""
    with ExitStack() as stack:
        replica, switch = RedisServer(folder / "replica"), Switch(None)
        stack.callback(replica.kill)
        stack.callback(switch.close)

        def reach(primary):
            switch.leads_to = primary.port
            replica.start().call("REPLICAOF", "127.0.0.1", primary.port)
            return f"redis://127.0.0.1:{switch.port}/0"

        options = {"reach": reach, "redis": {"repl_diskless_sync_delay": 0}}
        tried = stack.enter_context(trial(folder, "redis", **options, **settings))
        primary = tried.service.redis
        eventually(lambda: primary.call("INFO").get("slave0", {}).get("state") == "online")

        def fail_over(*, frozen=False):
            if frozen:
                primary.signal(signal.SIGSTOP)
                replica.call("REPLICAOF", "NO", "ONE")
            else:
                primary.call("FAILOVER")
            eventually(lambda: replica.call("INFO")["role"] == "master", "the failover")
            switch.leads_to = replica.port

        yield tried, fail_over
