// node main.ts FILE GUESS: publishes the puzzle now, waits until it is live, and prints the result of the guess.
import { readFile } from 'node:fs/promises'
import { parse } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { AtpAgent } from '@atproto/api'
import { checkGuess, seal, writePuzzle } from './site.ts'

function setting(name: string): string {
  const value = process.env[name]
  if (!value) throw new Error(`set ${name}`)
  return value
}

const [file, guess] = process.argv.slice(2)
const [worker, token] = [setting('WORKER_URL'), setting('WORKER_TOKEN')]
const agent = new AtpAgent({ service: setting('PUZZLING_PDS') })
await agent.login({ identifier: setting('PUZZLING_IDENTIFIER'), password: setting('PUZZLING_APP_PASSWORD') })

const sealed = await seal(worker, agent.assertDid, await readFile(file, 'utf8'))
const uri = await writePuzzle(agent, parse(file).name, sealed, new Date())

let reply = await checkGuess(worker, token, uri, guess, 'a-solver')
for (let tries = 0; reply.error === 'PuzzleNotFound' && tries < 120; tries++) {
  await setTimeout(250)
  reply = await checkGuess(worker, token, uri, guess, 'a-solver')
}
console.log(JSON.stringify({ uri, ...reply }))
