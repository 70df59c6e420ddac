from datetime import UTC, datetime

import pytest

from worker.network.rationing import Budget

NOW = datetime(2027, 3, 5, tzinfo=UTC)
IN_A_MINUTE = str(int(NOW.timestamp()) + 60)


@pytest.mark.parametrize(
    ("status", "headers", "remaining", "wait"),
    [
        (200, {"ratelimit-remaining": "7", "ratelimit-reset": IN_A_MINUTE}, 7, 61),
        (200, {"ratelimit-remaining": "7", "ratelimit-reset": "60"}, 7, 61),
        (429, {"ratelimit-remaining": "7", "ratelimit-reset": IN_A_MINUTE, "retry-after": "9"}, 0, 9),
        (429, {"retry-after": "soon"}, 0, 5),
        (429, {"retry-after": "0"}, 0, 1),
        (429, {"retry-after": "9999999999"}, 0, 86_400),
    ],
)
def test_headers_give_what_is_left_and_a_bounded_wait(status, headers, remaining, wait):
    budget = Budget.of(status, headers, NOW)
    assert (budget.remaining, (budget.reset_at - NOW).total_seconds()) == (remaining, wait)


@pytest.mark.parametrize("headers", [{}, {"ratelimit-remaining": "-1", "ratelimit-reset": "9" * 400}])
def test_a_host_that_says_nothing_usable_has_no_budget(headers):
    assert Budget.of(200, headers, NOW) is None
