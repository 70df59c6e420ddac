"""Installs a program that the demo or the tests need from conda-forge into .tools, without root."""

import asyncio
import os
import sys
from pathlib import Path

from rattler import VirtualPackage, install, solve

PACKAGES = {"node": "nodejs=24", "postgres": "postgresql>=14"}


async def install_tool(name: str) -> None:
    records = await solve(["conda-forge"], [PACKAGES[name]], virtual_packages=VirtualPackage.detect())
    await install(records, Path(__file__).parent.parent / ".tools" / name, show_progress=sys.stderr.isatty())


if __name__ == "__main__":
    asyncio.run(install_tool(sys.argv[1]))
    # The installer's threads can crash an interpreter that shuts down around them.
    os._exit(0)
