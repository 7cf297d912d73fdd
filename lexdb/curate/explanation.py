"""Why a term is in a run's lexicon, or why it is not."""

from dataclasses import dataclass
from typing import Any

import pyarrow as pa

from lexdb.curate.concordance import Line, concordances
from lexdb.curate.lookup import checked_limit, look_up, use_own_patterns
from lexdb.resolve import near_spellings
from lexdb.runs import RunHandle

_VOUCHERS = 10
_EXAMPLES = 4  # vouchers a pattern


@dataclass(frozen=True)
class Verdict:
    """A term's standing in one class.

    The status is seed, accepted or learned if it is in the class, and else rejected, vetoed, reserve
    (learned beyond the class's size) or unlearned.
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


def explain(run: RunHandle, term: str, *, patterns: int = 8, lines: int = 5) -> Explanation:
    """When and why a term was learned, or why not, with so many patterns a class and lines of text."""
    store = run.store
    for limit in (patterns, lines):
        checked_limit(limit)
    has_all_patterns = use_own_patterns(run)
    [(meant, _)] = look_up(store, [term], run.name)
    entry = store.rows("select term_id, is_noun from vocabulary where key = ?", meant.key)
    term_id, is_noun = entry[0] if entry else (-1, None)
    shared = dict(
        store.execute("curate/shared_patterns", run=run.name, key=meant.key, term_id=term_id).fetchall()
    )
    total = store.value("select count(*) from term_patterns")
    quoted = concordances(store, [meant.key], lines=max(lines, 1))[meant.key]
    standings = store.query("curate/term_standing", run=run.name, key=meant.key).to_pylist()
    standings.sort(key=lambda row: (not row["origin"], not row["place"], -shared.get(row["class"], 0)))
    obstacle = _obstacle(standings, is_noun=is_noun, is_in_text=bool(quoted), patterns=total)
    return Explanation(
        term=meant.term,
        frequency=meant.frequency,
        verdicts=[_verdict(row, obstacle, shared.get(row["class"], 0), total) for row in standings],
        evidence=store.query("curate/evidence", term_id=term_id, limit=patterns, examples=_EXAMPLES),
        vouchers=store.query("curate/vouchers", limit=_VOUCHERS),
        lines=quoted[:lines],
        near=[] if entry or quoted else near_spellings(store, [meant.typed]).get(meant.typed, []),
        has_all_patterns=has_all_patterns,
    )


def _obstacle(
    standings: list[dict[str, Any]], *, is_noun: bool | None, is_in_text: bool, patterns: int
) -> str | None:
    """What keeps a term from being learned, whatever the class."""
    for row in standings:
        if row["origin"]:
            return f"it is in {row['class']}, and a term joins one class only"
        if row["is_in_reserve"]:
            return f"{row['class']} has claimed it, and a term joins one class only"
    if is_noun is None:
        return "the corpus never has it as a whole noun phrase" if is_in_text else "it is not in the corpus"
    if not is_noun:
        return "the corpus seldom uses it as a noun"
    return None if patterns else "it is in none of the patterns that the run learns from"


def _verdict(row: dict[str, Any], obstacle: str | None, shared: int, total: int) -> Verdict:
    status, reason = _standing(row, obstacle, shared, total)
    return Verdict(row["class"], status, reason, row["rank"], row["iteration"], row["score"])


def _standing(row: dict[str, Any], obstacle: str | None, shared: int, total: int) -> tuple[str, str]:
    support = f"shares {shared:,} of its {total:,} pattern{'' if total == 1 else 's'} with"
    learned = f"in iteration {row['iteration']}, with a score of {row['score'] or 0:.3f}"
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
        return (
            "learned",
            f"Learned {learned}, at rank {row['rank']:,}. It {support} earlier terms of the class.",
        )
    if row["is_in_reserve"]:
        size = f"--size {row['class']}={row['size_to_show']}"
        return (
            "reserve",
            f"Not in the lexicon yet: it came {learned}, beyond the class's size. {size} reaches it.",
        )
    if row["vetoed_at"] is not None:
        return "vetoed", f"Not learned: it failed corroboration before iteration {row['vetoed_at']}."
    if obstacle or not shared:
        return "unlearned", f"Not learned: {obstacle or 'it shares no pattern with a term of the class'}."
    return "unlearned", (
        f"Not learned: it {support} the class, but was not among the best candidates when the class "
        f"{row['stop_reason']}."
    )
