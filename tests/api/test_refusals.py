import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.lexicons import routes
from tests.support.properties import seeded
from tests.support.puzzles import many_clues, text
from tests.support.site import TOKEN
from worker.api import solving
from worker.api.solving import GuessLimit
from worker.api.xrpc import XrpcError

PROCEDURES = ("checkGuess", "checkGuesses", "checkSolution", "checkCells", "getSolved", "reveal", "validatePuzzle")
OPEN = {"getPuzzle", "listPuzzles", "describeSite"}
BEARER = {"Authorization": f"Bearer {TOKEN}"}


def drawn(strategy, count):
    """Seeded examples, for a test that needs one running worker for them all."""
    found = []
    settings(seeded, max_examples=count)(given(strategy)(lambda example: found.append(example)))()
    return found


async def test_every_route_that_tells_a_secret_needs_a_token(site):
    worker, uri = await site.start({"api.token": ["the-token-that-is-being-retired", TOKEN]}), await site.publish()
    for token in (None, "wrong", TOKEN[:-1], TOKEN + "x"):
        replies = [await worker.post(route, token, uri=uri) for route in routes("procedure")]
        replies += [await worker.get(route, token, uri=uri) for route in routes("query") - OPEN]
        for params in ({"entries": True}, {"revision": "latest"}):
            replies += [await worker.get("getPuzzle", token, uri=each, **params) for each in (uri, site.uri("unknown"))]
        replies += [await worker.get("listPuzzles", token, state=state) for state in ("scheduled", "")]
        assert {(reply.status_code, reply.json()["error"]) for reply in replies} == {(401, "AuthenticationRequired")}
    assert await worker.guess(uri, "Thimphu", token="the-token-that-is-being-retired") == "correct"


async def test_with_no_token_set_an_empty_one_opens_nothing(site):
    worker, uri = await site.start({"api.token": None}), await site.publish()
    reply = await worker.http.get(
        "/xrpc/us.puzzling.getFullForm", params={"uri": uri}, headers={"Authorization": "Bearer"}
    )
    assert reply.status_code == 401


async def test_a_malformed_request_gets_a_400_that_names_the_field(site):
    worker, uri = await site.start(), await site.publish()
    requests = [
        ("guess", worker.post("checkGuess", uri=uri)),
        ("guess", worker.post("checkGuess", uri=uri, guess=7)),
        ("guess", worker.post("checkGuess", uri=uri, guess="x" * 1001)),
        ("uri", worker.post("checkGuess", uri="at://alice.test/us.puzzling.puzzle/p", guess="x")),
        ("clueId", worker.post("checkGuess", uri=uri, guess="x", clueId="none")),
        ("solver", worker.post("checkGuess", uri=uri, guess="x", solver=["a"])),
        ("grid.0.0", worker.post("checkSolution", uri=uri, grid=[[1]])),
        ("grid", worker.post("checkSolution", uri=uri, grid=[["A"]])),
        ("clueIds", worker.post("getSolved", uri=uri, clueIds="a")),
        ("ipuz", worker.post("validatePuzzle", ipuz={})),
        ("publishAt", worker.post("validatePuzzle", ipuz="{}", publishAt="2027-01-02T03:04:05")),
        ("guesses.0", worker.post("validatePuzzle", ipuz=text(), guesses=["x" * 1001])),
        ("clueId", worker.post("validatePuzzle", ipuz=text(), guesses=["x"], clueId="none")),
        ("clueId", worker.post("validatePuzzle", ipuz=text(clues=many_clues(1000)), guesses=["x"], clueId="none")),
        ("revision", worker.post("checkGuess", uri=uri, guess="x", revision="newest")),
        ("final", worker.post("getSolved", uri=uri, clueIds=[], final="yes")),
        ("grid", worker.post("checkCells", uri=uri, grid=[["A"]])),
        ("cells", worker.post("reveal", uri=uri, cells=[[0, 0]])),
        ("cells.0.1", worker.post("reveal", uri=uri, cells=[[0]])),
        ("guesses", worker.post("checkGuesses", uri=uri, guesses=[{"guess": "x"}] * 1001)),
        ("guesses.1.guess", worker.post("checkGuesses", uri=uri, guesses=[{"guess": "x"}, {"guess": "x" * 1001}])),
        ("guesses.0.clueId", worker.post("checkGuesses", uri=uri, guesses=[{"guess": "x", "clueId": "none"}])),
        ("clueId", worker.get("getHints", uri=uri)),
        ("clueId", worker.get("getHints", uri=uri, clueId="none")),
        ("entries", worker.get("getPuzzle", uri=uri, entries="some")),
        ("uri", worker.get("getPuzzle")),
        ("id", worker.get("getPuzzle", id="../keys")),
        ("uri", worker.get("getStatus", uri="\0")),
        ("limit", worker.get("listPuzzles", limit=101)),
        ("cursor", worker.get("listPuzzles", cursor="' OR 1=1")),
        *(("date", worker.get("listPuzzles", date=day)) for day in ("20270305", "2027-02-30", "9999-12-31")),
        ("kind", worker.get("listPuzzles", kind="\0")),
        ("order", worker.get("listPuzzles", order="up")),
        ("state", worker.get("listPuzzles", state="live")),
        ("since", worker.get("listPuzzles", since="yesterday")),
    ]
    for body in (b"", b"[]", b"{", b"\xff", b"[" * 50_000, b'{"uri": "\\ud800", "guess": ""}'):
        requests.append(("body", worker.http.post("/xrpc/us.puzzling.checkGuess", content=body, headers=BEARER)))
    replies = [await request for _, request in requests]
    assert [(reply.status_code, reply.json()["message"].partition(":")[0]) for reply in replies] == [
        (400, field) for field, _ in requests
    ]
    for field, _, fault in (reply.json()["message"].partition(": ") for reply in replies):
        assert not fault.startswith(field.rpartition(".")[2])


async def test_no_json_value_in_any_field_gets_a_500(site):
    worker, uri = await site.start(), await site.publish()
    sound = {"uri": uri, "guess": "x", "grid": [["x"]], "clueIds": ["a"], "ipuz": text()}
    leaves = st.none() | st.booleans() | st.integers() | st.text() | st.just("9999-12-31T23:59:59-23:59")
    values = st.recursive(leaves, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner), max_leaves=4)
    fields = st.sampled_from([*sound, "clueId", "solver", "publishAt", "guesses", "cells", "final", "revision"])
    for route, field, value in drawn(st.tuples(st.sampled_from(PROCEDURES), fields, values), 300):
        assert (await worker.post(route, **sound | {field: value})).status_code in (200, 400), (route, field, value)


async def test_a_body_past_the_limit_is_refused_whether_or_not_it_gives_its_length(site):
    async def endless():
        for _ in range(100):
            yield b" " * 1000

    worker = await site.start()
    for body in (b" " * 64_001, endless()):
        reply = await worker.http.post("/xrpc/us.puzzling.checkGuess", content=body, headers=BEARER)
        assert (reply.status_code, reply.json()["error"]) == (413, "PayloadTooLarge")
        assert "64,000 bytes" in reply.json()["message"]


async def test_an_unknown_route_and_a_wrong_method_answer_in_json(site):
    worker = await site.start()
    replies = [await worker.get("nothing"), await worker.get("checkGuess")]
    assert [(reply.status_code, reply.json()["error"]) for reply in replies] == [
        (404, "NotFound"),
        (405, "InvalidRequest"),
    ]


async def test_the_rate_limit_holds_one_solver_at_one_puzzle(site):
    worker = await site.start({"api.guesses_per_minute": 2})
    uri, other = await site.publish(), await site.publish("other")
    assert [await worker.guess(uri, "?", solver="a") for _ in range(2)] == ["incorrect"] * 2
    refused = await worker.post("checkGuess", uri=uri, guess="Thimphu", solver="a")
    assert refused.status_code == 429
    assert 0 < int(refused.headers["retry-after"]) <= 60
    for puzzle, solver in ((uri, {"solver": "b"}), (other, {"solver": "a"}), (uri, {})):
        assert await worker.guess(puzzle, "Thimphu", **solver) == "correct"


def test_the_rate_limit_lifts_when_retry_after_says():
    limit = GuessLimit(1, "guesses", iter([0, 20.5, 60.5]).__next__)
    limit.spend("solver", "uri")
    with pytest.raises(XrpcError) as refusal:
        limit.spend("solver", "uri")
    assert refusal.value.headers == {"Retry-After": "40"}
    limit.spend("solver", "uri")


def test_past_its_bound_the_rate_limit_forgets_the_solver_who_has_been_quiet_longest(monkeypatch):
    monkeypatch.setattr(solving, "_SOLVERS", 2)
    limit = GuessLimit(1, "guesses")
    for solver in ("insistent", "quiet"):
        limit.spend(solver, "uri")
    for newcomer in ("new", "quiet"):
        with pytest.raises(XrpcError):
            limit.spend("insistent", "uri")
        limit.spend(newcomer, "uri")
