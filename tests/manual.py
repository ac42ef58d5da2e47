"""Run the examples of a page, with the standard library alone: python tests/manual.py PAGE

Its `pycon` and `console` blocks run in order, in the current folder. In their output `...` matches anything,
and runs of white space are all alike.
"""

import doctest
import os
import re
import subprocess
import sys
import sysconfig
import textwrap
from pathlib import Path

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


if __name__ == "__main__":
    sys.exit("\n".join(failures_of(Path(sys.argv[1]))) or 0)
