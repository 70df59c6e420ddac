"""Talks to other hosts: the HTTP client with its guard and its limits, identities, proofs and the site's login."""
