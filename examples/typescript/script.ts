// What the scripts of this example share: their settings, both clients, and a wait for the worker.
import { readFile } from 'node:fs/promises'
import { parse } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { Client, type l } from '@atproto/lex'
import { PasswordSession } from '@atproto/lex-password-session'
import { puzzling } from './lexicons/us.ts'
import { connect, seal, writePuzzle } from './site.ts'

export function setting(name: string): string {
  const value = process.env[name]
  if (!value) throw new Error(`set ${name}`)
  return value
}

export const worker = connect(setting('WORKER_URL'), setting('WORKER_TOKEN'))
export const pds = new Client(
  await PasswordSession.login({
    service: setting('PUZZLING_PDS'),
    identifier: setting('PUZZLING_IDENTIFIER'),
    password: setting('PUZZLING_APP_PASSWORD'),
  }),
)

/** Seals a file and writes it to the author's repo, under the file's name. */
export async function submit(file: string, publishAt: Date) {
  const sealed = await seal(setting('WORKER_URL'), pds.assertDid, await readFile(file, 'utf8'))
  return writePuzzle(pds, parse(file).name, sealed, publishAt)
}

export async function waitFor(uri: l.AtUriString, state: string) {
  for (let tries = 0; tries < 240; tries++) {
    const status = await worker.xrpcSafe(puzzling.getStatus, { params: { uri } })
    if (status.success && status.body.state === state) return status.body
    if (!status.success && status.error !== 'PuzzleNotFound') throw status
    await setTimeout(250)
  }
  throw new Error(`${uri} did not become ${state}`)
}
