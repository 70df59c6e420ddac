"""Lets an author test-solve a puzzle at a prompt."""

import sys
from collections.abc import Sequence

from worker.cli.terminal import BAD_USAGE, fail, say
from worker.ipuz import BadGuess, Matcher, ValidPuzzle
from worker.ipuz.markup import plain_text
from worker.ipuz.matching import Reply
from worker.ipuz.preview import ShownClue


def describe(reply: Reply, label: str | None = None) -> str:
    if reply["result"] == "miss":
        return f"miss: {reply['message']}"
    if reply["result"] != "correct":
        return str(reply["result"])
    clue = label or reply.get("clueId")
    text = f"correct: {reply['answer']}" + (f" (clue {clue})" if clue else "")
    return f"{text}. {plain_text(reply['explanation'])}" if "explanation" in reply else text


class SolvingPrompt:
    """Asks for guesses until the puzzle is solved or the input ends."""

    def __init__(self, puzzle: ValidPuzzle, matcher: Matcher) -> None:
        self._puzzle = puzzle
        self._matcher = matcher
        solvable = {clue.id for clue in puzzle.key.clues if clue.is_solvable}
        preview = puzzle.preview()
        self._choices = preview.choices
        self._clues = {clue.id: clue for clue in preview.clues if clue.id in solvable}
        self._solved: set[str] = set()
        self._found_final = False

    def run(self, only_clue: str | None) -> None:
        key = self._puzzle.key
        clues = [clue for clue in self._clues.values() if only_clue in (None, clue.id)]
        asks_final_answer = bool(key.final_answers) and only_clue is None
        if not clues and not asks_final_answer:
            fail("there is nothing here that a guess could solve; `check` draws the solution", BAD_USAGE)
        for text in filter(None, (self._puzzle.title, self._puzzle.intro)):
            say(plain_text(text))
        for choice in self._choices:
            say(f"- {choice}")
        try:
            if key.open_clues and only_clue is None:
                self._ask_in_any_order(clues)
            else:
                self._ask_in_turn(clues, asks_final_answer)
        except (EOFError, KeyboardInterrupt):
            say()
        if clues:
            say(f"Solved {len(self._solved)} of {len(clues)}.")
        # A correct final answer has brought the explanation with it.
        if not self._found_final and (explanation := self._matcher.solved(self._solved).get("explanation")):
            say(plain_text(str(explanation)))

    def _ask_in_any_order(self, clues: Sequence[ShownClue]) -> None:
        say("Answer in any order. An empty line lists what is left, and Ctrl-D stops.")
        text = ""
        while True:
            if text:
                self._judge(text, None)
            else:
                for clue in clues:
                    if clue.id not in self._solved:
                        _show(clue)
            if len(self._solved) == (self._puzzle.key.required or len(clues)):
                return
            text = _read_line()

    def _ask_in_turn(self, clues: Sequence[ShownClue], asks_final_answer: bool) -> None:
        say("An empty line skips a clue, and Ctrl-D stops.")
        for clue in clues:
            _show(clue)
            self._ask_until_solved(clue.id)
        if asks_final_answer:
            say("The final answer")
            self._ask_until_solved(None)

    def _ask_until_solved(self, clue_id: str | None) -> None:
        while text := _read_line():
            if self._judge(text, clue_id):
                return

    def _judge(self, text: str, clue_id: str | None) -> bool:
        try:
            reply = self._matcher.guess(text, clue_id)
        except BadGuess as error:
            say(error)
            return False
        self._found_final |= "final" in reply
        label = None
        if "clueId" in reply:
            self._solved.add(reply["clueId"])
            label = self._clues[reply["clueId"]].label
        say(describe(reply, label))
        return bool(reply["result"] == "correct")


def _show(clue: ShownClue) -> None:
    say(f"{clue.label}. {clue.text} {clue.enumeration}".rstrip())


def _read_line() -> str:
    return input("> " if sys.stdin.isatty() else "").strip()
