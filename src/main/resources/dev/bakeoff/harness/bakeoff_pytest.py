"""Starts pytest as `python -m pytest` would, with the plugins that make it Bakeoff's worker."""

import atexit
import json
import os
import signal
import sys
import traceback
from typing import Any

from bakeoff_protocol import answer, greet, restore_stack_limit

OWN_FOLDER = os.path.dirname(os.path.abspath(__file__))
NOT_THE_USERS = (OWN_FOLDER, "<frozen", f"{os.sep}_pytest{os.sep}", f"{os.sep}pluggy{os.sep}")


def tell_where_if_ended(answers: int) -> None:
    def on_signal(_: int, frame: Any) -> None:
        frames = [f"at {each.f_code.co_name} ({os.path.relpath(each.f_code.co_filename)}:{line})"
                  for each, line in traceback.walk_stack(frame)
                  if not any(part in each.f_code.co_filename for part in NOT_THE_USERS)]
        answer(answers, "failed", {"reason": "it was told to end", "frames": frames[:20]})
        os._exit(1)

    signal.signal(signal.SIGTERM, on_signal)
    # A process that a test forks is not the worker, and must not answer for it.
    os.register_at_fork(after_in_child=lambda: signal.signal(signal.SIGTERM, signal.SIG_DFL))


def refuse(answers: int, reason: str) -> None:
    answer(answers, "failed", {"reason": reason, "stop_study": True})
    os._exit(1)


def main(job_file: str) -> None:
    # pytest captures the standard descriptors, and a test may read them.
    requests, answers = os.dup(0), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    restore_stack_limit()
    tell_where_if_ended(answers)
    greet(answers)
    sys.path[:] = [os.getcwd(), *(each for each in sys.path if each != OWN_FOLDER), OWN_FOLDER]
    if sys.hexversion < 0x030800F0:
        refuse(answers, f"{sys.executable} is too old; it must be Python 3.8 or later")
    advice = f"run {sys.executable} -m pip install -U pytest, or choose another with --python"
    try:
        import pytest
    except ImportError as error:
        refuse(answers, f"this Python cannot import pytest ({error}); {advice}")
    if not hasattr(pytest, "version_tuple"):
        refuse(answers, f"pytest {pytest.__version__} is older than 7.0; {advice}")
    with open(job_file, encoding="utf-8") as file:
        job = json.load(file)
    scratch = job["scratch"]
    # The project's bytecode is kept from round to round, but not in its tree.
    sys.pycache_prefix, sys.dont_write_bytecode = os.path.join(scratch, "bytecode"), False
    if not os.environ.get("PYTHONDONTWRITEBYTECODE"):
        os.environ["PYTHONPYCACHEPREFIX"] = sys.pycache_prefix
    os.environ.setdefault("HYPOTHESIS_STORAGE_DIRECTORY", os.path.join(scratch, "hypothesis"))
    os.makedirs(scratch, exist_ok=True)

    from bakeoff_listing import Listing
    from bakeoff_options import Options
    from bakeoff_trials import Line, Trials

    line = Line(requests, answers)
    line.hear()
    listing = Listing(job["targets"], job.get("files"))
    trials = Trials(line, listing)
    if job["targets"] and not listing.paths():
        trials.serve()
    else:
        settings = [f"cache_dir={scratch}/cache", "required_plugins=", "faulthandler_timeout=0"]
        code = pytest.main(
            ["-p", "no:benchmark", "-p", "no:pytest_benchmark.plugin", "-qq", "--tb=short",
             "--color=no", "--no-summary", f"--basetemp={scratch}/tmp",
             *(f"--override-ini={each}" for each in settings), *listing.paths(), *job["words"]],
            [Options(job["words"], lambda reason: refuse(answers, reason)), listing, trials])
        if not trials.has_ended:
            sys.exit(code or 1)
    # A thread that a test left running would keep an ordinary exit waiting.
    atexit._run_exitfuncs()
    line.say("end")
    os._exit(0)


if __name__ == "__main__":
    main(sys.argv[1])
