import json
import socket
from datetime import timedelta

import pytest

from tests.support.puzzles import LONG_AGO, ahead, clue, invalid_record, leaked, record, sealed_record, text
from tests.support.waiting import eventually
from worker.ipuz import Matcher
from worker.puzzles.names import puzzle_id

pytestmark = pytest.mark.scripted


async def listed(worker, token=None, **params):
    return (await worker.get("listPuzzles", token, **params)).json()


def titles(page):
    return [puzzle["title"] for puzzle in page["puzzles"]]


@pytest.mark.scripted(False)
async def test_a_guess_is_correct_a_miss_or_incorrect(site):
    worker, uri = await site.start(), await site.publish()
    guesses = [{"guess": "wagadugu!"}, {"guess": "Timbuktu"}, {"guess": "Thimphu", "clueId": "a"}]
    assert [(await worker.post("checkGuess", uri=uri, **guess)).json() for guess in guesses] == [
        {"result": "correct", "clueId": "a", "answer": "Ouagadougou", "explanation": "Once Wagadugu."},
        {"result": "miss", "message": "That is in Mali."},
        {"result": "incorrect"},
    ]


async def test_the_puzzles_explanation_comes_only_when_no_clue_remains(site):
    worker, uri = await site.start(), await site.author.put("p", record(explanation="All inland."))
    await worker.reaches(uri, "published")
    partly = (await worker.post("getSolved", uri=uri, clueIds=["b", "b", "gone"])).json()
    assert partly == {"clues": [{"clueId": "b", "answer": "Thimphu"}], "remaining": 1, "finished": False}
    wholly = (await worker.post("getSolved", uri=uri, clueIds=["a", "b"])).json()
    assert (wholly["remaining"], wholly["explanation"]) == (0, "All inland.")


async def test_a_puzzle_is_served_by_uri_or_id_to_any_browser(site):
    worker, uri = await site.start(), await site.publish()
    by_uri, by_id = await worker.get("getPuzzle", None, uri=uri), await worker.get("getPuzzle", None, id=puzzle_id(uri))
    assert by_uri.json() == by_id.json()
    assert by_id.json()["ipuz"] == site.file(uri).read_text("utf-8")
    assert by_id.headers["access-control-allow-origin"] == "*"


async def test_a_browser_that_has_the_puzzle_is_not_sent_it_again_until_it_changes(site):
    worker, uri = await site.start(), await site.publish()
    first = await worker.get("getPuzzle", None, uri=uri)
    for held in (first.headers["etag"], f'"other", W/{first.headers["etag"]}'):
        again = await worker.http.get(first.url, headers={"If-None-Match": held})
        assert (again.status_code, again.content, again.headers["etag"]) == (304, b"", first.headers["etag"])
    await site.publish(title="Edited")
    assert "Edited" in (await worker.http.get(first.url, headers={"If-None-Match": first.headers["etag"]})).text


async def test_the_open_routes_answer_a_preflight_and_the_sites_own_do_not(site):
    worker = await site.start()
    asking = {"Origin": "https://site.example", "Access-Control-Request-Method": "GET"}
    open_routes = [f"/xrpc/us.puzzling.{name}" for name in ("getPuzzle", "listPuzzles", "describeSite")]
    for path in (*open_routes, "/.well-known/jwks.json"):
        reply = await worker.http.options(path, headers=asking)
        assert (reply.status_code, reply.headers["access-control-allow-origin"]) == (204, "*")
        assert "GET" in reply.headers["access-control-allow-methods"]
        assert "*" in reply.headers["access-control-allow-headers"]
    for path in ("/xrpc/us.puzzling.checkGuess", "/metrics"):
        reply = await worker.http.options(path, headers=asking)
        assert (reply.status_code, "access-control-allow-origin" in reply.headers) == (405, False)


async def test_the_site_describes_itself_with_only_the_public_half_of_its_key(site):
    worker = await site.start({"timezone": "America/New_York"})
    described = (await worker.get("describeSite", None)).json()
    (key,) = (await worker.http.get("/.well-known/jwks.json")).json()["keys"]
    assert described == {"collection": "us.puzzling.puzzle", "timezone": "America/New_York", "sealingKey": key}
    assert (key["kid"], "d" in key) == (site.keys.kids[0], False)


async def test_a_scrape_never_shows_figures_from_before_it_was_asked_for(site):
    worker = await site.start()
    for count in (1, 2, 3):
        await worker.reaches(await site.author.put(f"p{count}", record()), "published")
        assert await worker.metric("puzzles", state="published") == count


async def test_an_unpublished_puzzle_cannot_be_told_from_an_unknown_one(site):
    worker = await site.start()
    records = {"scheduled": record(at=ahead(hours=1)), "draft": record(at=LONG_AGO.replace(year=3000))}
    for state, value in (records | {"rejected": invalid_record()}).items():
        await worker.reaches(await site.author.put(state, value), state)
    for uri in map(site.uri, ("unknown", "scheduled", "draft", "rejected")):
        replies = [
            await worker.get("getPuzzle", uri=uri),
            await worker.post("checkGuess", uri=uri, guess="Thimphu"),
            await worker.post("checkSolution", uri=uri, grid=[["A"]]),
            await worker.post("getSolved", uri=uri, clueIds=["a"]),
            await worker.get("getPuzzle", uri=uri, entries=True),
            await worker.get("getHints", uri=uri, clueId="a"),
            await worker.get("getFullForm", uri=uri, revision="live"),
            await worker.post("checkGuesses", uri=uri, guesses=[]),
            await worker.post("checkCells", uri=uri, grid=[["A"]]),
            await worker.post("reveal", uri=uri),
        ]
        assert {(reply.status_code, reply.text) for reply in replies} == {
            (400, '{"error":"PuzzleNotFound","message":"There is no such puzzle here."}')
        }
    assert await listed(worker) == {"puzzles": []}


async def test_pages_run_from_the_latest_and_neither_skip_nor_repeat_a_tie(site, database_url):
    worker = await site.start({"database.url": database_url, "timezone": "America/New_York"})
    days = [0, 1, 1, 1, 2]
    uris = await site.author.create_many(
        {f"p{n}": record(f"Day {day}", LONG_AGO + timedelta(days=day)) for n, day in enumerate(days)}
    )
    await worker.reaches(await site.author.put("coming", record("Coming", ahead(hours=1))), "scheduled")
    for uri in uris:
        await worker.reaches(uri, "published")

    pages = [await listed(worker, limit=2)]
    while "cursor" in pages[-1]:
        pages.append(await listed(worker, limit=2, cursor=pages[-1]["cursor"]))
    assert list(map(titles, pages)) == [["Day 2", "Day 1"], ["Day 1", "Day 1"], ["Day 0"]]
    assert sorted(puzzle["uri"] for page in pages for puzzle in page["puzzles"]) == uris
    assert {"date": "03/04/2020", "kind": "list", "state": "published"}.items() <= pages[-1]["puzzles"][0].items()

    second_day = (LONG_AGO + timedelta(days=2)).isoformat()
    assert titles(await listed(worker, since=second_day)) == ["Day 2"]
    assert titles(await listed(worker, until=second_day, limit=1)) == ["Day 1"]
    assert titles(await listed(worker, author=site.account.did)) == []
    assert titles((await worker.get("listPuzzles", state="scheduled")).json()) == ["Coming"]


async def test_the_editor_gets_the_latest_text_verbatim_though_it_is_sealed_and_invalid(site):
    worker, uri = await site.start(), await site.publish()
    broken = "\ufeff{ not yet JSON\r\n"
    await site.author.put("p", sealed_record(site.keys, site.author.did, broken))
    await eventually(lambda: worker.codes(uri), {"not-json"})
    full_form, status = (await worker.get("getFullForm", uri=uri)).json(), await worker.status(uri)
    assert full_form == {"ipuz": broken, "cid": status["latestCid"], "publishAt": "2020-03-05T03:00:00.000Z"}
    assert status["state"] == "published"
    assert status["liveCid"] != status["latestCid"]


async def test_status_has_the_commands_diagnosis_and_says_when_an_author_is_not_allowed(site):
    worker, uri = await site.start(), await site.author.put("p", record(at=ahead(hours=1)))
    await worker.reaches(uri, "scheduled")
    printed, status = json.loads((await site.command("status", uri, "--json"))[1]), await worker.status(uri)
    assert (status["diagnosis"], status["why"], status["advice"]) == ("scheduled", printed["why"], printed["advice"])
    unknown, barred = await worker.status(site.uri("unknown")), await worker.status(site.uri("p", site.account.did))
    assert ("not allowed" in unknown["message"], unknown.get("reason")) == (False, None)
    assert ("not allowed" in barred["message"], barred["reason"]) == (True, "author-not-allowed")


async def test_a_preview_gives_the_public_form_and_results_and_minds_published_ids(site):
    worker, uri = await site.start(), await site.publish()
    preview = await worker.post(
        "validatePuzzle", ipuz=text(), publishAt="2027-01-02T03:04:05Z", guesses=["thimphu", "?"]
    )
    assert [result["result"] for result in preview.json()["results"]] == ["correct", "incorrect"]
    assert json.loads(preview.json()["public"])["date"] == "01/02/2027"
    assert not leaked(preview.json()["public"])

    reused = text(clues=[clue("a", "Of Peru", "Lima")])
    assert (await worker.post("validatePuzzle", ipuz=reused)).json()["valid"]
    refused = (await worker.post("validatePuzzle", ipuz=reused, uri=uri, guesses=["Lima"])).json()
    assert refused.keys() == {"valid", "problems"}
    assert [problem["code"] for problem in refused["problems"]] == ["clue-id-reused"]


async def test_a_client_that_has_closed_its_sending_side_gets_its_reply(site):
    worker = await site.launch()
    with socket.create_connection(worker.settings.api.address, timeout=30) as connection:
        connection.sendall(b"GET /healthz HTTP/1.1\r\nHost: worker\r\n\r\n")
        connection.shutdown(socket.SHUT_WR)
        assert connection.recv(1000).endswith(b'{"alive":true}')


async def test_a_bug_in_matching_gets_a_json_500_and_logs_no_guess(site, monkeypatch):
    worker, uri = await site.start(), await site.publish()
    monkeypatch.setattr(Matcher, "guess", lambda _, guess, clue_id: {}[guess])
    assert await worker.guess(uri, "Thimphu") == "InternalServerError"
    (line,) = await eventually(lambda: site.events("request.crashed"))
    assert not leaked(line.pop("traceback"))
