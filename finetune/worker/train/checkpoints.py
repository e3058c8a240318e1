"""Telling a whole checkpoint from one that a kill cut short."""

import json
import shutil
from dataclasses import asdict, dataclass
from pathlib import Path

# Written last, and atomically: a checkpoint is whole if and only if it has this file.
SEAL = "progress.json"


@dataclass
class Progress:
    """What a resumed run needs, besides the state that Trainer saves."""

    seconds: float = 0
    validations: int = 0
    validation_size: int = 0


def seal(checkpoint: Path, progress: Progress) -> None:
    draft = checkpoint / f"{SEAL}.partial"
    draft.write_text(json.dumps(asdict(progress)))
    draft.replace(checkpoint / SEAL)


def discard_unsealed(folder: Path) -> None:
    for checkpoint in folder.glob("checkpoint-*"):
        if not (checkpoint / SEAL).exists():
            shutil.rmtree(checkpoint)


def latest(folder: Path) -> tuple[Path | None, Progress]:
    sealed = [file.parent for file in folder.glob(f"checkpoint-*/{SEAL}")]
    if not sealed:
        return None, Progress()
    checkpoint = max(sealed, key=lambda path: int(path.name.removeprefix("checkpoint-")))
    return checkpoint, Progress(**json.loads((checkpoint / SEAL).read_text()))
