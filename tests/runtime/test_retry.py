import pytest

from worker.publish.release import retry_confirmation
from worker.runtime.errors import Unreachable
from worker.runtime.timing import Timing


@pytest.mark.parametrize(("held", "at_first"), [(False, 10), (True, 60)])
def test_a_due_puzzle_is_retried_often_at_first_and_every_few_minutes_in_a_long_outage(held, at_first):
    waits = [retry_confirmation(Unreachable("down"), failures, Timing(), held=held) for failures in range(1, 2000)]
    assert max(waits[:30]) <= at_first
    assert 150 <= min(waits[1000:]) <= max(waits) <= 300
