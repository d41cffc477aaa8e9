"""Jobs and stored data, on Redis and Celery or on SQLite and threads. It knows no HTTP."""
