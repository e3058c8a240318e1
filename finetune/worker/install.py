"""Makes the pinned environment: `python install.py FOLDER`. Needs only the standard library."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import IO

from common.events import WorkerError, emit, run

REQUIREMENTS = Path(__file__).with_name("requirements.txt")
TORCH_AND_ITS_GPU_LIBRARIES = re.compile(r"torch==|triton==|nvidia-|cuda-")


def lock(file: IO[str]) -> None:
    """Waits for any other installer. The system drops the lock if its holder is killed."""
    if sys.platform == "win32":
        import msvcrt

        while True:
            try:
                msvcrt.locking(file.fileno(), msvcrt.LK_LOCK, 1)
                return
            except OSError:
                continue  # Each attempt has waited ten seconds.
    else:
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX)


def call(*command: str | Path) -> None:
    """Runs one step, passing on what it prints as progress."""
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace"
    ) as process:
        lines = []
        for line in process.stdout or ():
            lines.append(re.sub(r"://[^/\s]+@", "://***@", line.strip()))
            emit("status", message=lines[-1])
    if process.returncode:
        raise WorkerError("\n".join(lines[-8:]))


def share_pip_index_with_uv() -> None:
    """uv ignores pip's settings, yet the mirror named there may be the only index in reach."""
    if "UV_DEFAULT_INDEX" in os.environ or "UV_INDEX_URL" in os.environ:
        return
    configured = subprocess.run(
        [sys.executable, "-m", "pip", "config", "get", "global.index-url"],
        capture_output=True,
        text=True,
    )
    if index := os.environ.get("PIP_INDEX_URL") or configured.stdout.strip():
        os.environ["UV_DEFAULT_INDEX"] = index


def install(folder: Path) -> None:
    python = folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    installer: list[str | Path]
    if uv := shutil.which("uv"):
        share_pip_index_with_uv()
        call(uv, "venv", "--python", sys.executable, folder)
        installer, index_flag = [uv, "pip", "install", "--python", python], "--default-index"
    else:
        call(sys.executable, "-m", "venv", folder)
        installer, index_flag = [python, "-m", "pip", "install", "--no-compile"], "--index-url"

    pins = REQUIREMENTS.read_text().splitlines()
    if index := os.environ.get("TT_TORCH_INDEX_URL"):
        torch = next(pin for pin in pins if pin.startswith("torch=="))
        call(*installer, index_flag, index, torch)
        pins = [pin for pin in pins if not TORCH_AND_ITS_GPU_LIBRARIES.match(pin)]
    (folder / "requirements.txt").write_text("\n".join(pins))
    call(*installer, "--no-deps", "-r", folder / "requirements.txt")


def main() -> None:
    folder = Path(sys.argv[1])
    ready = folder / "ready"
    folder.parent.mkdir(parents=True, exist_ok=True)
    with folder.with_name(f"{folder.name}.lock").open("w") as file:
        emit("status", message="waiting for another tt to finish installing")
        lock(file)
        has_python = (folder / "bin/python").exists() or (folder / "Scripts/python.exe").exists()
        if ready.exists() and has_python:
            return
        emit("status", message="making the environment")
        # What a killed installer left cannot be trusted. Its downloads are still cached.
        shutil.rmtree(folder, ignore_errors=True)
        install(folder)
        ready.touch()


if __name__ == "__main__":
    run(main)
