"""The public objects. Each method is the function of that name in the folder that does the work."""

import os
from collections.abc import Callable
from functools import wraps
from importlib import import_module
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar, cast

from lexdb import inspect, runs
from lexdb.ingest.row_groups import merge_only_if_fragmented
from lexdb.runs import RunHandle
from lexdb.store import Store

Arguments = ParamSpec("Arguments")
Owner = TypeVar("Owner")


class _Deferred:
    """A dotted name. In a class it becomes the function of that name on first use, for a quick start."""

    def __init__(self, path: str, decorator: Callable[[Any], Any] = lambda function: function) -> None:
        self._path, self._decorator = path, decorator

    def __getattr__(self, name: str) -> "_Deferred":
        if name.startswith("_"):
            raise AttributeError(name)
        return _Deferred(f"{self._path}.{name}")

    def __set_name__(self, owner: type, name: str) -> None:
        self._owner, self._name = owner, name

    def __get__(self, instance: object, owner: type | None = None) -> Any:
        module, _, name = self._path.rpartition(".")
        method = self._decorator(getattr(import_module(module), name))
        setattr(self._owner, self._name, method)
        return method.__get__(instance, owner)


if TYPE_CHECKING:
    import lexdb.corroborate.reranking
    import lexdb.curate.advice
    import lexdb.curate.decisions
    import lexdb.curate.explanation
    import lexdb.curate.review
    import lexdb.curate.rewinding
    import lexdb.curate.search
    import lexdb.curate.sheets
    import lexdb.curate.suggestions
    import lexdb.evaluate.comparison
    import lexdb.evaluate.evaluation
    import lexdb.evaluate.sampling
    import lexdb.evaluate.word_lists
    import lexdb.ingest.pipeline
    import lexdb.learn
    import lexdb.tag.tagging
    import lexdb.write.exports
    import lexdb.write.patterns
    import lexdb.write.report
else:
    lexdb = _Deferred("lexdb")


def _giving_run(
    function: Callable[Concatenate[Owner, Arguments], RunHandle],
) -> Callable[Concatenate[Owner, Arguments], "Run"]:
    if isinstance(function, _Deferred):
        return cast("Callable[..., Run]", _Deferred(function._path, _giving_run))

    @wraps(function)
    def method(owner: Owner, /, *arguments: Arguments.args, **options: Arguments.kwargs) -> "Run":
        handle = function(owner, *arguments, **options)
        return Run(handle.store, handle.name)

    return method


class Run(RunHandle):
    """A named lexicon, with the seeds, method and settings that it was learned by."""

    explain = lexdb.curate.explanation.explain
    review = lexdb.curate.review.review
    review_queue = lexdb.curate.review.review_queue
    review_sheet = lexdb.curate.review.review_sheet
    advised_sizes = lexdb.curate.advice.advised_sizes
    rewind = lexdb.curate.rewinding.rewind
    search = lexdb.curate.search.search
    tag = lexdb.tag.tagging.tag
    store_mentions = lexdb.tag.tagging.store_mentions
    export = lexdb.write.exports.export
    patterns = lexdb.write.patterns.patterns
    report = lexdb.write.report.report
    evaluate = lexdb.evaluate.evaluation.evaluate
    commonest_errors = lexdb.evaluate.evaluation.commonest_errors
    list_accuracy = lexdb.evaluate.word_lists.list_accuracy
    sample = lexdb.evaluate.sampling.sample
    sample_terms = lexdb.evaluate.sampling.sample_terms
    rerank = _giving_run(lexdb.corroborate.reranking.rerank)


class Database(Store):
    """One corpus, with its runs and decisions."""

    ingest = lexdb.ingest.pipeline.ingest
    bootstrap = _giving_run(lexdb.learn.bootstrap)
    run = _giving_run(runs.find_run)
    delete_run = runs.delete_run
    suggest = lexdb.curate.suggestions.suggest
    accept = lexdb.curate.decisions.accept
    reject = lexdb.curate.decisions.reject
    undecide = lexdb.curate.decisions.undecide
    apply_sheet = lexdb.curate.sheets.apply_sheet
    compare = lexdb.evaluate.comparison.compare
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
    database = Database(path, create=create, read_only=read_only, memory_limit=memory_limit, threads=threads)
    if not read_only:
        merge_only_if_fragmented(database)
    return database
