"""The lifecycle's own tests, with a real program as the source."""

import pytest

from tests.end_to_end.test_lifecycle import *  # noqa: F403

pytestmark = pytest.mark.usefixtures("following")
