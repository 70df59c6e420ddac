"""Installed outside the checkout, with only the dependencies that the package declares."""

import shutil
import sys
from functools import partial

import pytest

from deploy.local_network import ROOT
from tests.support.site import run_program

SOURCES = ("worker", "config", "pyproject.toml", "README.md")


async def succeed(*arguments, cwd):
    status, out, err = await run_program(*arguments, cwd=cwd)
    assert status == 0, out + err


@pytest.mark.parametrize("origin", ["wheel", "git"])
async def test_an_installed_worker_does_the_main_job(site, tmp_path, origin):
    copy, venv = tmp_path / "copy", tmp_path / "venv"
    copy.mkdir()
    for name in SOURCES:
        (partial(shutil.copytree, symlinks=True) if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, copy / name)
    if origin == "wheel":
        await succeed(sys.executable, "-m", "build", "--outdir", tmp_path, cwd=copy)
        (package,) = tmp_path.glob("*.whl")
    else:
        for step in (["init"], ["add", "."], ["commit", "-m", "Copy"]):
            await succeed("git", "-c", "user.name=test", "-c", "user.email=test@example.com", *step, cwd=copy)
        package = f"git+{copy.as_uri()}"
    await succeed(sys.executable, "-m", "venv", "--without-pip", venv, cwd=tmp_path)
    pip = (sys.executable, "-m", "pip", "--python", venv / "bin/python")
    await succeed(*pip, "install", "--no-compile", "--constraint", ROOT / "constraints.txt", package, cwd=tmp_path)
    shutil.rmtree(copy)

    command = venv / "bin/puzzling-worker"
    await succeed(command, "init", cwd=site.folder)
    worker = await site.launch(command=command)
    assert await worker.guess(await site.publish(), "Thimphu") == "correct"
    await succeed(command, "lexicons", "lexicons", cwd=tmp_path)
    assert (tmp_path / "lexicons/us.puzzling.puzzle.json").exists()
