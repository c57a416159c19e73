"""The examples in docstrings and in the manual run, and print what they show."""

import doctest
import importlib
import os
import pathlib
import re
import shutil
import subprocess
import sysconfig

import pytest

ROOT = pathlib.Path(__file__).parents[3]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize(
    "name", ["", "._count", "._flow", "._raster", "._route", "._xarray", ".dask"]
)
def test_docstrings(name):
    failed, attempted = doctest.testmod(importlib.import_module(f"gridway{name}"))
    assert attempted and not failed


@pytest.mark.filterwarnings("ignore::gridway.Note")
@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if re.search("```(console|pycon)", page.read_text())],
    ids=str,
)
def test_manual(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    text, checker = page.read_text(), doctest.OutputChecker()
    for block in re.findall(r"```console\n(.*?)```", text, re.DOTALL):
        for command, shown in re.findall(
            r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE
        ):
            done = subprocess.run(
                command,
                shell=True,
                text=True,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
            )
            assert checker.check_output(shown, done.stdout, doctest.ELLIPSIS), (
                f"{command}\n{done.stdout}"
            )
    session = "\n".join(re.findall(r"```pycon\n(.*?)```", text, re.DOTALL))
    assert (
        not doctest.DocTestRunner()
        .run(doctest.DocTestParser().get_doctest(session, {}, page.name, None, 0))
        .failed
    )
