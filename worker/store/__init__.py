"""The database: its models and every query."""
