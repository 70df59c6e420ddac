// node check_lexicons.mjs LEXICONS SAMPLES: holds each sample to its lexicon, by the official validator.
import { readdirSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'

const require = createRequire(new URL('../../examples/typescript/', import.meta.url))
const { Lexicons, parseLexiconDoc } = require('@atproto/lexicon')

const read = (file) => JSON.parse(readFileSync(file, 'utf8'))
const [folder, samples] = process.argv.slice(2)
const lexicons = new Lexicons(readdirSync(folder).map((name) => parseLexiconDoc(read(`${folder}/${name}`))))
for (const [part, id, value] of read(samples)) lexicons[`assertValid${part}`](id, value)
