"""Prints, as JSON, the rows that TRL's own loader reads from each pair of files."""

import json
import sys

from trl.data_utils import is_conversational
from trl.scripts.utils import DatasetConfig, DatasetMixtureConfig, get_dataset

loaded = []
for train, validation in json.loads(sys.argv[1]):
    files = {"train": train, "validation": validation}
    mixture = DatasetMixtureConfig(datasets=[DatasetConfig(path="json", data_files=files)])
    rows = list(get_dataset(mixture)["train"])
    loaded.append({"rows": rows, "conversational": all(map(is_conversational, rows))})
print(json.dumps(loaded))
