"""The HTTP service. It validates requests and writes responses; `worker` does the rest."""

from service.hosting import create_app

__all__ = ["create_app"]
