"""Logs as one JSON object a line, each with the id of the request that caused it."""

import logging
from contextvars import ContextVar
from datetime import UTC, datetime
from typing import Final

import orjson

request_id: Final[ContextVar[str | None]] = ContextVar("request_id", default=None)


def fields(**values: object) -> dict[str, object]:
    """Pass this as a log call's `extra`, and the values become fields of the JSON line."""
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


def log_as_json() -> None:
    """Send all logging to standard error as JSON, including warnings and libraries' logs."""
    handler = logging.StreamHandler()
    handler.setFormatter(JsonFormatter())
    logging.basicConfig(handlers=[handler], level=logging.INFO, force=True)
    logging.captureWarnings(True)
    logging.getLogger("celery").setLevel(logging.WARNING)
    # Every request is logged, so do not spend time collecting fields that we never print.
    logging.logThreads = logging.logMultiprocessing = False
    logging._srcfile = None


def _encodable(text: str) -> str:
    """Replace lone surrogates, as in an undecodable file name, which UTF-8 cannot encode."""
    return text.encode(errors="replace").decode()
