"""Copies whole tables out of one database and into another of either kind.

The tables are read from the database itself, not from the models, so this works at every version of the schema.
"""

from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from itertools import islice
from typing import Any

from sqlalchemy import JSON, Column, Connection, DateTime, LargeBinary, MetaData, Table, event, func, select
from sqlalchemy.engine.interfaces import ReflectedColumn
from sqlalchemy.orm import Session

from worker.store.models import Base, Instant

Row = dict[str, Any]  # with values that JSON can hold
_VERSION_TABLE = "alembic_version"
_SEEDED_TABLE = "feed"  # a migration gives it a row
_ROWS_AT_ONCE = 50  # one row can be megabytes


@contextmanager
def snapshot(session: Session) -> Iterator[Connection]:
    """Yields a connection that sees the database as it was at one moment, and that holds up no writer."""
    with session.connection().engine.connect() as connection:
        if connection.dialect.name == "sqlite":
            connection.exec_driver_sql("BEGIN")
        else:
            connection.execution_options(isolation_level="REPEATABLE READ", postgresql_readonly=True)
        yield connection


def stored_tables(connection: Connection) -> list[Table]:
    """Returns the worker's tables as the database has them, each after those that it refers to."""
    return [table for table in _all_tables(connection) if table.name in Base.metadata.tables]


def tables_with_rows(connection: Connection) -> list[str]:
    tables = [table for table in _all_tables(connection) if table.name not in (_VERSION_TABLE, _SEEDED_TABLE)]
    return sorted(table.name for table in tables if connection.scalar(select(select(table).exists())))


def drop_schema(connection: Connection) -> None:
    for table in reversed(_all_tables(connection)):
        if table.name in (*Base.metadata.tables, _VERSION_TABLE):
            table.drop(connection)


def read_rows(connection: Connection, table: Table) -> Iterator[Row]:
    for row in connection.execute(select(table).execution_options(yield_per=_ROWS_AT_ONCE)):
        yield {name: _for_json(value) for name, value in row._asdict().items()}


def replace_rows(connection: Connection, table: Table, rows: Iterable[Row]) -> int:
    """Makes these the table's only rows, and counts them. Raises KeyError if one lacks a column."""
    connection.execute(table.delete())
    parsers, count = {column.name: _parser(column) for column in table.columns}, 0
    parsed = (
        {name: None if row[name] is None else parse(row[name]) for name, parse in parsers.items()} for row in rows
    )
    while batch := list(islice(parsed, _ROWS_AT_ONCE)):
        connection.execute(table.insert(), batch)
        count += len(batch)
    # SQLite numbers a new row after the highest. PostgreSQL has to be told.
    if connection.dialect.name == "postgresql" and (serial := table.autoincrement_column) is not None:
        connection.execute(select(func.setval(func.pg_get_serial_sequence(table.name, serial.name), func.max(serial))))
    return count


def _all_tables(connection: Connection) -> list[Table]:
    metadata = MetaData()
    event.listen(metadata, "column_reflect", _use_portable_type)
    metadata.reflect(connection)
    return metadata.sorted_tables


def _use_portable_type(_: object, __: Table, column: ReflectedColumn) -> None:
    if isinstance(column["type"], DateTime):
        column["type"] = Instant()
    elif isinstance(column["type"], JSON):
        column["type"] = JSON(none_as_null=column["nullable"])


def _for_json(value: object) -> object:
    if isinstance(value, bytes):
        return b64encode(value).decode()
    return value.isoformat() if isinstance(value, datetime) else value


def _parser(column: Column[Any]) -> Callable[[Any], object]:
    if isinstance(column.type, Instant):
        return datetime.fromisoformat
    return b64decode if isinstance(column.type, LargeBinary) else lambda value: value
