"""Turns what the store holds into the JSON that the API and the commands both give."""
