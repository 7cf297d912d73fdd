"""Corroboration during a run: the veto that the loop lays on its coming candidates.

No one threshold on PMI suits every class, so the seeds set the standard. Only evidence counts against a
candidate: one that the reference lacks, or has too rarely to tell, passes.
"""

from collections.abc import Callable, Collection

import pyarrow as pa
import pyarrow.compute as pc

from lexdb.corroborate.hits import question
from lexdb.corroborate.reference import Reference
from lexdb.runs import RunHandle

_LEAST_SHARE = 1 / 3  # of the meetings with seeds that a seed as common would have
_BENEFIT = 2  # meetings granted to every candidate: the benefit of the doubt
_MOST_SEEDS = 200  # each is compared with every other


def veto_for(run: RunHandle, *, reference: str | None) -> Callable[[str, list[str]], Collection[str]]:
    """A function from a class and its candidates to those that the reference corpus speaks against."""
    store, source = run.store, Reference(reference)
    all_seeds = store.query("corroborate/seeds", run=run.name, most=_MOST_SEEDS)

    def veto(class_name: str, candidates: list[str]) -> set[str]:
        seeds = all_seeds.filter(pc.field("class") == class_name)
        given = pa.table({"term": pa.array(candidates, pa.string())})
        judged = source.stand_ins(
            store, store.query("corroborate/candidates", class_name=class_name, given=given)
        )
        asked = question(store, pa.concat_tables([judged.select(seeds.column_names), seeds]), seeds)
        strangers = store.query(
            "corroborate/strangers",
            judged=judged,
            anchors=seeds,
            hits=source.count(store, asked),
            benefit=_BENEFIT,
            least_share=_LEAST_SHARE,
        )
        return set(strangers["term"].to_pylist())

    return veto
