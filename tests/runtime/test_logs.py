import json
import logging
import warnings

import pytest

from worker.runtime.logs import configure_logs, log

HOSTILE = 'x\n{"event": "forged"}\r\x1b[2J\x9b\u2028'


@pytest.fixture
def written(capsys):
    yield lambda: capsys.readouterr().err
    logging.getLogger().handlers.clear()
    logging.captureWarnings(False)


@pytest.mark.parametrize("style", ["json", "console"])
def test_an_authors_text_can_neither_start_a_line_nor_drive_a_terminal(written, style):
    configure_logs("info", style)
    log.info("puzzle.rejected", uri=HOSTILE, problems=[HOSTILE])
    logging.getLogger("httpx").warning(HOSTILE[2:])
    lines = written().splitlines()
    assert len(lines) == 2
    assert all(line.isprintable() for line in lines)


@pytest.mark.parametrize("style", ["json", "console"])
def test_a_traceback_tells_where_but_not_what(written, style):
    configure_logs("info", style)
    try:
        int("Thimphu")
    except ValueError as error:
        log.error("worker.crashed", exc_info=error)
        logging.getLogger("aiohttp.server").exception("Unhandled exception")
    text = written()
    assert (text.count("ValueError"), text.count("test_logs.py"), text.count("Thimphu")) == (2, 2, 0)


def test_with_json_the_libraries_lines_are_json_and_their_debug_lines_stay_out(written):
    configure_logs("debug", "json")
    logging.getLogger("sqlalchemy.engine").debug("executing Thimphu")
    logging.getLogger("asyncio").error("Task failed\nfuture: <Task Thimphu>")
    with warnings.catch_warnings():
        warnings.simplefilter("always")
        logging.captureWarnings(False)
        configure_logs("debug", "json")
        warnings.warn("something is old", stacklevel=1)
    text = written()
    assert [json.loads(line)["library"] for line in text.splitlines()] == ["asyncio", "py.warnings"]
    assert "Thimphu" not in text


def test_a_library_that_sets_its_own_level_stays_out_of_a_commands_output(written):
    configure_logs("critical", "json")
    logger = logging.getLogger("a.library")
    logger.setLevel(logging.WARNING)
    logger.warning("error ignored")
    assert written() == ""
