"""What holds for every command: no input is written over, files are saved, and Ctrl-C shows what is done."""

import errno
import io
import json
import os
import re
import signal
import subprocess
import sys
from importlib import import_module
from itertools import count, permutations
from pathlib import Path

import pytest

import gametheory as gt
from gametheory.cli.main import COMMANDS, main

GAME = "coalition,value\na,1\nb,2\nc,0\na+b,6\na+c,2\nb+c,3\na+b+c,9\n"
DATA = "x,y\n" + "".join(f"{k % 7},{k % 7 * 1.5 + k % 3}\n" for k in range(40))
INPUTS = {
    "game.svg": GAME,
    "other.svg": GAME,
    "data.svg": DATA,
    "held.svg": DATA,
    "lemma.svg": json.dumps(gt.prove("n >= 1").certificate),
    "my_estimator.py": "from my_helper import exact",
    "my_helper.py": "import gametheory as gt\ndef exact(v, budget, seed): return gt.shapley(v)",
}
# Each command that saves files: its words, the inputs that those lead to, and the flags of its outputs.
SAVING = {
    "explore": ("game.svg", ["game.svg"], ["--latex", "--plot", "--plot-core"]),
    "extended": ("game.svg other.svg", ["game.svg", "other.svg"], ["--plot"]),
    "find": ("v(N)>0", [], ["--save"]),
    "axioms": ("v(N)/n --time-limit 0.01", [], ["--latex"]),
    "prove": ("n>0 -n 2 --using lemma.svg", ["lemma.svg"], ["--certificate", "--smtlib"]),
    "derive": ("v(N) --basis dividend", [], ["--certificate"]),
    "credit": (
        "data.svg --test held.svg --target y --model Ridge --budget 20",
        ["data.svg", "held.svg"],
        ["--plot", "--checkpoint"],
    ),
    "audit": ("my_estimator:exact", ["my_estimator.py", "my_helper.py"], ["--plot"]),
    "compare": (
        "my_estimator:exact --games game.svg other.svg --budgets 8 --seeds 1",
        ["game.svg", "other.svg", "my_estimator.py", "my_helper.py"],
        ["--latex", "--plot"],
    ),
}


@pytest.fixture(autouse=True)
def inputs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    for name, text in INPUTS.items():
        Path(name).write_text(text)
    yield
    for name in ("my_estimator", "my_helper"):
        sys.modules.pop(name, None)


def words(command):
    return [command, *SAVING[command][0].split()]


@pytest.mark.parametrize("command", COMMANDS)
def test_every_flag_that_takes_a_file_is_listed_here(command, capsys):
    with pytest.raises(SystemExit):
        main([command, "--help"])
    flags = set(re.findall(r"(--[a-z-]+)\s+FILE", capsys.readouterr().out))
    inputs, _, outputs = SAVING.get(command, ("", [], []))
    assert flags - set(inputs.split()) == set(outputs)


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("command", "name", "flag"), [(x, y, z) for x in SAVING for y in SAVING[x][1] for z in SAVING[x][2]]
)
def test_no_input_is_written_over(run, command, name, flag, tmp_path):
    os.symlink(name, "soft.svg")
    os.link(name, "hard.svg")
    os.symlink(tmp_path, "here")
    spellings = [name, f"./{name}", tmp_path / name, f"here/{name}"] if name.endswith(".svg") else []
    for spelling in ["soft.svg", "hard.svg", *spellings]:
        code, said = run(*words(command), flag, spelling)
        assert (code, Path(name).read_text()) == (2, INPUTS[name])
        assert f"{flag} {spelling} would write over" in said


@pytest.mark.parametrize(
    ("command", "flags"), [(x, y) for x in SAVING for y in permutations(SAVING[x][2], 2)]
)
def test_two_outputs_need_two_files(run, command, flags):
    os.symlink("out.svg", "link.svg")
    code, said = run(*words(command), flags[0], "out.svg", flags[1], "link.svg")
    assert (code, os.path.exists("out.svg")) == (2, False)
    assert all(flag in said for flag in flags)


@pytest.mark.parametrize(("command", "flag"), [(x, y) for x in SAVING for y in SAVING[x][2]])
def test_a_missing_folder_is_refused_before_the_work(run, command, flag):
    said = f"gametheory: {flag}: Cannot write typo/out.svg: there is no such folder.\n"
    assert run(*words(command), flag, "typo/out.svg") == (2, said)


@pytest.mark.parametrize(("stream", "mode", "game"), [("stdin", "r", "-"), ("stdout", "a", "glove")])
def test_a_redirected_file_is_not_written_over(stream, mode, game, monkeypatch):
    with open("game.svg", mode) as file, monkeypatch.context() as patch:
        patch.setattr(sys, stream, file)
        assert main(["explore", game, "--latex", "game.svg"]) == 2
    assert Path("game.svg").read_text() == GAME


@pytest.mark.parametrize("command", SAVING)
def test_files_are_saved_though_printing_fails(command, monkeypatch):
    is_full = len(command) % 2

    class Broken(io.StringIO):
        def write(self, text):
            raise OSError(errno.ENOSPC if is_full else errno.EPIPE, "broken")

    files = {flag: f"out{flag}.{'svg' if 'plot' in flag else 'json'}" for flag in SAVING[command][2]}
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", Broken())
        patch.setattr(sys, "stderr", Broken())
        code = main([*words(command), *(word for pair in files.items() for word in pair)])
    assert code == (2 if is_full else 141)
    assert all(map(os.path.getsize, files.values()))


CLAIMS = "format = 1\n" + "".join(f'[[claim]]\nname = "c{k}"\nstatement = "n >= 1"\n' for k in range(3))
# A command, a function in whose third call Ctrl-C comes, and what the text and the JSON must show by then.
INTERRUPTED = [
    (
        "compare gametheory --games glove --budgets 20 30 40 --seeds 1",
        "gametheory.auditing.comparisons._runs",
        r"glove +30 ",
        lambda x: [score["budget"] for score in x["scores"]] == [20, 30],
    ),
    (
        "audit my_estimator:exact",
        "gametheory.auditing.audits.examine",
        r"(?s)inconclusive.*high-order",
        lambda x: (x["status"], len(x["games"])) == ("inconclusive", 2),
    ),
    (
        "verify claims.toml",
        "gametheory.prover.questions.verifying.outcomes",
        "2 of 2 as expected, and 1 not run",
        lambda x: (x["passed"], len(x["results"])) == (False, 2),
    ),
    (
        "find v(N)<v(N)",
        "gametheory.prover.questions.finding.search.prove",
        r"(?s)none for n = 1.*2.*undecided",
        lambda x: (x["ruled_out"], x["undecided"]) == ([1, 2], [3, 4, 5]),
    ),
    (
        "axioms v(N)/n",
        "gametheory.prover.questions.axiom_tables.prove",
        "efficiency",
        lambda x: len(x["axioms"]) == 2,
    ),
    ("range a=0;b=x;a+b=1", "gametheory.parameter_range", "holds for", lambda x: len(x["ranges"]) == 2),
    (
        "explore glove --also banzhaf,tau,nucleolus",
        "gametheory.cli.report.further_values._value",
        "Banzhaf +Tau",
        lambda x: "tau" in x and "nucleolus" not in x,
    ),
    *(
        (
            f"credit data.svg --target y --model Ridge --min-size 8 {more}",
            "gametheory.estimators.runner.counting_fallbacks",  # at the ends, and then in each chunk
            "algorithm",
            lambda x: "algorithm" in x["done"],
        )
        for more in ("", "--rows")
    ),
]


@pytest.mark.parametrize(("line", "place", "text", "is_right"), INTERRUPTED, ids=[x[0] for x in INTERRUPTED])
def test_ctrl_c_prints_what_is_done(run, line, place, text, is_right, monkeypatch):
    Path("claims.toml").write_text(CLAIMS)
    module, _, name = place.rpartition(".")
    original, calls = getattr(import_module(module), name), count(1)

    def interrupted(*arguments, **options):
        if next(calls) % 3 == 0:
            raise KeyboardInterrupt
        return original(*arguments, **options)

    monkeypatch.setattr(import_module(module), name, interrupted)
    code, said = run(*line.split())
    assert code == 130
    assert re.search(text, said)
    assert "Interrupted" in said
    assert is_right(run(*line.split(), "--json")[1])


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_a_real_signal_keeps_the_older_table():
    Path("slow.py").write_text(
        "import sys, time\ndef f(v, budget, seed):\n"
        "    if budget > 8:\n        print(file=sys.stderr, flush=True)\n        time.sleep(60)\n"
        "    return [0, 0, 1]"
    )
    Path("table.tex").write_text("whole")
    script = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler); import gametheory.__main__"
    )
    line = "compare slow:f --games glove --budgets 8 9 --latex table.tex"
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", script, *line.split()], **options) as process:
        process.stderr.readline()
        process.send_signal(signal.SIGINT)
        printed, _ = process.communicate()
    assert (process.returncode, Path("table.tex").read_text()) == (130, "whole")
    assert re.search(r"glove +8 +slow:f", printed)


@pytest.mark.thorough
def test_credit_resumes_in_another_process_and_knows_other_data():
    line = [sys.executable, "-m", "gametheory", *words("credit"), "--checkpoint", "run.json"]
    first, again = (subprocess.run(line, capture_output=True, text=True) for _ in range(2))
    assert (again.returncode, again.stdout) == (0, first.stdout)
    Path("data.svg").write_text(DATA.replace("\n0,0.0\n", "\n0,0.001\n"))
    assert main(line[3:]) == 2
