"""Logs as one JSON object a line, each with the id of the request that caused it."""

import logging
from contextvars import ContextVar
from datetime import UTC, datetime
from typing import Any, Final

import orjson

request_id: Final[ContextVar[str | None]] = ContextVar("request_id", default=None)


def fields(**values: object) -> dict[str, object]:
    """The `extra` of a log call whose values become fields of its line."""
    return {"fields": values}


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC),
            "level": record.levelname.lower(),
            "logger": record.name,
            "pid": record.process,
            "message": _encodable(record.getMessage()),
        }
        if current := request_id.get():
            line["request_id"] = current
        line.update(getattr(record, "fields", ()))
        if record.exc_info:
            line["exception"] = _encodable(self.formatException(record.exc_info))
        return orjson.dumps(line).decode()


def log_config(level: str) -> dict[str, Any]:
    """For `logging.config.dictConfig`. It covers Celery's and gunicorn's own lines too."""
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"json": {"()": JsonFormatter}},
        "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "json"}},
        "root": {"level": level, "handlers": ["stderr"]},
        "loggers": {
            "gunicorn.error": {"level": level, "handlers": [], "propagate": True},
            "gunicorn.access": {"level": "WARNING", "handlers": [], "propagate": False},
            "celery": {"level": "WARNING"},
            "flask-limiter": {"level": "WARNING"},
        },
    }


def _encodable(text: str) -> str:
    """Half a surrogate pair, as in an undecodable file name, has no UTF-8."""
    return text.encode(errors="replace").decode()
