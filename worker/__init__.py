"""Jobs and stored data, on Redis and Celery or on SQLite and threads. Nothing here uses HTTP."""

from freecell.released import MOVED

# Module paths of the first release.
MOVED["worker.adapters"] = "worker.stores"
MOVED["worker.ports"] = "worker.stores.ports"
MOVED["worker.runner"] = "worker.jobs.runner"
