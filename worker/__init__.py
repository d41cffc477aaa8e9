"""Jobs and stored data, on Redis and Celery or on SQLite and threads. It knows no HTTP."""

from freecell.released import MOVED

MOVED["worker.adapters"] = "worker.stores"
MOVED["worker.ports"] = "worker.stores.ports"
MOVED["worker.runner"] = "worker.jobs.runner"
