// node solving.ts FILE GUESS: edits, previews, publishes and plays a crossword, and prints what the worker answered.
// GUESS is the answer to its first clue.
// Nothing here reads ipuz or compares answers. The worker says where each entry lies and what is right.
import { readFile } from 'node:fs/promises'
import { puzzling } from './lexicons/us.ts'
import { submit, waitFor, worker } from './script.ts'

const [file, guess] = process.argv.slice(2)
const solver = 'a-solver'
const { timezone } = await worker.call(puzzling.describeSite)

// The editor saves a draft.
const { uri } = await submit(file, new Date('3000-01-01T00:00:00Z'))
const { diagnosis } = await waitFor(uri, 'draft')

// A test-solver sees the draft through the routes that solvers use.
const draft = await worker.call(puzzling.getPuzzle, { uri, revision: 'latest', entries: true })
const [entry] = draft.entries!
const answers = await worker.call(puzzling.reveal, { uri, revision: 'latest' })

// The author tries a guess at one clue of their text, and then publishes it.
const trial = { ipuz: await readFile(file, 'utf8'), clueId: entry.clueId, guesses: [guess] }
const { results } = await worker.call(puzzling.validatePuzzle, trial)
const now = new Date()
await submit(file, now)
await waitFor(uri, 'published')
const date = now.toLocaleDateString('sv', { timeZone: timezone }) // this locale writes yyyy-mm-dd
const { puzzles } = await worker.call(puzzling.listPuzzles, { date, kind: 'crossword', order: 'asc' })
const live = await worker.call(puzzling.getFullForm, { uri, revision: 'live' })

// A solver asks for hints, types a wrong letter, checks it, and has that cell revealed.
const { dimensions } = JSON.parse(draft.ipuz)
const grid = Array.from({ length: dimensions.height }, () => Array<string>(dimensions.width).fill(''))
const write = ({ at: [column, row], value }: { at: number[]; value: string }) => (grid[row][column] = value)
const { hints } = await worker.call(puzzling.getHints, { uri, clueId: entry.clueId })
write({ at: entry.cells[1], value: 'Z' })
const { wrong } = await worker.call(puzzling.checkCells, { uri, grid, solver })
const revealed = await worker.call(puzzling.reveal, { uri, cells: wrong })

// They fill the grid, and the explanation waits for the final answer.
answers.cells.forEach(write)
const filled = await worker.call(puzzling.checkSolution, { uri, grid, solver })
const { final } = await worker.call(puzzling.checkGuess, { uri, guess: answers.finalAnswer!, solver })
const clueIds = draft.entries!.map(({ clueId }) => clueId)
const { finished, explanation } = await worker.call(puzzling.getSolved, { uri, clueIds, final })

// Later, the site judges the guesses that it has kept again.
const judged = await worker.call(puzzling.checkGuesses, { uri, guesses: [{ guess, clueId: entry.clueId }] })

console.log(
  JSON.stringify({
    editing: { timezone, tried: results![0].result, diagnosis, listed: puzzles.map(({ title }) => title) },
    grid: { hasFinalAnswer: draft.hasFinalAnswer, hints, wrong, revealed: revealed.cells, filled },
    ending: { final, finished, explanation, remaining: judged.remaining, judgedLive: judged.cid === live.cid },
  }),
)
