"""Starts the sampler in a Python that ignores sitecustomize.py, and then runs the program.

Its arguments are Python's own after the options: a script, "-c CODE" or "-m MODULE", and the
program's arguments.
"""

import sys
import time

START_UP_SECONDS = time.process_time()
FOLDER = __file__.rpartition("/")[0]


def is_package(path: str) -> bool:
    """Whether it is a folder or a zip file, whose __main__.py is to be run."""
    for hook in sys.path_hooks:
        try:
            return bool(hook(path))
        except ImportError:
            pass
    return False


def run_program() -> None:
    main = sys.modules["__main__"] = type(sys)("__main__")
    vars(main).update(__builtins__=sys.modules["builtins"], __annotations__={})
    # Python puts the program's folder first in the path, unless -I or -P forbids that.
    places = 0 if sys.flags.isolated or getattr(sys.flags, "safe_path", False) else 1
    del sys.argv[0]
    if sys.argv[0] == "-c":
        sys.path[:0] = [""] * places
        exec(compile(sys.argv.pop(1), "<string>", "exec"), vars(main))
    elif sys.argv[0] == "-m":
        sys.path[:0] = [os.getcwd()] * places
        __import__("runpy")._run_module_as_main(sys.argv.pop(1))
    elif is_package(sys.argv[0]):
        sys.path[:0] = [os.path.abspath(sys.argv[0])]
        __import__("runpy")._run_module_as_main("__main__", False)
    else:
        main.__file__ = os.path.abspath(sys.argv[0])
        sys.path[:0] = [os.path.dirname(os.path.realpath(main.__file__))] * places
        with open(main.__file__, "rb") as script:
            code = compile(script.read(), main.__file__, "exec")
        exec(code, vars(main))


sys.path.insert(0, FOLDER)
import os  # noqa: E402
import bakeoff_sampler  # noqa: E402

sys.path[:] = [each for each in sys.path if each != FOLDER]
bakeoff_sampler.start(START_UP_SECONDS)
run_program()
