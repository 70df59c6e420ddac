"""The release rule of docs/guarantees.md, written again from its words. It imports nothing from the worker.

It judges by what hosts sent, not by what the worker made of it. Where the worker may not have had time to act on
something, the doubt is in the worker's favour.
"""

import math
from itertools import dropwhile

from tests.simulation.evidence import UNTOLD

PROOF_LIFE = 5
REACTION = 0.25  # seconds from a host's sending something to the worker's having stored it
PROOF_METHODS = ("sync.getRecord", "sync.getRepo")


class Case:
    """Says whether one version may go out at one moment."""

    def __init__(self, evidence, version, now, wait):
        self._evidence, self._version, self._now, self._wait = evidence, version, now, wait
        self._author = evidence.authors[version.author]
        self._exchanges = [e for e in evidence.exchanges if e.did == self._author.did]
        self._ended = sorted((e for e in self._exchanges if e.ended is not None), key=lambda e: e.ended)
        self._about_record = [e for e in self._ended if e.method in PROOF_METHODS and e.uri in (None, version.uri)]
        self._proofs = [e for e in self._about_record if e.outcome == "answered"]

    def objection(self, *, ordered):
        """Returns why it may not go out, or None if it may. `ordered` lets an order of the operator's count."""
        if self._now < self._version.due:
            return "it is not due"
        if barred := self._barred():
            return barred
        if any(map(self._confirms, self._proofs)):
            return None
        if ordered and not self._against_orders():
            return None
        if against := self._wait_unfinished() or self._speaks_against():
            return f"no recent proof confirms it, and {against}" + (
                f", and {self._against_orders()}" if ordered else ""
            )
        return None

    def _barred(self):
        if self._last_word("plc", "tombstoned"):
            return "its DID is tombstoned"
        if self._last_word("relay", "takendown"):
            return "the relay took its account down"
        return None

    def _confirms(self, proof):
        return (
            self._now - proof.asked <= PROOF_LIFE + REACTION
            and self._shown_by(proof) == self._version
            and not self._outranked(proof)
            and not self._unproved_announcements()
        )

    def _against_orders(self):
        holds = {order.held for order in self._evidence.orders if order.version == self._version}
        proofs = [e for e in self._proofs if self._shown_by(e) == self._version]
        if not holds:
            return "it was not ordered out"
        # The proof of a restored version is in the backup.
        if all(map(self._outranked, proofs)) and (proofs or not self._evidence.recovered_at):
            return "no order passes a proved change"
        if self._unproved_announcements() and not holds & {"announced-change", UNTOLD}:
            return "the operator was not told of an announced change"
        return None

    def _latest_start_of_wait(self):
        """Returns the moment since which the source has been connected for the length of the wait."""
        left = self._wait - REACTION
        for connection in reversed(self._evidence.connections):
            until = min(connection.closed, self._now)
            if until - connection.opened >= left:
                return until - left
            left -= until - connection.opened
        return -math.inf

    def _wait_unfinished(self):
        if all(connection.closed < self._now - REACTION for connection in self._evidence.connections):
            return "the source is disconnected"
        began = self._latest_start_of_wait()
        asked = [e for e in self._exchanges if e.asked >= self._evidence.starts[-1] and e.to != "relay"]
        failed = [e for e in asked if e.outcome == "silence" or self._came_late(e)]
        if began < self._version.due or not any(e.asked <= began for e in failed):
            return "the wait is not over"
        if not any(e.ended is None or self._now - e.ended <= PROOF_LIFE + REACTION for e in failed):
            return "no request has failed lately"
        if any(e.outcome == "throttled" and e.ended > began and self._known(e.ended) for e in self._about_record):
            return "a 429 came during the wait"
        return None

    def _speaks_against(self):
        proofs = [e for e in self._proofs if self._shown_by(e) == self._version]
        if not proofs:
            return "it was never proved"
        last = proofs[-1]
        since = [e for e in self._ended if e.ended > last.ended and self._known(e.ended)]
        for exchange in since:
            if exchange.uri == self._version.uri and exchange.outcome in ("forged", "refused", "inactive", "answered"):
                return f"this spoke against it: {exchange}"
        if self._repo_changed(since):
            return "its repo has another rev than was last proved"
        if self._unproved_announcements():
            return "an announced change is not proved"
        if self._uncompared_gap():
            return "its author has not been compared since a gap"
        return None

    def _repo_changed(self, since):
        failures = [e.ended for e in since if e.uri == self._version.uri and e.asked >= self._version.due]
        proved = {e.rev for e in self._ended if e.method in PROOF_METHODS}
        statuses = [e for e in since if (e.to, e.method, e.outcome) == ("pds", "sync.getRepoStatus", "answered")]
        return any(e.rev not in proved and any(0 <= e.asked - at <= REACTION for at in failures) for e in statuses)

    def _unproved_announcements(self):
        announced = [a for a in self._evidence.announcements if a.uri == self._version.uri and self._known(a.at)]
        events = [(a.at, a, None) for a in announced] + [(e.ended, None, e) for e in self._proofs]
        waiting, proved = [], ""
        for _, announcement, proof in sorted(events, key=lambda event: event[0]):
            if announcement and (announcement.rev is None or announcement.rev > proved):
                waiting.append(announcement)
            elif proof:
                proved = max(proved, proof.rev)
                borne_out = all(proof.rev >= a.rev if a.rev else proof.asked >= a.at for a in waiting)
                if borne_out:
                    waiting = []
        return waiting

    def _uncompared_gap(self):
        gaps = [gap.at for gap in self._evidence.gaps if gap.did in (None, self._author.did) and self._known(gap.at)]
        looks = [e.asked for e in self._ended if e.to == "pds" and e.uri is None and e.outcome == "answered"]
        return gaps and max(looks, default=0) < max(gaps)

    def _last_word(self, host, outcome):
        words = [e for e in self._ended if e.to == host and e.outcome in ("answered", outcome)]
        word = max(words, key=lambda e: e.asked, default=None)
        return word and word.outcome == outcome and self._known(word.ended)

    def _shown_by(self, proof):
        return self._author.commits[proof.rev].get(self._version.uri)

    def _outranked(self, proof):
        """Says whether a newer proof showed something else. One of absence needs a stored puzzle to be noted on."""
        own = [e for e in self._proofs if e.uri and self._known(e.ended)]
        stored = dropwhile(lambda e: self._shown_by(e) is None, own)
        return any(e.rev > proof.rev and self._shown_by(e) != self._version for e in stored)

    def _came_late(self, exchange):
        return exchange.ended is not None and exchange.ended - exchange.asked > PROOF_LIFE - REACTION

    def _known(self, sent_at):
        """Says whether the worker must have taken in what was sent then: it had time to, and was not stopped first.

        A host can go on sending to a worker that has been stopped, for as long as the machine is paused.
        """
        stopped = zip(self._evidence.stops, [*self._evidence.starts[1:], math.inf], strict=False)
        return sent_at <= self._now - REACTION and not any(
            stop - REACTION <= sent_at <= max(stop + REACTION, start) for stop, start in stopped
        )
