"""From the store to the outputs, on time. An output is one module and one line here."""

from datetime import datetime
from functools import partial
from typing import NoReturn

from worker.network.session import Session
from worker.parts import Parts
from worker.publish.courier import Courier
from worker.publish.directory import Directory
from worker.publish.output import Output
from worker.publish.pds import SitePds
from worker.publish.write_budget import WriteBudget
from worker.runtime.clock import now
from worker.runtime.tasks import Bell, Job, persistently
from worker.store.audit import forget_old_deletions
from worker.store.notes import Topic, read_note, write_note
from worker.store.schedule import HEAD_START, Schedule


async def prepare_publishing(parts: Parts, session: Session | None) -> dict[str, Job]:
    database, outputs = parts.ledger.database, list[Output]()
    if parts.settings.directory:
        outputs.append(Directory(parts.settings.directory))
    if session:
        session.resume(await read_note(database, Topic.LOGIN), partial(write_note, database, Topic.LOGIN))
        outputs.append(SitePds(parts.client, session, WriteBudget(parts.metrics.write_budget)))

    jobs: dict[str, Job] = {
        "release": partial(_release, parts, parts.bell_for(lambda news: news.to_release)),
        "tidy": partial(_tidy, parts),
    }
    for output in outputs:
        courier = Courier(parts, output)
        jobs |= {f"deliver-{output.name}": courier.deliver, f"audit-{output.name}": courier.audit}
    return jobs


async def _release(parts: Parts, bell: Bell) -> NoReturn:
    schedule = Schedule(parts.ledger)
    due_at: datetime | None = None

    async def step() -> datetime | None:
        nonlocal due_at
        if due_at and due_at - HEAD_START <= now():
            await schedule.release(due_at)
        due_at = await schedule.next_release(now())
        return due_at and due_at - HEAD_START

    await parts.clockwork.repeat(step, bell)


async def _tidy(parts: Parts) -> NoReturn:
    bell = Bell()
    parts.clockwork.every(parts.timing.audit_interval, bell)
    while True:
        await bell.wait()
        await persistently(partial(forget_old_deletions, parts.ledger), parts.timing)
