"""A run as one HTML file that needs nothing else."""

import base64
import hashlib
import json
from collections import defaultdict
from collections.abc import Mapping
from html import escape
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from lexdb.errors import UsageError
from lexdb.evaluate.evaluation import Notify
from lexdb.evaluate.labels import Gold
from lexdb.runs import RunHandle
from lexdb.tag.lexicons import matcher_for
from lexdb.write.charts import f1_chart, learning_charts
from lexdb.write.output import Location, output_file
from lexdb.write.patterns import count_patterns, with_entries

_CHARACTERS_SHOWN = 5000  # of each document
_PATTERNS_PER_TERM = 4
_CONJUNCTS_SHOWN = 12
_COLOURS = 8  # in report.css


def report(
    run: RunHandle,
    path: Location,
    *,
    gold: Gold | None = None,
    labels: Mapping[str, str] | None = None,
    documents: int = 20,
    notify: Notify = lambda note: None,
) -> None:
    """Write the run's curves, its lexicon with evidence, and some documents with its classes in colour.

    `gold` adds F1 by size; `labels` and `notify` are as for `evaluate`.
    """
    if documents < 0:
        raise UsageError("The number of documents must be 0 or more.")
    if labels and gold is None:
        raise UsageError("--label is for --gold. Give both, or neither.")
    inputs = [gold] if isinstance(gold, str | Path) else []
    with output_file(path, store=run.store, inputs=inputs) as draft:
        listed = with_entries(run.store.query("write/spelled", exported=run.keyed_lexicon()))
        colours = {name: f"c{number % _COLOURS}" for number, name in enumerate(run.classes)}
        charts = learning_charts(run, listed)
        if gold is not None:
            charts.append(f1_chart(run, gold, labels, notify))
        classes = [{"name": name, "colour": colour} for name, colour in colours.items()]
        script = "\n".join(map(_asset, ("elements.js", "charts.js", "lexicon.js")))
        page = Template(_asset("report.html")).substitute(
            style=_asset("report.css"),
            script=script,
            script_digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
            curve_data=_inert(json.dumps({"classes": classes, "charts": charts})),
            **_summary(run, listed, colours),
            **_lexicon(run, listed),
            **_documents(run, documents, colours),
        )
        draft.write_bytes(page.encode())


def _asset(name: str) -> str:
    return files("lexdb.write").joinpath("assets", name).read_text("utf-8")


def _inert(json_text: str) -> str:
    """JSON that cannot end the script element that holds it."""
    return json_text.replace("<", "\\u003c")


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _summary(run: RunHandle, listed: pa.Table, colours: Mapping[str, str]) -> dict[str, str]:
    [(documents, tokens)] = run.store.rows("select count(*), sum(token_count) from stored_documents")
    corpus = f"{_counted(documents, 'document')}, {_counted(tokens or 0, 'token')}"
    cards = []
    for name, reason in run.stop_reasons.items():
        origins = listed.filter(pc.field("class") == name)["origin"].to_pylist()
        sizes = f"{origins.count('learned'):,} learned from {_counted(origins.count('seed'), 'seed')}"
        if accepted := origins.count("accepted"):
            sizes += f", {accepted:,} accepted"
        outcome = f"{reason[0].upper()}{reason[1:]}." if reason else "Not finished."
        cards.append(
            f'<li><p><b class="swatch {colours[name]}">{escape(name)}</b> · {sizes}</p>'
            f'<p class="note">{escape(outcome)}</p></li>'
        )
    about = f"{run.store.path.name} · {corpus} · method: {run.method}"
    return {"run": escape(run.name), "about": escape(about), "classes": "".join(cards)}


def _lexicon(run: RunHandle, listed: pa.Table) -> dict[str, str]:
    store = run.store
    has_all_patterns = count_patterns(run, listed)
    store.execute("write/choose_evidence", listed=listed, per_term=_PATTERNS_PER_TERM)
    store.execute("write/pattern_texts", conjuncts=_CONJUNCTS_SHOWN)
    terms = store.query("write/report_terms", listed=listed, classes=run.classes)["line"].to_pylist()
    [evidence] = store.query("write/report_evidence", listed=listed).to_pylist()
    return {
        "term_data": _inert(f"[{','.join(terms)}]"),
        "evidence_data": _inert(f'{{"patterns":{evidence["patterns"]},"terms":{evidence["terms"]}}}'),
        "evidence_note": ""
        if has_all_patterns
        else "Only coordinations are shown: this run's other patterns went with the last ingest.",
    }


def _documents(run: RunHandle, count: int, colours: Mapping[str, str]) -> dict[str, str]:
    rows = run.store.query(
        "write/report_documents", documents=count, characters=_CHARACTERS_SHOWN
    ).to_pylist()
    if not rows:
        return {"selection": "No documents were asked for.", "documents": ""}
    texts = [
        _whole_words(row["text"]) if len(row["text"]) < row["characters"] else row["text"] for row in rows
    ]
    spans = defaultdict(list)
    for span in matcher_for(run).find(texts).to_pylist():
        spans[span["document"]].append(span)
    opened = next(iter(spans), 0)
    parts = []
    for number, (row, text) in enumerate(zip(rows, texts, strict=True)):
        name = " · ".join(filter(None, (row["name"], row["title"])))
        note, ending = _counted(len(spans[number]), "mention"), ""
        if len(text) < row["characters"]:
            note, ending = f"{note} in the first {len(text):,} of {row['characters']:,} characters", " …"
        parts.append(
            f'<details{" open" * (number == opened)}><summary>{escape(name)} <span class="note">{note}</span>'
            f'</summary><p class="text">{_marked(text, spans[number], colours)}{ending}</p></details>'
        )
    total = run.store.value("select count(*) from stored_documents")
    spread = f"{len(rows):,} of {total:,} documents, evenly spaced through the corpus."
    return {"selection": "Every document." if len(rows) == total else spread, "documents": "\n".join(parts)}


def _whole_words(start_of_text: str) -> str:
    """Half of a word might read as a term."""
    return start_of_text.rpartition(" ")[0] or start_of_text


def _marked(text: str, spans: list[dict[str, Any]], colours: Mapping[str, str]) -> str:
    pieces, done = [], 0
    for span in spans:
        start, end, name = span["start"], span["end"], span["class"]
        mark = f'<mark class="{colours[name]}" title="{escape(name)}">{escape(text[start:end])}</mark>'
        pieces += [escape(text[done:start]), mark]
        done = end
    return "".join(pieces) + escape(text[done:])
