"""The models, and every query and transaction. A query is a plain function of a session, which `Database` runs."""
