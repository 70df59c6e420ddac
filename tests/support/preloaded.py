"""Imports all that a command may need, in the process that `forking.py` forks."""

import gc
import importlib
import pkgutil

from sqlalchemy.orm import configure_mappers

import worker

LOADED_ON_FIRST_USE = ("psycopg", "sqlalchemy.dialects.postgresql.psycopg", "tests.support.forking")

for name in (*LOADED_ON_FIRST_USE, *(module.name for module in pkgutil.walk_packages(worker.__path__, "worker."))):
    importlib.import_module(name)
configure_mappers()
# A collection in a fork would touch every object, and so copy every page.
gc.freeze()
