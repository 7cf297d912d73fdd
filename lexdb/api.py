"""The public objects. Each method is the function of that name in the folder that does the work."""

import os
from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from lexdb import inspect, learn, runs
from lexdb.corroborate.reranking import rerank
from lexdb.curate.decisions import accept, reject, undecide
from lexdb.curate.explanation import explain
from lexdb.curate.review import advised_sizes, review, review_queue, review_sheet
from lexdb.curate.rewinding import rewind
from lexdb.curate.search import search
from lexdb.curate.sheets import apply_sheet
from lexdb.curate.suggestions import suggest
from lexdb.evaluate.comparison import compare
from lexdb.evaluate.evaluation import commonest_errors, evaluate
from lexdb.evaluate.sampling import sample, sample_terms
from lexdb.evaluate.word_lists import list_accuracy
from lexdb.ingest.pipeline import ingest
from lexdb.runs import RunHandle
from lexdb.store import Store
from lexdb.tag.tagging import store_mentions, tag
from lexdb.write.exports import export
from lexdb.write.patterns import patterns
from lexdb.write.report import report

Arguments = ParamSpec("Arguments")
Owner = TypeVar("Owner")


def _giving_run(
    function: Callable[Concatenate[Owner, Arguments], RunHandle],
) -> Callable[Concatenate[Owner, Arguments], "Run"]:
    @wraps(function)
    def method(owner: Owner, /, *arguments: Arguments.args, **options: Arguments.kwargs) -> "Run":
        handle = function(owner, *arguments, **options)
        return Run(handle.store, handle.name)

    return method


class Run(RunHandle):
    """A named lexicon, with the seeds, method and settings that it was learned by."""

    explain = explain
    review = review
    review_queue = review_queue
    review_sheet = review_sheet
    advised_sizes = advised_sizes
    rewind = rewind
    search = search
    tag = tag
    store_mentions = store_mentions
    export = export
    patterns = patterns
    report = report
    evaluate = evaluate
    commonest_errors = commonest_errors
    list_accuracy = list_accuracy
    sample = sample
    sample_terms = sample_terms
    rerank = _giving_run(rerank)


class Database(Store):
    """One corpus, with its runs and decisions."""

    ingest = ingest
    bootstrap = _giving_run(learn.bootstrap)
    run = _giving_run(runs.find_run)
    delete_run = runs.delete_run
    suggest = suggest
    accept = accept
    reject = reject
    undecide = undecide
    apply_sheet = apply_sheet
    compare = compare
    info = inspect.info
    runs = inspect.runs
    sql = inspect.sql


def connect(
    path: str | os.PathLike[str],
    *,
    create: bool = False,
    read_only: bool = False,
    memory_limit: str | None = None,
    threads: int | None = None,
) -> Database:
    """Open a lexdb file. Any number of readers can share one; a writer needs it to itself."""
    return Database(path, create=create, read_only=read_only, memory_limit=memory_limit, threads=threads)
