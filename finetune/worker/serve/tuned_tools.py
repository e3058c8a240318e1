"""The tools that a model was tuned on, and a warning for requests that offer others."""

import json
import threading
from pathlib import Path
from typing import Any

from common.chat import Json
from common.events import InputError, emit
from common.templates import TOOLS_FILE

# Keywords that apps and SDKs add or reword without changing what a call looks like.
COSMETIC = {"$schema", "additionalProperties", "default", "description", "examples", "title"}


def shape(schema: Any) -> Any:
    if isinstance(schema, list):
        return sorted(map(shape, schema), key=str)
    if not isinstance(schema, dict):
        return schema
    kept = {key: shape(value) for key, value in schema.items() if key not in COSMETIC and value}
    if isinstance(properties := schema.get("properties"), dict) and properties:
        kept["properties"] = {name: shape(properties[name]) for name in sorted(properties)}
    return dict(sorted(kept.items()))


def shapes(tools: list[Json]) -> Json:
    functions = [tool["function"] for tool in tools]
    return {each["name"]: shape(each.get("parameters") or {"type": "object"}) for each in functions}


class TunedTools:
    def __init__(self, model: str) -> None:
        file = Path(model, TOOLS_FILE)
        try:
            self.tools = shapes(json.loads(file.read_bytes())) if file.exists() else {}
        except (ValueError, KeyError, TypeError) as error:
            raise InputError(f"{file} is not a list of tools. Restore or delete it.") from error
        self.first_warning = threading.Lock()

    def warn_if_different(self, tools: list[Json]) -> None:
        if not self.tools or self.first_warning.locked():
            return
        tuned, offered = self.tools, shapes(tools)
        differences = {
            "new": [name for name in offered if name not in tuned],
            "changed": [
                name for name in offered if tuned.get(name, offered[name]) != offered[name]
            ],
            "missing": [name for name in tuned if name not in offered],
        }
        listed = "; ".join(f"{how}: {', '.join(some)}" for how, some in differences.items() if some)
        if listed and self.first_warning.acquire(blocking=False):
            emit(
                "warning",
                message=f"A request's tools differ from those that the model was tuned on "
                f"({listed}). Calls will fit their schemas, but tune again for good ones.",
            )
