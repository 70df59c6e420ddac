"""An author at their own computer, who runs commands in a script or on a pseudo-terminal."""

import json
import os
import pty
import termios
from contextlib import asynccontextmanager, suppress

from tests.support.puzzles import COLLECTION, text
from tests.support.site import COMMAND, run_program, start_program
from tests.support.waiting import eventually

SITE_SETTINGS = {"sealing.required": True, "api.service_did": "did:web:puzzles.example", "timezone": "America/New_York"}
QUESTION = "Go ahead? [y/N]"


class PseudoTerminal:
    def __init__(self, descriptor, process):
        self._descriptor, self.process, self._output = descriptor, process, b""

    @property
    def screen(self):
        # Reading fails when there is nothing more yet, and when the command has ended.
        with suppress(OSError):
            while chunk := os.read(self._descriptor, 65536):
                self._output += chunk
        return self._output.decode(errors="replace")

    async def shows(self, words):
        await eventually(lambda: words in self.screen or self.process.returncode is not None)
        assert words in self.screen

    async def answer(self, prompt, line):
        await self.shows(prompt)
        os.write(self._descriptor, f"{line}\n".encode())

    async def give_password(self, password):
        # The prompt shows before the echo is turned off, and that discards whatever has been typed.
        await self.shows("App password")
        await eventually(lambda: not termios.tcgetattr(self._descriptor)[3] & termios.ECHO)
        await self.answer("App password", password)

    async def status(self):
        await eventually(lambda: (self.screen, self.process.returncode)[1] is not None)
        return self.process.returncode


class AuthorAtTerminal:
    def __init__(self, site, worker):
        self.site, self.worker, self.account = site, worker, site.author
        self.variables = {
            "PUZZLING_PDS": site.front.url,
            "PUZZLING_IDENTIFIER": self.account.handle,
            "PUZZLING_SITE": worker.url,
        }
        self.save("capitals.ipuz")

    def save(self, name, title="Capitals", **fields):
        file = self.site.folder / name
        file.parent.mkdir(exist_ok=True)
        file.write_text(text(title, **fields))

    async def record(self, rkey="capitals"):
        return (await self.account.records(COLLECTION)).get(rkey)

    async def title(self, rkey="capitals"):
        """Opens the record, as only the site can."""
        opened = self.site.keys.open((await self.record(rkey))["sealed"], self.account.did)
        return json.loads(opened.text)["title"]

    async def run(self, *arguments, **changes):
        """Runs a command as a script does, with the password in the environment. An empty variable counts as unset."""
        variables = self.variables | {"PUZZLING_APP_PASSWORD": self.account.password} | changes
        return await run_program(COMMAND, *arguments, cwd=self.site.folder, **variables)

    async def succeeds(self, *arguments, **changes):
        status, out, err = await self.run(*arguments, **changes)
        assert status == 0, out + err
        return out

    @asynccontextmanager
    async def terminal(self, *arguments, **changes):
        ours, theirs = pty.openpty()
        os.set_blocking(ours, False)
        streams = [os.ttyname(theirs)] * 3
        process = await start_program((COMMAND, *arguments), self.site.folder, self.variables | changes, streams)
        try:
            yield PseudoTerminal(ours, process)
        finally:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()
            os.close(ours)
            os.close(theirs)

    async def is_asked(self, *arguments, answer):
        """Runs a command on a terminal, answers its question, and returns its status and all that it showed."""
        async with self.terminal(*arguments) as terminal:
            await terminal.answer(QUESTION, answer)
            return await terminal.status(), terminal.screen


def operator_of(site, worker):
    """Someone at a terminal who runs the site's own commands."""
    operator = AuthorAtTerminal(site, worker)
    operator.variables = {"PUZZLING_CONFIG": str(worker.config)}
    return operator
