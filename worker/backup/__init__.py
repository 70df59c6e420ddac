"""Backs a site up to one archive, and restores it."""
