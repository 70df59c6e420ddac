"""One line an event on stderr, for the worker and its libraries alike."""

import asyncio
import logging
import sys
import traceback
from pathlib import Path

import structlog
from structlog.typing import EventDict, Processor, WrappedLogger

from worker.runtime.errors import describe

log: structlog.stdlib.BoundLogger = structlog.get_logger("worker")


def configure_logs(level: str, style: str) -> None:
    terminal = sys.stderr.isatty()
    renderer: list[Processor] = [structlog.processors.JSONRenderer()]
    if style == "console" or (style == "auto" and terminal):
        renderer = [structlog.dev.ConsoleRenderer(colors=terminal, repr_native_str=True, pad_event_to=24)]
    stamps: list[Processor] = [structlog.processors.add_log_level, structlog.processors.TimeStamper("iso")]
    structlog.configure(
        processors=[structlog.stdlib.filter_by_level, *stamps, structlog.stdlib.ProcessorFormatter.wrap_for_formatter],
        logger_factory=structlog.stdlib.LoggerFactory(),
        wrapper_class=structlog.stdlib.BoundLogger,
    )
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            foreign_pre_chain=[*stamps, _as_library_event],
            processors=[structlog.stdlib.ProcessorFormatter.remove_processors_meta, _without_message, *renderer],
        )
    )
    handler.addFilter(_is_not_a_cancellation)
    # A library that sets its own level would otherwise add lines to a command's one-line error.
    handler.setLevel(level.upper())
    # Below WARNING, libraries log SQL parameters and URLs, so the level setting does not reach them.
    logging.basicConfig(handlers=[handler], level=max(logging.WARNING, logging.getLevelName(level.upper())), force=True)
    logging.getLogger("worker").setLevel(level.upper())
    # These warn of things that the worker reports itself, or that do no harm.
    for name in ("picows", "apscheduler", "psycopg"):
        logging.getLogger(name).setLevel(logging.ERROR)
    logging.captureWarnings(True)


def _is_not_a_cancellation(entry: logging.LogRecord) -> bool:
    """Drops the error that APScheduler logs when the worker stops between a job's submission and its start."""
    return not (entry.exc_info and isinstance(entry.exc_info[1], asyncio.CancelledError))


def _as_library_event(_: WrappedLogger, __: str, event: EventDict) -> EventDict:
    # The lines after the first are where asyncio and others print the objects involved.
    message = str(event["event"]).strip().partition("\n")[0][:200]
    return {**event, "event": "library.message", "library": event["_record"].name, "message": message}


def _without_message(_: WrappedLogger, __: str, event: EventDict) -> EventDict:
    """Keeps where an exception came from, and leaves out its message, which may quote an answer."""
    raised = event.pop("exc_info", None)
    error = raised[1] if isinstance(raised, tuple) else raised
    if isinstance(error, BaseException):
        event["error"] = describe(error)
        event["traceback"] = [
            f"{'/'.join(Path(frame.filename).parts[-2:])}:{frame.lineno} {frame.name}"
            for frame in traceback.extract_tb(error.__traceback__)
        ]
    return event
