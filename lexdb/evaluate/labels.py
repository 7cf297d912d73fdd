"""Which gold labels stand for which classes."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from lexdb.errors import UsageError
from lexdb.evaluate.offsets import check_offsets
from lexdb.read.document import Document
from lexdb.read.gold import read_gold, without_copies
from lexdb.runs import same_class
from lexdb.surrogates import storable

Gold = str | Path | Sequence[Document]


@dataclass(frozen=True)
class LabelMap:
    class_of: dict[str, str]  # by gold label, for those that are scored
    classes: list[str]  # those with gold
    notes: list[str]  # on what is left out


def gold_documents(
    gold: Gold, encoding: str | None = None, *, offers_encoding: bool = False
) -> list[Document]:
    if isinstance(gold, str | Path):
        documents = read_gold(gold, encoding=encoding, offers_encoding=offers_encoding)
        check_offsets(documents)
        return documents
    if not all(isinstance(document, Document) for document in gold):
        raise UsageError(
            "Give the gold as one path: a JSON Lines, PubTator or brat file, or a folder of them."
        )
    return without_copies(replace(document, text=storable(document.text)) for document in gold)


def labels_in(documents: Sequence[Document]) -> list[str]:
    return sorted({span.label for document in documents for span in document.spans})


def renamed_labels(present: Collection[str], labels: Mapping[str, str] | None) -> dict[str, str]:
    """Each label that is present, with the name that `--label` gives it or else its own."""
    chosen = {label.casefold(): name for label, name in (labels or {}).items()}
    for label in labels or ():
        if same_class(label, present) not in present:
            raise UsageError(
                f"The gold has no label {label!r}, only {', '.join(present)}. Give --label GOLD_LABEL=CLASS."
            )
    return {label: chosen.get(label.casefold(), label.strip()) for label in present}


def map_labels(
    documents: Sequence[Document], classes: Sequence[str], labels: Mapping[str, str] | None
) -> LabelMap:
    """A label stands for the class of its name, whatever the case, unless `labels` says otherwise."""
    present = labels_in(documents)
    names = {label: same_class(name, classes) for label, name in renamed_labels(present, labels).items()}
    for name in (labels or {}).values():
        if same_class(name, classes) not in classes:
            raise UsageError(f"--label names the class {name!r}, but there is only {', '.join(classes)}.")
    class_of = {label: name for label, name in names.items() if name in classes}
    spare_labels = [label for label in present if label not in class_of]
    spare_classes = [name for name in classes if name not in class_of.values()]
    mend = "GOLD_LABEL=CLASS"
    if spare_labels and spare_classes:
        mend = f"{spare_labels[0]}={spare_classes[0]}"
    if not class_of:
        raise UsageError(
            f"No gold label ({', '.join(present)}) names a class ({', '.join(classes)}). "
            f"Say which is which, as in --label {mend}."
        )
    notes = []
    if spare_labels:
        notes.append(
            f"Gold labels that name no class are not scored: {', '.join(spare_labels)}. "
            f"To score one, give --label {mend}."
        )
    if spare_classes:
        notes.append(f"Classes with no gold spans are not scored: {', '.join(spare_classes)}.")
    return LabelMap(class_of, sorted(set(class_of.values())), notes)
