"""Runs a command, and ends it and its children as soon as standard input closes.

`tt` holds the other end of that pipe. The system closes it however `tt` dies, so nothing that was
started through here outlives it.
"""

import contextlib
import os
import signal
import subprocess
import sys
import threading

GRACE_SECONDS = 5


def end_when_input_closes(child: subprocess.Popen[bytes]) -> None:
    while os.read(sys.stdin.fileno(), 1024):
        pass
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/pid", str(child.pid), "/t", "/f"], capture_output=True)
    else:
        # Ask first: a distributed launcher has its own groups of workers to end.
        os.killpg(os.getpid(), signal.SIGTERM)
        with contextlib.suppress(subprocess.TimeoutExpired):
            child.wait(GRACE_SECONDS)
        os.killpg(os.getpid(), signal.SIGKILL)


def main() -> int:
    if sys.platform != "win32":
        # A group to end as one. A whole new session would escape the user's `nice` on Linux.
        os.setpgid(0, 0)
    child = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL)
    signal.signal(signal.SIGTERM, lambda *_: child.terminate())
    threading.Thread(target=end_when_input_closes, args=(child,), daemon=True).start()
    status = child.wait()
    return status if status >= 0 else 128 - status


if __name__ == "__main__":
    sys.exit(main())
