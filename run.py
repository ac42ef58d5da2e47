"""Try or test this clone. Each task makes its own virtual environment, under .venvs.

python3 run.py demo     explore a game, and verify the proofs
python3 run.py test     run the tests; further arguments go to pytest
python3 run.py check    run ruff, mypy and import-linter, and build the manual
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
TASKS = {
    "demo": ("", ["gametheory explore glove", "gametheory verify proofs --quiet"]),
    "test": ("dev", ["pytest -q -n auto --maxprocesses 4 --dist worksteal"]),
    "check": (
        "dev",
        [
            "ruff check .",
            "ruff format --check .",
            "mypy",
            "lint-imports",
            "sphinx-build -q -W docs docs/_build",
        ],
    ),
}


def scripts_of(extra):
    """The folder of programs of an environment that has this clone and `extra` installed."""
    home = ROOT / ".venvs" / (extra or "plain")
    scripts, stamp = home / ("Scripts" if os.name == "nt" else "bin"), home / "installed.txt"
    wanted = f"{ROOT}\n{sys.version}\n{(ROOT / 'pyproject.toml').read_text(encoding='utf-8')}"
    if not stamp.exists() or stamp.read_text(encoding="utf-8") != wanted:
        print(f"Installing into {home.relative_to(ROOT)} ...", flush=True)
        venv.create(home, clear=True, with_pip=True)
        pip = [scripts / "python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        if subprocess.run([*pip, "--editable", f".[{extra}]" if extra else "."], cwd=ROOT).returncode:
            sys.exit("The installation failed; pip's message is above.")
        stamp.write_text(wanted, encoding="utf-8")
    return scripts


def main(task="", *more):
    if sys.version_info[:2] < (3, 11):  # noqa: UP036 - this file runs before anything is installed
        sys.exit(f"This needs Python 3.11 or later, not {sys.version.split()[0]}.")
    if task not in TASKS:
        sys.exit(__doc__)
    extra, commands = TASKS[task]
    scripts = scripts_of(extra)
    for command in commands:
        program, *arguments = [*command.split(), *(more if task == "test" else ())]
        print(f"\n$ {program} {' '.join(arguments)}", flush=True)
        if code := subprocess.run([scripts / program, *arguments], cwd=ROOT).returncode:
            sys.exit(code)


if __name__ == "__main__":
    main(*sys.argv[1:])
