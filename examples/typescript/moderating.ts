// node moderating.ts FILE: reviews a puzzle, takes it down and puts it back, and prints what the feed and the webhook told.
// The worker must have this author in authors.review, and a webhook on WEBHOOK_PORT that is signed with WEBHOOK_SECRET.
import { EventEmitter, once } from 'node:events'
import { createServer } from 'node:http'
import { text } from 'node:stream/consumers'
import { Webhook } from 'standardwebhooks'
import { puzzling } from './lexicons/us.ts'
import { setting, submit, worker } from './script.ts'

type Event = puzzling.listEvents.Event

// An event can come twice, so the receiver keeps them by their webhook-id.
const received = new Map<string, Event>()
const arrivals = new EventEmitter()
const webhook = new Webhook(setting('WEBHOOK_SECRET'))
const receiver = createServer(async (request, response) => {
  const headers = request.headers as Record<string, string>
  try {
    received.set(headers['webhook-id'], puzzling.listEvents.event.parse(webhook.verify(await text(request), headers)))
  } catch {
    return response.writeHead(400).end()
  }
  response.writeHead(204).end(() => arrivals.emit('event'))
}).listen(Number(setting('WEBHOOK_PORT')), '127.0.0.1')

const read: Event[] = []
let { cursor } = await worker.call(puzzling.listEvents, { cursor: 'now' })

async function readUntil(type: string) {
  do {
    const page = await worker.call(puzzling.listEvents, { cursor, limit: 1, wait: 30 })
    if (!page.events.length) throw new Error(`no ${type} came`)
    read.push(...page.events)
    cursor = page.cursor
  } while (read.at(-1)!.type !== type)
}

// A guest submits a puzzle, and an editor approves the revision that they saw.
await submit(process.argv[2], new Date())
await readUntil('puzzle.pending')
const [{ uri, title }] = (await worker.call(puzzling.listPuzzles, { state: 'pending' })).puzzles
const { cid } = await worker.call(puzzling.getPuzzle, { uri, revision: 'latest' })
await worker.call(puzzling.approvePuzzle, { uri, cid })
await readUntil('puzzle.published')

await worker.call(puzzling.setTakedown, { subject: uri, down: true, note: 'A reader complained.' })
await readUntil('puzzle.withdrawn')
await worker.call(puzzling.setTakedown, { subject: uri, down: false })
await readUntil('puzzle.published')

while (received.size < read.length) await once(arrivals, 'event')
receiver.close()
console.log(JSON.stringify({ title, feed: read, webhook: [...received.values()] }))
