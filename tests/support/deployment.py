"""The service as it is deployed: gunicorn, and with Redis also Celery workers."""

import sys
from contextlib import closing

import requests

from tests.support.processes import PATIENCE, Process, environment, free_port
from tests.support.redis_server import RedisServer
from worker.bootstrap import open_store
from worker.features.health import Health
from worker.jobs.policy import Queue
from worker.process.settings import Settings

BACK_ENDS = ["embedded", "redis"]
QUIET = {"days_ahead": 0, "stock_size": 0, "processes": 1, "concurrency": 2}
"""Small, and with no background work, unless a test asks for more."""

OUR_SERVER = "service.main --port {port}"
CELERY = ["celery", "-A", "worker.celery_app"]


class Client:
    """Each call has a connection of its own, so threads can share a client."""

    def __init__(self, url):
        self.url = url

    def request(self, method, path, **options):
        with requests.Session() as session:
            session.trust_env = False  # No proxy stands between us and loopback.
            return session.request(method, self.url + path, **{"timeout": PATIENCE} | options)

    def get(self, path, **options):
        return self.request("GET", path, **options)

    def post(self, path, body=None, **options):
        return self.request("POST", path, json=body, **options)

    def delete(self, path, **options):
        return self.request("DELETE", path, **options)

    def answers(self, path):
        try:
            return self.get(path).ok
        except requests.ConnectionError:
            return False


class ApiServer(Process):
    def __init__(self, log_path, settings, module=OUR_SERVER):
        """`module` is what follows `python -m`, with `{port}` in place of the port."""
        self.port = free_port()
        self.client = Client(f"http://127.0.0.1:{self.port}")
        command = [sys.executable, "-m", *module.format(port=self.port).split()]
        super().__init__(command, log_path, environment(**settings))

    def start(self):
        super().start()
        self.wait_until(lambda: self.client.answers("/healthz"), "the API to start")
        return self


class Deployment(Client):
    """`with Deployment(folder, "redis", queue_limit=3) as service:` starts all and kills all.

    `workers` lists each worker's arguments, which may begin with `CELERY`. `redis` is a dict of
    Redis's options. `reach` is given the started Redis, and returns the URL to use. `server` is
    the API's command. Other keywords are settings.
    The parts are `api`, `workers` and `redis`, each a `Process`.
    """

    def __init__(self, folder, back_end, *, workers=None, redis=None, reach=None, **settings):
        server = settings.pop("server", OUR_SERVER)
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder
        self.settings = QUIET | {"data_dir": folder / "data"} | settings
        self.redis = None
        self.workers = []
        self._worker_arguments = []
        if back_end == "redis":
            self.redis = RedisServer(folder / "redis", **(redis or {}))
            self._reach = reach
            usual = [["--queue=interactive"], ["--queue=batch", "--beat"]]
            self._worker_arguments = usual if workers is None else workers
        self.api = ApiServer(folder / "api.log", self.settings, server)
        super().__init__(self.api.client.url)

    def __enter__(self):
        try:
            if self.redis:
                self.redis.start()
                url = self._reach(self.redis) if self._reach else self.redis.url
                self.settings["redis_url"] = self.api.env["FREECELL_REDIS_URL"] = url
            for arguments in self._worker_arguments:
                self.add_worker(*arguments, wait=False)
            self.api.start()
            for worker in self.workers:
                self.wait_for_worker(worker)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        for process in filter(None, [self.api, *self.workers, self.redis]):
            process.kill()

    def add_worker(self, *arguments, wait=True):
        module = [] if "celery" in arguments else ["worker.main"]
        command = [sys.executable, "-m", *module, *arguments]
        log_path = self.folder / f"worker{len(self.workers)}.log"
        worker = Process(command, log_path, environment(**self.settings)).start()
        self.workers.append(worker)
        if wait:
            self.wait_for_worker(worker)
        return worker

    def wait_for_worker(self, worker):
        """Wait until it takes jobs. With no --queue, its two children send the heartbeats."""
        one_queue = any(part.startswith(("--queue", "celery")) for part in worker.command)

        def beating():
            with self.store() as store:
                health = Health(store, lease_seconds=8)
                names = health.live_workers(Queue.INTERACTIVE) + health.live_workers(Queue.BATCH)
            pids = {int(name.rpartition(":")[2]) for name in names}
            return worker.pid in pids if one_queue else len(pids & set(worker.children())) == 2

        worker.wait_until(beating, "the worker's heartbeat")

    def store(self):
        """`with service.store() as store:` opens its store directly."""
        return closing(open_store(Settings.from_environment(environment(**self.settings))))

    def ended_job(self, job_id):
        job = self.get(f"/v1/jobs/{job_id}?wait=25").json()
        assert job["state"] not in {"queued", "running"}, job
        return job
