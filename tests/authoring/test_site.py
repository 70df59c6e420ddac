import pytest

from worker.authoring.site import may_speak_for


@pytest.mark.parametrize(
    ("url", "did", "allowed"),
    [
        ("https://Puzzles.example/", "did:web:puzzles.example", True),
        ("https://puzzles.example:8443", "did:web:puzzles.example%3A8443", True),
        ("http://127.0.0.1:8080", "did:web:puzzles.example", True),
        ("https://rival.example", "did:web:puzzles.example", False),
        ("https://guest.puzzles.example", "did:web:puzzles.example", False),
        ("https://puzzles.example@rival.example", "did:web:puzzles.example", False),
        ("https://puzzles.example", "did:plc:aaaaaaaaaaaaaaaaaaaaaaaa", False),
    ],
)
def test_a_site_gets_no_token_that_it_could_use_at_another(url, did, allowed):
    assert may_speak_for(url, did) is allowed
