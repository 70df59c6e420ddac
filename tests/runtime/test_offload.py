import psutil

from tests.support.puzzles import many_clues, sealed_record, text
from tests.support.waiting import eventually


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


async def test_large_puzzles_go_through_a_helper_that_may_die_and_never_outlives_the_worker(site):
    worker = await site.launch()

    async def publish(title):
        full_form = text(title, clues=many_clues(1000))
        await site.shows(await site.author.put("p", sealed_record(site.keys, site.author.did, full_form)), title)
        preview = await worker.post("validatePuzzle", ipuz=full_form, guesses=["word7x"])
        assert preview.json()["results"][0]["clueId"] == "c7"
        (helper,) = psutil.Process(worker.process.pid).children()
        return helper

    (await publish("First")).kill()
    helper = await publish("Second")
    await worker.stop(kill=True)
    await eventually(lambda: is_gone(helper))
