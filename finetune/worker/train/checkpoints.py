"""Marks checkpoints as complete, so that a run never resumes from a half-written one."""

import json
import shutil
from dataclasses import asdict, dataclass
from pathlib import Path

# Written last, and atomically: a checkpoint is complete if and only if it has this file.
PROGRESS_FILE = "progress.json"


@dataclass
class Progress:
    """What a resumed run needs, besides the state that Trainer saves."""

    seconds: float = 0
    validations: int = 0
    validation_size: int = 0


def mark_complete(checkpoint: Path, progress: Progress) -> None:
    draft = checkpoint / f"{PROGRESS_FILE}.partial"
    draft.write_text(json.dumps(asdict(progress)))
    draft.replace(checkpoint / PROGRESS_FILE)


def discard_incomplete(folder: Path) -> None:
    for checkpoint in folder.glob("checkpoint-*"):
        if not (checkpoint / PROGRESS_FILE).exists():
            shutil.rmtree(checkpoint)


def latest(folder: Path) -> tuple[Path | None, Progress]:
    complete = [file.parent for file in folder.glob(f"checkpoint-*/{PROGRESS_FILE}")]
    if not complete:
        return None, Progress()
    checkpoint = max(complete, key=lambda path: int(path.name.removeprefix("checkpoint-")))
    return checkpoint, Progress(**json.loads((checkpoint / PROGRESS_FILE).read_text()))
