"""Python runs this at its start, and it starts the sampler. Any Python must be able to run it."""

import os
import sys
import time

START_UP_SECONDS = getattr(time, "process_time", float)()

if (sys.hexversion >= 0x030800F0 and sys.implementation.name == "cpython"
        and "BAKEOFF_PYTHON_SAMPLES" in os.environ):
    import bakeoff_sampler
    bakeoff_sampler.start(START_UP_SECONDS)

# This module hides any other of its name, which must still run.
sys.path[:] = [each for each in sys.path if each != os.path.dirname(__file__)]
OURS = sys.modules.pop(__name__)
try:
    __import__(__name__)
except ImportError as error:
    sys.modules[__name__] = OURS
    if getattr(error, "name", __name__) != __name__:
        raise
