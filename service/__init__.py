"""The HTTP service. It checks requests and words answers; `worker` does the rest."""
