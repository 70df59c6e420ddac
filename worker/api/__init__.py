"""The XRPC routes, their lexicons, and the health and metrics endpoints."""
