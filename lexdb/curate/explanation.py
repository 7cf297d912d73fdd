"""Why a term is in a run's lexicon, or why it is not."""

from dataclasses import dataclass
from typing import Any

import pyarrow as pa

from lexdb.corroborate.hits import NOT_FOUND
from lexdb.corroborate.reranking import METHOD as RERANK
from lexdb.curate.aside import aside
from lexdb.curate.concordance import Line, concordances
from lexdb.curate.lineage import learner_of, lineage
from lexdb.curate.lookup import checked_limit, look_up, use_own_patterns
from lexdb.resolve import near_spellings
from lexdb.runs import RunHandle

_VOUCHERS = 10
_EXAMPLES = 4  # vouchers a pattern


@dataclass(frozen=True)
class Verdict:
    """A term's standing in one class.

    The status is seed, accepted or learned if it is in the class, and else rejected, vetoed, reserve
    (learned beyond the class's size), cut (by re-ranking) or unlearned.
    """

    class_name: str
    status: str
    reason: str
    rank: int | None
    iteration: int | None
    score: float | None


@dataclass(frozen=True)
class Explanation:
    term: str
    frequency: int
    verdicts: list[Verdict]  # a class that has the term comes first
    evidence: pa.Table  # class, kind, pattern, known, size, vouchers: `known` of its terms were in the class
    vouchers: pa.Table  # class, term, patterns: the class's terms that share most with it
    lines: list[Line]
    near: list[str]  # spellings that the corpus has, if it lacks this one
    has_all_patterns: bool  # false from an ingest until the run is continued: coordinations stand in


@dataclass(frozen=True)
class _Support:
    shared: int  # patterns
    total: int
    share: float  # of the class among the other terms of a pattern, on average

    def told(self, terms: str) -> str:
        return (
            f"It shares {self.shared:,} of its {self.total:,} pattern{'s' * (self.total != 1)} with {terms} "
            f"of the class. They make up {self.share:.0%} of its average pattern."
        )


def explain(run: RunHandle, term: str, *, patterns: int = 8, lines: int = 5) -> Explanation:
    """When and why a term was learned, or why not, with so many patterns a class and lines of text."""
    store = run.store
    for limit in (patterns, lines):
        checked_limit(limit)
    [(meant, _)] = look_up(store, [term], run.name)
    with aside(
        store, lambda twin: concordances(twin, {meant.key: meant.term}, lines=max(lines, 1))
    ) as quoting:
        has_all_patterns = use_own_patterns(run)
        entry = next(iter(store.query("curate/term_entry", key=meant.key).to_pylist()), None)
        term_id = entry["term_id"] if entry else -1
        sharing = store.execute(
            "curate/shared_patterns", run=run.name, key=meant.key, term_id=term_id
        ).fetchall()
        total = store.value("select count(*) from term_patterns")
        standings = _standings(run, meant.key)
        evidence = store.query("curate/evidence", term_id=term_id, limit=patterns, examples=_EXAMPLES)
        quoted = quoting.result()[meant.key]
    supports = {name: _Support(shared, total, shares / total) for name, shared, shares in sharing}
    supported = [(row, supports.get(row["class"], _Support(0, total, 0))) for row in standings]
    supported.sort(key=lambda pair: (not pair[0]["origin"], not pair[0]["place"], -pair[1].share))
    obstacle = _claim(standings) or _obstacle(run, entry, is_in_text=bool(quoted), patterns=total)
    return Explanation(
        term=meant.term,
        frequency=meant.frequency,
        verdicts=[
            Verdict(
                row["class"], *_standing(row, obstacle, support), row["rank"], row["iteration"], row["score"]
            )
            for row, support in supported
        ],
        evidence=evidence,
        vouchers=store.query("curate/vouchers", limit=_VOUCHERS),
        lines=quoted[:lines],
        near=[] if entry or quoted else near_spellings(store, [meant.typed]).get(meant.typed, []),
        has_all_patterns=has_all_patterns,
    )


def _standings(run: RunHandle, key: str) -> list[dict[str, Any]]:
    """Per class, what is on record. If a re-ranked run lacks the term, its source knows why."""
    rows: list[dict[str, Any]] = run.store.query("curate/term_standing", run=run.name, key=key).to_pylist()
    if run.method != RERANK:
        return rows
    source = next(iter(lineage(run)[1:]), None)
    earlier = {row["class"]: row for row in _standings(source, key)} if source else {}
    for index, row in enumerate(rows):
        before = earlier.get(row["class"])
        if row["place"] or row["origin"]:
            row["reranked_by"] = run.settings["by"]
        elif source is None or before is None:
            row["cut"] = "The run that was re-ranked is deleted, so it may have been cut or never learned."
        elif before["origin"]:
            rows[index] = before | {"origin": None, "rank": None, "cut": _cut(run, source, before)}
        else:
            rows[index] = before
    return rows


def _cut(run: RunHandle, source: RunHandle, before: dict[str, Any]) -> str:
    """The scores of cut terms are not kept, nor how far the source had grown."""
    had = f"Run {source.name!r} has it at rank {before['rank']:,}"
    settings = run.settings
    kept = run.store.value(
        "select kept from run_classes where run = ? and class = ?", run.name, before["class"]
    )
    if settings["threshold"] is None and kept != settings["top"]:
        return f"{had}, but did not when it was re-ranked. Repeat `lexdb rerank` to take it in."
    last = run.store.value("select max(iteration) from stored_lexicon where run = ?", run.name)
    doubt = ", or it came after the re-ranking" if before["iteration"] >= last else ""
    if kept == settings["top"]:
        return f"{had}, but by {settings['by']} it is not among the best {settings['top']:,} (--top){doubt}."
    return (
        f"{had}, but its {settings['by']} PMI is under the --threshold of {settings['threshold']:g}{doubt}."
    )


def _claim(standings: list[dict[str, Any]]) -> str | None:
    for row in standings:
        if row["origin"] or row["is_in_reserve"] or (row["place"] and row.get("cut")):
            return f"it has gone to {row['class']}, and a term joins one class only"
    return None


def _obstacle(run: RunHandle, entry: dict[str, Any] | None, *, is_in_text: bool, patterns: int) -> str | None:
    """What keeps a term from being learned, whatever the class."""
    if entry is None:
        return "the corpus never has it as a whole noun phrase" if is_in_text else "it is not in the corpus"
    if not entry["is_noun"]:
        return "the corpus seldom uses it as a noun"
    if entry["is_hypernym"] and learner_of(run).settings.get("specificity"):
        return 'the corpus uses it as the name of a kind, as in "other drugs" or "drugs such as"'
    return None if patterns else "it is in none of the patterns that the run learns from"


def _standing(row: dict[str, Any], obstacle: str | None, support: _Support) -> tuple[str, str]:
    """The status and the reason."""
    learned = f"in iteration {row['iteration']}, with a score of {row['score'] or 0:.2f}"
    if row.get("reranked_by"):
        learned = f"in iteration {row['iteration']}, and re-ranked by {row['reranked_by']} with " + (
            f"a PMI of {row['score']:.2f}" if (row["score"] or 0) > NOT_FOUND else "too few hits for a score"
        )
    history = f" It was learned {learned}." if row["place"] else ""
    if row["decision"] == "rejected":
        return (
            "rejected",
            f"You rejected it, so no run can have it. `lexdb undecide` withdraws that.{history}",
        )
    if row["origin"] == "seed":
        return "seed", "It is a seed."
    if row["origin"] == "accepted":
        return "accepted", f"You accepted it, so every run has it.{history}"
    if row["origin"] == "learned":
        return "learned", f"Learned {learned}, at rank {row['rank']:,}. {support.told('earlier terms')}"
    if row.get("cut"):
        return "cut" if row["place"] else "unlearned", f"Not in this re-ranking. {row['cut']}"
    if row["is_in_reserve"]:
        size = f"--size {row['class']}={row['size_to_show']}"
        return "reserve", f"Not in the lexicon yet: it came {learned}, beyond the size. {size} reaches it."
    if row["vetoed_at"] is not None:
        return "vetoed", f"Not learned: it failed corroboration before iteration {row['vetoed_at']}."
    if obstacle or not support.shared:
        return "unlearned", f"Not learned: {obstacle or 'it shares no pattern with a term of the class'}."
    return "unlearned", (
        f"Not learned: other terms scored higher until the class {row['stop_reason'].partition(':')[0]}. "
        + support.told("terms")
    )
