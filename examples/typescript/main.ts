// node main.ts FILE GUESS: publishes the puzzle now, waits until it is live, and prints the result of the guess.
import { puzzling } from './lexicons/us.ts'
import { submit, waitFor, worker } from './script.ts'

const [file, guess] = process.argv.slice(2)
const { uri } = await submit(file, new Date())
await waitFor(uri, 'published')
console.log(JSON.stringify({ uri, ...(await worker.call(puzzling.checkGuess, { uri, guess, solver: 'a-solver' })) }))
