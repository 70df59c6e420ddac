"""The publishing daemon of whats.puzzling.us. No Python name here is public: use the command and the HTTP API."""

__version__ = "0.3.0"
