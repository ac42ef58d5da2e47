"""Linear algebra on one thread of BLAS, whatever number the user has set.

The fit is ill-conditioned, so the number of threads would show in its digits, and the seed would not decide
the result. On a busy machine those threads also make it ten times slower. But BLAS's limit is the whole
process's, so it is set in a helper process, which then waits for the next call.
"""

import atexit
import os
import pickle
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable
from subprocess import DEVNULL, PIPE
from typing import Any, TypeVar

import scipy.linalg  # noqa: F401 - the controller knows only the libraries that are loaded
from threadpoolctl import ThreadpoolController

from gametheory.errors import GameTheoryError

Result = TypeVar("Result")
Helper = subprocess.Popen[bytes]

_BLAS = ThreadpoolController().select(user_api="blas")
# By process, since a fork must not use its parent's.
_IDLE: defaultdict[int, list[Helper]] = defaultdict(list)


def on_one_thread(function: Callable[..., Result], *arguments: Any) -> Result:
    """The result of one of our own functions. It must return whatever it changes."""
    if all(library["num_threads"] == 1 for library in _BLAS.info()):
        return function(*arguments)
    helper = _free_helper()
    try:
        answer: Result | Exception = _asked(helper, function, arguments)
    except BaseException:
        _stop(helper)
        raise
    _IDLE[os.getpid()].append(helper)
    if isinstance(answer, Exception):
        raise answer
    return answer


def _free_helper() -> Helper:
    """An idle helper, or a new one. In a session of its own, it does not get the terminal's Ctrl-C."""
    try:
        return _IDLE[os.getpid()].pop()
    except IndexError:
        script = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"
        command = [sys.executable, "-c", script, *sys.path]
        return subprocess.Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, start_new_session=True)


def _asked(helper: Helper, function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    assert helper.stdin
    assert helper.stdout
    try:
        pickle.dump((function, arguments), helper.stdin)
        helper.stdin.flush()
        return pickle.load(helper.stdout)
    except (OSError, EOFError, pickle.UnpicklingError):
        raise GameTheoryError(
            "The Fourier estimator's helper process has stopped. With OMP_NUM_THREADS=1 it needs none."
        ) from None


def _stop(helper: Helper) -> None:
    helper.kill()
    helper.communicate()


@atexit.register
def _stop_idle_helpers() -> None:
    for helper in _IDLE.pop(os.getpid(), []):
        _stop(helper)


def serve() -> None:
    """What a helper does: answer calls until its parent has gone."""
    _BLAS.limit(limits=1)
    while sys.stdin.buffer.peek():  # type: ignore[union-attr]
        function, arguments = pickle.load(sys.stdin.buffer)
        try:
            answer = function(*arguments)
        except Exception as error:
            answer = error
        pickle.dump(answer, sys.stdout.buffer)
        sys.stdout.buffer.flush()
