// What the site's server does with the worker: seal a puzzle, write it to its author's repo, and check a guess.
import type { Agent } from '@atproto/api'
import { CompactEncrypt, importJWK, type JSONWebKeySet } from 'jose'

const COLLECTION = 'us.puzzling.puzzle'

export async function seal(worker: string, author: string, fullForm: string): Promise<string> {
  const { keys } = (await (await fetch(`${worker}/.well-known/jwks.json`)).json()) as JSONWebKeySet
  return new CompactEncrypt(new TextEncoder().encode(fullForm))
    .setProtectedHeader({ alg: 'ECDH-ES', enc: 'A256GCM', kid: keys[0].kid, sub: author })
    .encrypt(await importJWK(keys[0], 'ECDH-ES'))
}

export async function writePuzzle(agent: Agent, rkey: string, sealed: string, publishAt: Date): Promise<string> {
  const record = { $type: COLLECTION, createdAt: new Date().toISOString(), publishAt: publishAt.toISOString(), sealed }
  const { data } = await agent.com.atproto.repo.putRecord({ repo: agent.assertDid, collection: COLLECTION, rkey, record })
  return data.uri
}

export async function checkGuess(worker: string, token: string, uri: string, guess: string, solver: string) {
  const reply = await fetch(`${worker}/xrpc/us.puzzling.checkGuess`, {
    method: 'POST',
    headers: { Authorization: `Bearer ${token}`, 'Content-Type': 'application/json' },
    body: JSON.stringify({ uri, guess, solver }),
  })
  return (await reply.json()) as { result?: 'correct' | 'miss' | 'incorrect'; answer?: string; error?: string }
}
