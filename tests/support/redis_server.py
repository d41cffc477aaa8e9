"""A Redis of the tests' own."""

import redis

from tests.support.processes import Process, free_port, program


class RedisServer(Process):
    """`options` are those of redis.conf: `maxmemory="8mb"`, `appendfsync="always"`."""

    def __init__(self, folder, **options):
        folder.mkdir(parents=True, exist_ok=True)
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        usual = {"bind": "127.0.0.1", "port": self.port, "dir": folder, "save": ""}
        command = [program("redis-server", "redis-server")]
        for name, value in (usual | {"appendonly": "yes"} | options).items():
            command += [f"--{name.replace('_', '-')}", value]
        super().__init__(command, folder / "redis.log")

    def start(self):
        super().start()
        self.wait_until(self._answers, "Redis to start")
        return self

    def call(self, *command):
        with redis.Redis.from_url(self.url, socket_timeout=30, protocol=2) as client:
            return client.execute_command(*command)

    def _answers(self):
        try:
            return self.call("PING")
        except redis.ConnectionError:
            return False
