"""The process is the user's: the library changes none of its state, and threads get what one thread gets."""

import ast
import doctest
import subprocess
import sys
import warnings
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
import threadpoolctl
from hypothesis import example, given, settings, strategies as st

import gametheory as gt
from gametheory.estimators.fourier.one_thread import on_one_thread
from gametheory.files.csv.coalitions import literal_value
from gametheory.kernel.language import Source

PACKAGE = Path(gt.__file__).parent
# What sets something for the whole process, even if it is put back afterwards.
SETTERS = {
    "catch_warnings", "simplefilter", "filterwarnings", "resetwarnings", "threadpoolctl", "random.seed",
    "random.set_state", "seterr", "set_printoptions", "rc_context", "rcParams.update", "style.use",
    "matplotlib.use", "switch_backend", "set_config", "set_option", "option_context", "utils.parallel",
    "setrecursionlimit", "set_int_max_str_digits", "setswitchinterval", "sys.path", "chdir",
    "putenv", "environ.update", "environ.setdefault", "umask", "setlocale", "setrlimit", "signal.signal",
    "gc.disable", "basicConfig", "redirect_stdout", "redirect_stderr", "field_size_limit", "workdps",
}  # fmt: skip


def names_in(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute | ast.Name):
            yield ast.unparse(node)
        elif isinstance(node, ast.Import | ast.ImportFrom):
            module = getattr(node, "module", "")
            yield from (module or "", *(f"{module}.{alias.name}" for alias in node.names))


def test_no_module_sets_anything_for_the_whole_process():
    own_process = [*PACKAGE.glob("cli/**/*.py"), *PACKAGE.rglob("worker.py"), *PACKAGE.rglob("one_thread.py")]
    found = {
        f"{path.relative_to(PACKAGE)}: {name}"
        for path in set(PACKAGE.rglob("*.py")) - set(own_process)
        for name in names_in(ast.parse(path.read_text(encoding="utf-8")))
        if f".{name}".endswith(tuple(f".{setter}" for setter in SETTERS))
    }
    assert not found


def example_of(function):
    """The compiled steps of a docstring's example. An expression gives its value, and a statement None."""
    sources = [x.source for x in doctest.DocTestParser().get_examples(function.__doc__) if not x.exc_msg]
    return [compile(x, "", "eval" if isinstance(ast.parse(x).body[0], ast.Expr) else "exec") for x in sources]


def shown_by(steps):
    printed = []
    names = {"print": lambda *words, **_: printed.append(str(words))}
    return [repr(eval(step, names)) for step in steps], printed


def state():
    generator = np.random.get_state()  # noqa: NPY002
    blas = {
        x["filepath"]: x["num_threads"] for x in threadpoolctl.threadpool_info() if x["user_api"] == "blas"
    }
    return list(warnings.filters), generator[1].tolist(), generator[2], blas, np.get_printoptions()


@pytest.mark.thorough
def test_every_example_gives_the_same_from_threads_and_leaves_nothing_behind():
    public = [getattr(module, name) for module in (gt, gt.gallery) for name in module.__all__]
    slow = (gt.audit, gt.axiom_table, gt.characterize)
    examples = [example_of(x) for x in public if callable(x) and x not in slow]
    alone = list(map(shown_by, examples))
    interval = sys.getswitchinterval()
    with threadpoolctl.threadpool_limits(2, "blas"):
        before = state()
        sys.setswitchinterval(1e-4)
        try:
            with ThreadPoolExecutor(4) as pool:
                together = list(pool.map(shown_by, [x for x in examples for _ in range(2)]))
        finally:
            sys.setswitchinterval(interval)
        assert state() == before
    assert together[::2] == together[1::2] == alone


def test_fourier_fits_from_threads_agree_to_the_last_digit_and_never_touch_blas():
    v = gt.Game(np.random.default_rng(0).random(1024))

    def run(_):
        return list(gt.estimate_shapley(v, method="fourier", budget=300))

    alone = run(0)
    with threadpoolctl.threadpool_limits(3, "blas"), ThreadPoolExecutor(2) as pool:
        before = state()
        runs = [pool.submit(run, k) for k in range(6)]
        while wait(runs, timeout=0.05).not_done:
            assert state() == before
    assert [x.result() for x in runs] == [alone] * 6


def test_a_helper_hands_back_errors_and_is_replaced_if_it_stops():
    with threadpoolctl.threadpool_limits(2, "blas"):
        with pytest.raises(ZeroDivisionError):
            on_one_thread(divmod, 1, 0)
        with pytest.raises(gt.GameTheoryError, match="helper process has stopped"):
            on_one_thread(sys.exit)
        assert on_one_thread(divmod, 7, 2) == (3, 1)


@pytest.mark.thorough
@pytest.mark.parametrize("estimator", ["gametheory", "gametheory-fourier", "shap-sampling"])
def test_a_game_sees_the_state_that_the_user_set(estimator):
    import sklearn  # noqa: F401 - runs treat it specially once it is loaded

    class Watching(gt.BaseGame):
        def _values(self, rows):
            seen.append((warnings.filters is filters, np.random.get_state()[1].tolist()))  # noqa: NPY002
            return gt.gallery.security_council()._values(rows)

    seen, filters, generator = [], warnings.filters, state()[1]
    result = gt.compare({"x": estimator}, {"v": Watching(15)}, budgets=[60], seeds=1)
    assert result.scores[0].errors
    assert all(x == (True, generator) for x in seen)


def test_a_progress_bar_leaves_no_thread_and_no_start_method():
    script = """if True:
        import multiprocessing, threading, gametheory as gt
        gt.compare({"x": "gametheory"}, {"v": gt.gallery.glove()}, budgets=[9], progress=True)
        print(threading.active_count(), multiprocessing.get_start_method(allow_none=True))"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "1 None\n"


PIECES = ["1", "0x1f", ".5", "1e3", "2j", "x", " ", "\n", "#", "'", '"', "\\", "\\d", "\\777", "(", ")", ","]
PIECES += ["if", "else", "or", "and", "in", "is", "not", "for", "b", "f"]


@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
@example("1if x else 0")
@example("x # \r 0x1for x")
@example(r"'\d', '\777'")
@settings(max_examples=500)
def test_python_has_nothing_to_warn_of_in_what_is_parsed(text):
    with warnings.catch_warnings(record=True) as said:
        warnings.simplefilter("always")
        literal_value(text)
        with suppress(gt.ClaimError):
            Source(text, "The claim").tree()
    assert not said


@given(st.lists(st.text() | st.integers() | st.tuples(st.text(), st.floats(-1e30, 1e30))))
def test_labels_are_read_as_python_prints_them(labels):
    assert literal_value(repr(labels)) == labels


def test_a_stray_backslash_stays_in_a_label():
    assert literal_value(r"('a\d', 'b\\d')") == (r"a\d", r"b\d")
