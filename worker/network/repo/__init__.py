"""Reads atproto repos: identities, listings, and proofs of records."""
