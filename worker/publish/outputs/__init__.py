"""The places where public forms go. An output is one module here, and one line in `daemon/wiring.py`."""
