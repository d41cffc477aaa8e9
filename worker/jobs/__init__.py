"""The job queue. docs/queue.md explains it; `policy.py` makes every scheduling decision."""
