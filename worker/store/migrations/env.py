"""Runs the migrations inside the caller's transaction, so that they apply whole or not at all."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], transactional_ddl=True)
context.run_migrations()
