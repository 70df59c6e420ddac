"""The models, and the queries that packages share. A query is a function of a session, which `Database` runs."""
