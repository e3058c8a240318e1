"""The worker's entry point: `python main.py train|serve|export ARGUMENTS`."""

import importlib
import sys

from common.events import run

if __name__ == "__main__":
    # The import is inside `run`, so that a broken environment is reported like any other failure.
    run(lambda: importlib.import_module(f"{sys.argv[1]}.main").main(*sys.argv[2:]))
