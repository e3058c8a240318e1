"""What a worker tells `tt`: one JSON object a line on standard output."""

import json
import os
import sys
import traceback
from collections.abc import Callable

_channel = sys.stdout


class WorkerError(Exception):
    """A failure whose message says all that the user needs."""


class InputError(WorkerError):
    """A fault in the user's data, model or settings."""


def is_first_process() -> bool:
    """When a launcher starts several processes, only the first on each machine reports."""
    return os.environ.get("LOCAL_RANK", "0") == "0"


def emit(event: str, **fields: object) -> None:
    if is_first_process() or event == "error":
        known = {name: value for name, value in fields.items() if value is not None}
        _channel.write(json.dumps({"event": event, **known}, allow_nan=False) + "\n")
        _channel.flush()


def run(main: Callable[[], None]) -> None:
    """Runs a worker, ending any failure with an error event and the matching exit status."""
    sys.stdout = sys.stderr  # Libraries print, and must not do so among the events.
    try:
        main()
    except WorkerError as error:
        bad_input = isinstance(error, InputError)
        emit("error", message=str(error), badInput=bad_input)
        sys.exit(2 if bad_input else 1)
    except Exception as error:
        traceback.print_exc()
        emit("error", message=f"{type(error).__name__}: {error}", badInput=False)
        sys.exit(1)
