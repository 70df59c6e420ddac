"""The operator's settings."""

from worker.settings.loading import load_settings
from worker.settings.model import Pds, Settings

__all__ = ["Pds", "Settings", "load_settings"]
