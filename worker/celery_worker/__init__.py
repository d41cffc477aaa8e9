"""A Celery worker. Its main process does the housekeeping, and its forked children run tasks."""
