"""Checks the readers on a folder of real files against its expected.json.

python -m tests.benchmarks.formats FOLDER
"""

import argparse
import json
import sys
from pathlib import Path

from lexdb.errors import LexdbError
from lexdb.read.corpus import CorpusReader
from lexdb.read.document import Document
from lexdb.read.gold import read_gold


def find_faults(path, expected):
    """How what is read from a file differs from what is expected of it."""
    documents = [record for record in CorpusReader([path]) if isinstance(record, Document)]
    text = " ".join(" ".join(document.text for document in documents).split())
    sentences = [sentence for document in documents for sentence in document.sentences or []]
    found = {
        "documents": len(documents),
        "ids": [document.name for document in documents],
        "sentences": len(sentences),
        "words": sum(map(len, sentences)),
    }
    if "annotations" in expected:
        found["annotations"] = sum(len(document.spans) for document in read_gold(path))
    faults = [
        f"{key}: {value}, not {expected[key]}"
        for key, value in found.items()
        if expected.get(key, value) != value
    ]
    faults += [f"lacks {phrase!r}" for phrase in expected.get("contains", []) if phrase not in text]
    return faults + [f"holds {phrase!r}" for phrase in expected.get("absent", []) if phrase in text]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    files = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    right = 0
    for name, expected in files.items():
        try:
            faults = find_faults(folder / name, expected)
        except LexdbError as error:
            faults = [str(error)]
        right += not faults
        print("FAIL" if faults else "ok  ", name, "; ".join(faults))
    print(f"{right} of {len(files)} files give their expected result")
    return 0 if right == len(files) else 1


if __name__ == "__main__":
    sys.exit(main())
