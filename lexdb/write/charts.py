"""The numbers behind the report's charts."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pyarrow as pa

from lexdb.evaluate.evaluation import Notify, evaluate
from lexdb.evaluate.labels import Gold
from lexdb.runs import RunHandle

Chart = dict[str, Any]  # title, note, across (the x axis's name), and per class a line of [x, y] points
_F1_SIZES = 12


def learning_charts(run: RunHandle, listed: pa.Table) -> list[Chart]:
    """Growth, and drift. For a method that measures no drift, the scores stand in."""
    steps = run.store.query("write/report_curves", run=run.name, listed=listed).to_pylist()
    starts = [{"class": name, "iteration": 0, "size": 0} for name in run.classes]
    growth = _chart(run, [*starts, *steps], "iteration", "size", "Growth", "Learned terms, without seeds")
    if any(step["drift"] is not None for step in steps):
        second = _chart(run, steps, "size", "drift", "Drift", "Share of the first terms' coherence lost")
    else:
        second = _chart(run, steps, "size", "score", "Score of new terms", "This method measures no drift")
    return [growth | {"isCount": True}, *([second] if any(second["lines"]) else [])]


def f1_chart(run: RunHandle, gold: Gold, labels: Mapping[str, str] | None, notify: Notify) -> Chart:
    learned = run.sizes()
    # The sizes lie closer at the start, where F1 changes most.
    sizes = {round(max(learned.values()) * (step / _F1_SIZES) ** 2) for step in range(_F1_SIZES + 1)}
    scores = evaluate(run, gold, labels=labels, at=sorted({*sizes, *learned.values()}), notify=notify)
    rows = [row for row in scores.to_pylist() if row["size"] <= learned.get(row["class"], -1)]
    source = f"On {Path(gold).name}" if isinstance(gold, str | Path) else "On the gold"
    return _chart(run, rows, "size", "f1", "F1 by size", f"{source}; overlaps count half")


def _chart(run: RunHandle, rows: list[dict[str, Any]], x: str, y: str, title: str, note: str) -> Chart:
    lines = [
        [[row[x], round(row[y], 4)] for row in rows if row["class"] == name and row[y] is not None]
        for name in run.classes
    ]
    return {"title": title, "note": note, "across": "learned terms" if x == "size" else x, "lines": lines}
