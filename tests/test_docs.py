"""Every example in the README and the manual runs, and prints what the page says.

A page's `pycon` and `console` blocks run in order, in one fresh folder that holds only `proofs/`.
In their output `...` matches anything, and runs of white space are all alike.
"""

import doctest
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import textwrap
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(p for p in ROOT.glob("docs/**/*.md") if "_build" not in p.parts)]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE

BLOCK = re.compile(
    r"^ *(?P<fence>`{3,})(?P<kind>pycon|console) *\n(?P<body>.*?)^ *(?P=fence) *$", re.M | re.S
)
# A command goes on after a backslash, and on lines that start with the shell's second prompt.
COMMAND = re.compile(r"^\$ (?P<command>(?:.*\\\n)*.*\n(?:>(?: .*)?\n)*)(?P<output>(?:(?!\$ ).*\n)*)", re.M)


def python_failures(body, names, page, line):
    test = doctest.DocTestParser().get_doctest(body, names, page.name, str(page), line)
    if not test.examples:
        return [f"{page}:{line}: a pycon block has no >>> prompt"]
    failures = []
    doctest.DocTestRunner(optionflags=FLAGS, verbose=False).run(test, out=failures.append, clear_globs=False)
    names.update(test.globs)
    return failures


def shell_failures(body, page, line):
    if not body.startswith("$ "):
        return [f"{page}:{line}: a console block does not start with a $ prompt"]
    failures = []
    for example in COMMAND.finditer(body):
        command = re.sub(r"^> ?", "", example["command"], flags=re.M)
        printed = run_in_shell(command)
        if not doctest.OutputChecker().check_output(example["output"], printed, FLAGS):
            failures.append(f"{page}:{line}: $ {command}Expected:\n{example['output']}Got:\n{printed}")
    return failures


def run_in_shell(command):
    """What a terminal would show. The exit code is not compared, since a refutation's is not 0."""
    path = os.pathsep.join(
        [sysconfig.get_path("scripts"), str(Path(sys.executable).parent), os.environ["PATH"]]
    )
    environment = {**os.environ, "PATH": path, "PYTHONUTF8": "1", "PYTHONUNBUFFERED": "1", "COLUMNS": "100"}
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return subprocess.run(command, shell=True, env=environment, encoding="utf-8", timeout=600, **pipes).stdout


def failures_of(page):
    text, names, failures = page.read_text(encoding="utf-8"), {"__name__": "__main__"}, []
    for block in BLOCK.finditer(text):
        body, line = textwrap.dedent(block["body"]), text.count("\n", 0, block.start("body"))
        if block["kind"] == "pycon":
            failures += python_failures(body, names, page, line)
        else:
            failures += shell_failures(body, page, line)
    return failures


@pytest.fixture(autouse=True)
def _fresh_folder(tmp_path, monkeypatch):
    if (ROOT / "proofs").is_dir():
        shutil.copytree(ROOT / "proofs", tmp_path / "proofs")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_examples(page):
    if failures := failures_of(page):
        pytest.fail("\n".join(failures), pytrace=False)


@pytest.mark.parametrize(
    ("text", "wrong"),
    [
        ("```pycon\n>>> x = 2\n```\n\n```pycon\n>>> x + 1\n3\n```\n", 0),
        ("```pycon\n>>> 1 + 1\n3\n```\n", 1),
        ("```pycon\n1 + 1\n```\n", 1),
        ("- In a list:\n\n  ```console\n  $ echo one two three\n  one ... three\n  ```\n", 0),
        ("```console\n$ echo one \\\n    two\none two\n$ echo three\nfour\n```\n", 1),
        ("```console\n$ cat > a.txt <<END\n> hello\n> END\n$ cat a.txt\nhello\n```\n", 0),
        ("```console\n$ no-such-command\n```\n", 1),
        ("```sh\nno-such-command\n```\n", 0),
    ],
)
def test_the_runner_finds_wrong_examples(tmp_path, text, wrong):
    (tmp_path / "page.md").write_text(text)
    assert len(failures_of(tmp_path / "page.md")) == wrong
