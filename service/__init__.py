"""The HTTP service. It validates requests and writes responses; `worker` does the rest."""
