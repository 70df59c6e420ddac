"""Steps that tests of backups, restores and lost databases share."""

from tests.support.events import read_feed
from tests.support.waiting import eventually


async def back_up(site):
    await eventually(lambda: site.workers[-1].metric("deliveries_pending"), 0)
    status, out, err = await site.command("backup", "backups")
    assert (status, err) == (0, "")
    return site.folder / out.strip()


async def lose_database(site):
    await site.workers[-1].stop()
    for file in site.folder.glob("data/worker.db*"):
        file.unlink()


async def restore(site, archive, changes=None):
    """Stops the worker, and replaces its database with the archive's. Returns what the command printed."""
    await lose_database(site)
    site.configure(changes).replace(site.workers[-1].config)
    status, out, err = await site.command("restore", archive)
    assert (status, err) == (0, "")
    return out


async def at_rest(site):
    """Waits until a worker that has just started has audited its outputs, and has nothing left to fetch or write."""
    worker = site.workers[-1]
    for output in worker.settings.outputs:
        await eventually(lambda output=output: worker.part(f"{output}-audit"), "ok")
    await worker.drained()
    await eventually(lambda: worker.metric("deliveries_pending"), 0)


def writes_so_far(site):
    """Returns what any write to the scripted site's repo, or to a puzzle's file, would change."""
    files = {file.name: file.stat().st_mtime_ns for file in site.folder.glob("data/public/*.ipuz")}
    return site.network.host.accounts[site.account.did].head.rev, files


async def listed(worker):
    return {puzzle["uri"] for puzzle in (await worker.get("listPuzzles", limit=100)).json()["puzzles"]}


class FeedReader:
    """Keeps the set of live puzzles as the page on the change feed says."""

    def __init__(self):
        self._cursor, self._live = None, set()

    async def live(self, worker):
        if self._cursor is None or (await worker.get("listEvents", cursor=self._cursor)).status_code == 400:
            self._cursor = (await worker.get("listEvents", cursor="now")).json()["cursor"]
            self._live = await listed(worker)
        events, self._cursor = await read_feed(worker, cursor=self._cursor)
        for event in events:
            (self._live.add if event["live"] else self._live.discard)(event["uri"])
        return self._live
