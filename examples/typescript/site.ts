// What the site's server does with the worker: connect, seal a puzzle, and write it to its author's repo.
import { Client, l } from '@atproto/lex'
import { CompactEncrypt, importJWK, type JSONWebKeySet } from 'jose'
import { puzzling } from './lexicons/us.ts'

export function connect(url: string, token: string): Client {
  return new Client({ service: url, headers: { Authorization: `Bearer ${token}` } }, { validateRequest: true })
}

export async function seal(url: string, author: string, fullForm: string): Promise<string> {
  const { keys } = (await (await fetch(`${url}/.well-known/jwks.json`)).json()) as JSONWebKeySet
  return new CompactEncrypt(new TextEncoder().encode(fullForm))
    .setProtectedHeader({ alg: 'ECDH-ES', enc: 'A256GCM', kid: keys[0].kid, sub: author })
    .encrypt(await importJWK(keys[0], 'ECDH-ES'))
}

export async function writePuzzle(pds: Client, rkey: string, sealed: string, publishAt: Date) {
  const record = { createdAt: l.currentDatetimeString(), publishAt: l.toDatetimeString(publishAt), sealed }
  return pds.put(puzzling.puzzle, record, { rkey })
}
