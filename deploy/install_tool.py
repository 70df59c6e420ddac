"""install_tool NAME FOLDER: installs a program that the demo or the tests need from conda-forge, without root."""

import asyncio
import os
import sys
from pathlib import Path

from rattler import VirtualPackage, install, solve

PACKAGES = {"go": "go=1.26", "node": "nodejs=24", "postgres": "postgresql>=14"}


async def install_tool(name: str, folder: Path) -> None:
    records = await solve(["conda-forge"], [PACKAGES[name]], virtual_packages=VirtualPackage.detect())
    await install(records, folder, show_progress=sys.stderr.isatty())


if __name__ == "__main__":
    asyncio.run(install_tool(sys.argv[1], Path(sys.argv[2]).absolute()))
    # The installer's threads can crash an interpreter that shuts down around them.
    os._exit(0)
