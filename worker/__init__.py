"""Jobs and stored data, on Redis and Celery or on SQLite and threads. Nothing here uses HTTP."""
