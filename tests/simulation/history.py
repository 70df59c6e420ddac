"""Draws a history from a seed: what authors, hosts, the relay and the operator do, and when.

Faults at random times would seldom meet a release. So a history is made of episodes, each of which schedules a
puzzle and then crowds changes and faults around its time. Times are seconds from the start.
"""

import random
from dataclasses import dataclass, field, replace

MINUTE, HOUR, DAY = 60, 3600, 86_400
NEVER = 30 * DAY  # a publishAt that no history reaches

HOST_FAULTS = {
    "down": 3,
    "hang": 2,
    "slow": 3,
    "503": 3,
    "503-for-proofs": 3,
    "429": 4,
    "budget-spent": 2,
    "403": 1,
    "forge": 1,
    "lag": 3,
    "lag-behind-status": 3,
    "roll-back": 1,
    "no-repo": 1,
}
RELAY_FAULTS = {"lose": 5, "repeat": 1, "late": 2, "reorder": 2, "garble": 1, "down": 2, "forget": 1, "503": 1}
OUTPUT_FAULTS = {"down": 1, "hang": 1, "503": 2, "429": 1, "lose-reply": 2}
DURATIONS = (3, 20, 90, 90, 4 * MINUTE, 12 * MINUTE, 25 * MINUTE)


@dataclass(frozen=True)
class Step:
    """`action` names a method of `World`."""

    at: float
    action: str
    arguments: dict

    def __str__(self):
        return f"{self.at:10.2f}  {self.action} " + " ".join(f"{k}={v}" for k, v in self.arguments.items())


@dataclass(frozen=True)
class HostKind:
    """How a PDS differs from the reference for good."""

    absence: str = "proved"  # or the error that it gives for a missing record
    whole_repo: bool = True
    whole_proofs: bool = True


HOST_KINDS = (
    *[HostKind()] * 4,
    HostKind(whole_repo=False),
    HostKind("RecordNotFound"),
    HostKind("RecordNotFound", whole_proofs=False),
    HostKind("RecordNotFound", whole_repo=False),
    HostKind("InternalServerError"),
)


@dataclass(frozen=True)
class Choices:
    """The settings that a reload can change. Authors are given by their numbers."""

    directory: str | None = "directory"
    pds: bool = True
    explanations: bool = False
    denied: frozenset[int] = frozenset()
    reviewed: frozenset[int] = frozenset()

    @property
    def outputs(self):
        return set(filter(None, (self.directory, self.pds and "site's repo")))


@dataclass
class History:
    seed: int
    source: str
    unconfirmed_wait: float | None
    hosts: list[HostKind]
    homes: list[int]  # each author's first host
    choices: Choices = field(default_factory=Choices)  # at the start
    steps: list[Step] = field(default_factory=list)

    @property
    def end(self):
        """When the last fault is over, and the last puzzle is due."""
        ends = [step.at + step.arguments.get("seconds", 0) for step in self.steps]
        dues = [due for step in self.steps if (due := step.arguments.get("due") or 0) < NEVER]
        return max(ends + dues)

    def __str__(self):
        lines = [f"source={self.source} unconfirmed_wait={self.unconfirmed_wait} homes={self.homes}"]
        lines += [str(self.choices)]
        lines += [f"host {number}: {kind}" for number, kind in enumerate(self.hosts)]
        return "\n".join([*lines, *map(str, self.steps)])


def draw_history(seed, *, failover=False):
    """With `failover`, the history is short, and its leader stops around some release."""
    chance = random.Random(seed)
    hosts = [chance.choice(HOST_KINDS) for _ in range(chance.randint(2, 3))]
    history = History(
        seed=seed,
        source=chance.choice(["firehose"] * 3 + ["jetstream"]),
        unconfirmed_wait=chance.choice([None, None, 15, 60, 60]),
        hosts=hosts,
        homes=[chance.randrange(len(hosts)) for _ in range(chance.randint(2, 4))],
    )
    # One history in twenty lasts a day.
    span = DAY if chance.random() < 0.05 else chance.choice([10 * MINUTE, HOUR])
    span = 10 * MINUTE if failover else span
    for _ in range(chance.randint(3, 12 if span == DAY else 6)):
        Episode(history, chance, due=round(chance.uniform(5 * MINUTE, 5 * MINUTE + span))).draw()
    if failover:
        due = chance.choice(
            [step.arguments["due"] for step in history.steps if 0 < step.arguments.get("due", 0) < NEVER]
        )
        history.steps.append(Step(round(due + chance.uniform(-3, 3), 3), "restart", {"seconds": 0}))
    draw_the_sites_steps(history, chance)
    Operator(history, chance).draw(failover=failover)
    history.steps.sort(key=lambda step: step.at)
    return history


def draw_the_sites_steps(history, chance):
    """Adds approvals and takedowns around the authors' writes and releases, and reads of the feed around any step."""

    def add(at, action, **arguments):
        history.steps.append(Step(round(max(at, 1), 3), action, arguments))

    def some_seconds():
        return chance.uniform(0, chance.choice([0.05, 2.5, 70, 400]))

    history.choices = Choices(reviewed=frozenset(n for n in range(len(history.homes)) if chance.random() < 0.3))
    for step in list(history.steps):
        if step.action in ("restart", "crash") or chance.random() < 0.2:
            add(step.at + chance.choice([-1, 1]) * some_seconds(), "read_feed")
        if step.action not in ("put", "edit"):
            continue
        author, rkey, due = step.arguments["author"], step.arguments["rkey"], step.arguments.get("due", NEVER)
        if author in history.choices.reviewed and chance.random() < 0.8:
            add(step.at + some_seconds(), "approve", author=author, rkey=rkey)
        if chance.random() < 0.12:
            at = (due if due < NEVER else step.at) + chance.choice([-1, 1]) * some_seconds()
            subject = {"author": author, "rkey": chance.choice([rkey, rkey, None])}
            add(at, "set_takedown", **subject, down=True)
            if chance.random() < 0.7:
                add(at + some_seconds(), "set_takedown", **subject, down=False)


class Operator:
    """Draws backups, restores, lost databases and reloads, each near some other step or after them all."""

    def __init__(self, history, chance):
        self._history, self._chance = history, chance
        self._authors = range(len(history.homes))

    def draw(self, *, failover):
        chance = self._chance
        if failover:
            self._stricter_leader()
            return
        if chance.random() < 0.4:
            self._reloads()
        for _ in range(chance.choice([0, 0, 1, 1, 2])):
            self._recovery()

    def _recovery(self):
        chance = self._chance
        backup, loss = sorted((self._some_time(), self._some_time()))
        seconds, lose_directory = chance.choice([0, 0, *DURATIONS]), chance.random() < 0.2
        if loss - backup > 10:
            self._change_between(backup, loss)
        if chance.random() < 0.7:
            self._add(backup, "back_up")
            self._add(loss + 1, "restore", age=chance.choice([0, 0, 1]), lose_directory=lose_directory, seconds=seconds)
        else:
            self._add(loss + 1, "restore", age=None, lose_directory=lose_directory, seconds=seconds)
        self._add(loss + seconds + chance.choice([-1, 1.05, 3, 60]), "read_feed")

    def _change_between(self, backup, loss):
        """Adds a puzzle that the backup has one way, and the outputs another."""
        chance, at = self._chance, self._chance.uniform(backup + 1, loss - 5)
        record = {"author": chance.choice(self._authors), "rkey": "between"}
        self._add(backup - 5, "put", **record, due=chance.choice([0, 0, NEVER, round(loss + 600)]))
        self._add(backup - 4, "approve", **record)
        action, arguments = chance.choice(
            [*[("put", {"due": 0})] * 2, ("delete", {}), ("set_takedown", {"down": True})]
        )
        self._add(at, action, **record, **arguments)
        self._add(at + 2, "approve", **record)

    def _reloads(self):
        chance, history = self._chance, self._history
        choices = replace(history.choices, **self._outputs(), explanations=chance.random() < 0.6)
        history.choices = choices
        # With a long list to validate again, the outputs are ready before the new public forms are.
        for number in range(chance.choice([0, 25]) if choices.explanations else 0):
            self._add(2, "put", author=number % len(self._authors), rkey=f"old{number}", due=0)
        for at in sorted(self._some_time() for _ in range(chance.randint(1, 3))):
            changes = [
                self._outputs(),
                {"explanations": not choices.explanations},
                {"denied": choices.denied ^ {chance.choice(self._authors)}},
                {"reviewed": choices.reviewed ^ {chance.choice(self._authors)}},
            ]
            for change in changes:
                choices = replace(choices, **change) if chance.random() < 0.55 else choices
            self._add(at, "reload", choices=choices)

    def _stricter_leader(self):
        """Reloads the leader alone, before it stops."""
        denied, reviewed = ({self._chance.choice(self._authors)} for _ in range(2))
        choices = replace(self._history.choices, denied=frozenset(denied))
        stops = [step.at for step in self._history.steps if step.action in ("restart", "crash")]
        self._add(min(stops) - 5, "reload", choices=replace(choices, reviewed=choices.reviewed | reviewed))

    def _outputs(self):
        directory = self._chance.choice(["directory", "directory", "other directory", None])
        return {"directory": directory, "pds": directory is None or self._chance.random() < 0.6}

    def _some_time(self):
        chance = self._chance
        near = self._history.end if chance.random() < 0.2 else chance.choice(self._history.steps).at
        return near + chance.choice([-1, 1, 1]) * chance.uniform(0, chance.choice([0.05, 2.5, 70, 400]))

    def _add(self, at, action, **arguments):
        self._history.steps.append(Step(round(max(at, 2), 3), action, arguments))


class Episode:
    def __init__(self, history, chance, due):
        self._history, self._chance, self._due = history, chance, due
        self._author = chance.randrange(len(history.homes))
        self._record = {"author": self._author, "rkey": f"p{chance.randrange(3)}"}

    def draw(self):
        chance = self._chance
        self._add(self._due - chance.choice([0, 1, 30, 200, 280, 280]), "put", **self._record, due=self._due)
        twists = {
            self._change: 6,
            self._change_during_host_fault: 6,
            self._host_fault: 4,
            self._outage: 5,
            self._throttled_outage: 2,
            self._objection_then_outage: 3,
            self._outage_without_source: 2,
            self._change_during_long_lag: 1,
            self._relay_fault: 3,
            self._output_fault: 2,
            self._account_change: 3,
            self._restart: 3,
            self._lie: 1,
        }
        for _ in range(chance.randint(1, 4)):
            self._pick(twists)(self._due + chance.choice([-1, -1, 1]) * self._some_seconds())
        for _ in range(chance.choice([0, 0, 0, 1, 2])):
            self._add(
                self._due + chance.choice([-1, 1, 1, 1]) * self._some_seconds(),
                "release",
                **self._record,
                due=self._due,
            )

    def _change(self, at):
        action, arguments = self._chance.choice(
            [
                ("put", {"due": NEVER}),
                ("put", {"due": self._due + self._chance.choice([3, 45, 600])}),
                ("edit", {}),
                ("delete", {}),
                ("delete", {}),
            ]
        )
        self._add(at, action, **self._record, **arguments)
        if self._chance.random() < 0.2:
            self._add(at + self._some_seconds(), "like", author=self._author)

    def _change_during_host_fault(self, at):
        self._host_fault(at - self._chance.choice([0.1, 2, 10]))
        if self._chance.random() < 0.4:
            self._add(at - 0.05, "relay_fault", kind="lose", seconds=1)
        self._change(at)

    def _host_fault(self, at):
        kind, seconds = self._pick(HOST_FAULTS), self._chance.choice(DURATIONS)
        if kind in ("down", "hang", "503") and self._chance.random() < 0.3:
            self._add(at, "plc_fault", kind=kind, seconds=self._chance.choice(DURATIONS))
        self._add(at, "host_fault", author=self._author, kind=kind, seconds=seconds, delay=self._delay())

    def _outage(self, at):
        """Leaves the host without a useful answer from before the puzzle is due until after the wait is over."""
        kind = self._chance.choice(["down", "hang", "slow", "503", "503-for-proofs"])
        seconds = self._chance.choice([2 * MINUTE, 5 * MINUTE, 15 * MINUTE])
        self._add(self._due - 3, "host_fault", author=self._author, kind=kind, seconds=seconds, delay=7)
        if self._chance.random() < 0.3:
            self._change(at)

    def _throttled_outage(self, _):
        """Has the host answer 429 for longer than the wait, and then stop answering."""
        seconds = self._chance.choice([90, 4 * MINUTE])
        self._add(self._due - 3, "host_fault", author=self._author, kind="429", seconds=seconds, delay=self._delay())
        self._add(self._due - 3.5 + seconds, "host_fault", author=self._author, kind="503", seconds=90, delay=0)

    def _objection_then_outage(self, _):
        """Has the host speak against the puzzle when it is due, and then fall silent for longer than the wait."""
        fault = {"author": self._author, "delay": 0}
        kind = self._chance.choice(["403", "forge", "roll-back", "503-for-proofs"])
        self._add(self._due - 5, "host_fault", **fault, kind=kind, seconds=10)
        if kind == "503-for-proofs":
            self._add(self._due - 4, "like", author=self._author)
        self._add(self._due + 4, "host_fault", **fault, kind=self._chance.choice(["down", "503"]), seconds=4 * MINUTE)

    def _outage_without_source(self, at):
        """Has the source go down near the puzzle's time, while its host gives no useful answer."""
        self._add(at - 1, "relay_fault", kind="down", seconds=self._chance.choice([20, 90, 4 * MINUTE]), delay=0)
        self._outage(at)

    def _change_during_long_lag(self, _):
        """Has the host hide a change to a live puzzle for longer than a round takes to come."""
        at, seconds = self._due + 2 * MINUTE, self._chance.choice([20 * MINUTE, 35 * MINUTE])
        self._add(at, "host_fault", author=self._author, kind="lag-behind-status", seconds=seconds, delay=0)
        self._change(at + 1)

    def _relay_fault(self, at):
        kind = self._pick(RELAY_FAULTS)
        self._add(at, "relay_fault", kind=kind, seconds=self._chance.choice(DURATIONS), delay=self._delay())

    def _output_fault(self, at):
        seconds = self._chance.choice(DURATIONS)
        action, arguments = self._chance.choice(
            [
                ("directory_fault", {"seconds": seconds}),
                ("site_fault", {"kind": self._pick(OUTPUT_FAULTS), "seconds": seconds}),
                ("site_fault", {"kind": self._pick(OUTPUT_FAULTS), "seconds": seconds}),
                ("expire_login", {}),
            ]
        )
        self._add(at, action, **arguments)

    def _account_change(self, at):
        chance, author = self._chance, self._author
        change = self._pick({"deactivate": 4, "moderate": 3, "move": 4, "rotate_key": 1, "tombstone": 1, "leave": 0.5})
        back_at = at + chance.choice([0.01, *DURATIONS]) if chance.random() < 0.8 else None
        if change in ("deactivate", "moderate"):
            action, status = ("set_status", "deactivated") if change == "deactivate" else ("moderate", "takendown")
            self._add(at, action, author=author, status=status)
            if back_at:
                self._add(back_at, action, author=author, status=None)
        elif change == "move":
            host = chance.randrange(len(self._history.hosts))
            self._add(at, "move", author=author, host=host, seconds=chance.choice([0, 0, *DURATIONS]))
        elif change == "leave":
            self._add(at, "set_status", author=author, status="deleted")
        else:
            self._add(at, change, author=author)

    def _restart(self, at):
        seconds = self._chance.choice([0, 0, 8, *DURATIONS, 2 * HOUR])
        self._add(at, self._chance.choice(["restart", "crash", "crash", "pause"]), seconds=seconds)

    def _lie(self, at):
        self._add(at, "lie", **self._record, with_rev=self._chance.random() < 0.7)

    def _some_seconds(self):
        return self._chance.uniform(0, self._chance.choice([0.05, 2.5, 2.5, 10, 70, 250]))

    def _delay(self):
        return self._chance.choice([1, 4, 7, 15, 100])

    def _pick(self, weights):
        return self._chance.choices(list(weights), list(weights.values()))[0]

    def _add(self, at, action, **arguments):
        self._history.steps.append(Step(round(at, 3), action, arguments))
