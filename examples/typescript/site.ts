// What the site's server does with the worker: connect, seal a puzzle, and write it to its author's repo.
import { Client, l } from '@atproto/lex'
import { CompactEncrypt, importJWK, type JWK } from 'jose'
import { puzzling } from './lexicons/us.ts'

export function connect(url: string, token: string): Client {
  return new Client({ service: url, headers: { Authorization: `Bearer ${token}` } }, { validateRequest: true })
}

export async function seal(url: string, author: string, fullForm: string): Promise<string> {
  const key = (await new Client(url).call(puzzling.describeSite)).sealingKey as JWK
  return new CompactEncrypt(new TextEncoder().encode(fullForm))
    .setProtectedHeader({ alg: 'ECDH-ES', enc: 'A256GCM', kid: key.kid, sub: author })
    .encrypt(await importJWK(key, 'ECDH-ES'))
}

export async function writePuzzle(pds: Client, rkey: string, sealed: string, publishAt: Date) {
  const record = { createdAt: l.currentDatetimeString(), publishAt: l.toDatetimeString(publishAt), sealed }
  return pds.put(puzzling.puzzle, record, { rkey })
}
