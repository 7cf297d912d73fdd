"""Hit counts from the web: which requests to make, and the cache that lets a job resume."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from itertools import product
from string import capwords
from typing import NamedTuple

import pyarrow as pa

from lexdb.corroborate.hits import caseless_words
from lexdb.corroborate.infinigram import WINDOW, Client, clause
from lexdb.errors import UsageError
from lexdb.store import Store

_MOST_WORKERS = 8
_BATCH = 32  # requests between commits
_ALONE = ""
_FETCHED = pa.schema({"term": pa.string(), "near_term": pa.string(), "hits": pa.int64()})
_HITS = pa.schema({"key": pa.string(), "near_key": pa.string(), "hits": pa.int64()})

Pair = tuple[str, str]  # a term, and what it is near or _ALONE


class Requests(NamedTuple):
    """A report on a job. The first comes before anything is sent."""

    done: int
    at_most: int


@dataclass(frozen=True, kw_only=True)
class Web:
    """The infini-gram API. Using it sends terms and seeds to whoever runs the endpoint."""

    endpoint: str = "https://api.infini-gram.io/"
    index: str = "v4_dolma-v1_7_llama"
    max_requests: int = 20_000
    most_seeds: int = 20  # a class with more is sampled
    workers: int = 4
    timeout: float = 30.0  # seconds
    retries: int = 5
    backoff: float = 1.0  # seconds, doubled at each retry
    progress: Callable[[Requests], None] = lambda requests: None

    def __post_init__(self) -> None:
        if not 1 <= self.workers <= _MOST_WORKERS:
            raise UsageError(f"workers must be from 1 to {_MOST_WORKERS}: the service is shared.")
        if self.most_seeds < 1:
            raise UsageError("--most-seeds must be 1 or more.")
        if not 0 < self.timeout < float("inf") or self.retries < 0:
            raise UsageError("timeout must be a number above 0, and retries 0 or more.")

    def settings(self) -> dict[str, object]:
        return {"endpoint": self.endpoint, "index": self.index, "most_seeds": self.most_seeds}

    def stand_ins(self, store: Store, terms: pa.Table) -> pa.Table:
        """Trillions of tokens are enough to judge a term whole."""
        return terms

    def count(self, store: Store, asked: pa.Table) -> pa.Table:
        clauses = _clauses(store, asked)
        pairs = [(key, _ALONE) for key in clauses] + _pairs(asked, clauses)
        queries = {pair: (clauses[pair[0]], clauses.get(pair[1], _ALONE)) for pair in pairs}
        known = _Job(self, store).fetch(list(dict.fromkeys(queries.values())))
        rows = [(*pair, known[query]) for pair, query in queries.items() if query in known]
        return _table(rows, _HITS)


class _Job:
    def __init__(self, web: Web, store: Store) -> None:
        self._web, self._store = web, store
        self._source = f"{web.endpoint} {web.index} {WINDOW}"
        cached = store.rows("select term, near_term, hits from hit_counts where source = ?", self._source)
        self._known: dict[Pair, int] = {(term, near_term): hits for term, near_term, hits in cached}
        self._done = 0

    def fetch(self, queries: list[Pair]) -> dict[Pair, int]:
        """Terms alone come first, since one without hits needs no more requests."""
        web, needed = self._web, self._missing(queries)
        if len(needed) > web.max_requests:
            raise UsageError(
                f"This takes up to {len(needed):,} requests, and the cap is {web.max_requests:,}. "
                "Nothing was sent. Raise --max-requests, lower --most-seeds, or use --by hypernym."
            )
        client = Client(
            web.endpoint, web.index, timeout=web.timeout, retries=web.retries, backoff=web.backoff
        )
        with closing(client):
            web.progress(Requests(0, len(needed)))
            self._send(client, [query for query in needed if query[1] == _ALONE], at_most=len(needed))
            needed = self._missing(needed)
            self._send(client, needed, at_most=self._done + len(needed))
        return self._known

    def _missing(self, queries: list[Pair]) -> list[Pair]:
        return [
            query
            for query in queries
            if query not in self._known and all(self._known.get((term, _ALONE)) != 0 for term in query)
        ]

    def _send(self, client: Client, queries: list[Pair], *, at_most: int) -> None:
        for first in range(0, len(queries), _BATCH):
            batch, fetched = queries[first : first + _BATCH], []
            pool = ThreadPoolExecutor(self._web.workers)
            try:
                for query, hits in zip(
                    batch, pool.map(lambda query: client.count(*query), batch), strict=True
                ):
                    self._known[query] = hits
                    fetched.append((*query, hits))
                    self._done += 1
                    self._web.progress(Requests(self._done, at_most))
            finally:
                pool.shutdown(wait=False, cancel_futures=True)
                self._store.execute(
                    "corroborate/cache_hits", source=self._source, fetched=_table(fetched, _FETCHED)
                )


def _clauses(store: Store, asked: pa.Table) -> dict[str, str]:
    """By key, the query for a term. The API matches exactly, so it names the likely spellings."""
    terms = dict(zip(asked["key"].to_pylist(), asked["term"].to_pylist(), strict=True))
    caseless = caseless_words(store, list(terms))
    clauses = {
        key: clause(
            [term, key, capwords(term), term.upper()] if caseless >= {*key.split(" ")} else [term, key]
        )
        for key, term in terms.items()
    }
    return {key: query for key, query in clauses.items() if query}


def _pairs(asked: pa.Table, sendable: dict[str, str]) -> list[Pair]:
    """Each term with each anchor of its class, unless one holds the other: the API would count every use."""
    terms: dict[str, list[str]] = defaultdict(list)
    anchors: dict[str, list[str]] = defaultdict(list)
    for row in asked.to_pylist():
        if row["key"] in sendable:
            (anchors if row["is_anchor"] else terms)[row["class"]].append(row["key"])
    return [
        (term, anchor)
        for class_name in terms
        for term, anchor in product(terms[class_name], anchors[class_name])
        if f" {anchor} " not in f" {term} " and f" {term} " not in f" {anchor} "
    ]


def _table(rows: Iterable[tuple[str, str, int]], schema: pa.Schema) -> pa.Table:
    return pa.Table.from_pylist([dict(zip(schema.names, row, strict=True)) for row in rows], schema)
