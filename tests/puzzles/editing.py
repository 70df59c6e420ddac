"""A record that is edited, deleted and made again, without a store."""

import json
from zoneinfo import ZoneInfo

from tests.ipuz.building import ID
from worker.ipuz import AnswerKey, Matcher
from worker.puzzles.clue_memory import NOTHING_PUBLISHED, StoredClues
from worker.puzzles.verdict import Rules, validate_document

RULES = Rules(ZoneInfo("UTC"))


class Record:
    def __init__(self, *documents):
        self.stored, self.live, self.problems = NOTHING_PUBLISHED, None, ()
        for document in documents:
            assert self.save(document) == []

    def save(self, document):
        """Publishes a document unless it has errors. Returns their codes."""
        verdict = validate_document(json.dumps(document), None, RULES, self.stored)
        self.problems = [problem for problem in verdict.problems if problem.severity == "error"]
        if verdict.valid:
            self.live, self.stored = verdict.content, StoredClues(verdict.content.clue_memory)
        return [problem.code for problem in self.problems]

    def delete(self):
        self.live, self.stored = None, StoredClues(self.stored.erased())
        return self

    @property
    def texts(self):
        """The text of each live clue, by its id."""
        lists = json.loads(self.live.public_form).get("clues", {})
        return {clue[ID]: clue["clue"] for clues in lists.values() for clue in clues}

    @property
    def answers(self):
        """The answer of each live clue, by its id."""
        return self.opened_by(self.texts)

    def solved(self, clue_ids, **more):
        return Matcher(AnswerKey.loads(self.live.answer_key)).solved(clue_ids, **more)

    def opened_by(self, clue_ids):
        return {clue["clueId"]: clue["answer"] for clue in self.solved(clue_ids)["clues"]}
