"""Terms as a user types them, matched to the corpus's own."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import pyarrow as pa

from lexdb.annotate.arrays import matches
from lexdb.annotate.tokens import Flags
from lexdb.errors import UsageError
from lexdb.extract.keys import term_keys
from lexdb.store import Store
from lexdb.surrogates import check_names

# Another casing wins if it is this many times as common; a lower bar holds for a casing all but unseen.
_COMMONER, _COMMONER_THAN_UNSEEN, _ALL_BUT_UNSEEN = 100, 10, 2


@dataclass(frozen=True)
class Resolved:
    typed: str
    key: str
    term: str  # the corpus's spelling, or the typed one
    frequency: int  # 0 if the corpus lacks it
    is_recased: bool = False


def are_symbols(terms: pa.StringArray) -> Flags:
    """A symbol such as "Mg" has the key of "mg", and only its spelling keeps them apart."""
    return matches(terms, r"^\p{Lu}\p{Ll}?$")


def resolve_terms(store: Store, terms: Sequence[str]) -> list[Resolved]:
    """Each term takes its own key, unless the corpus has that rarely or never beside another casing."""
    typed = [" ".join(term.split()) for term in terms]
    check_names(typed)
    own_keys = term_keys(typed).to_pylist()
    if "" in own_keys:
        raise UsageError("A term cannot be empty.")
    # "DRUGS" may mean "drug", and "aids" may mean "AIDS".
    lower_keys = term_keys([term.lower() for term in typed]).to_pylist()
    upper_keys = term_keys([term.upper() for term in typed]).to_pylist()
    foldings = [{key.lower() for key in keys} for keys in zip(own_keys, lower_keys, upper_keys, strict=True)]
    folded = pa.table({"folded": pa.array(set().union(*foldings), pa.string())})
    casings = defaultdict(list)
    for row in store.execute("runs/casings", typed=folded).fetchall():
        casings[row[0].lower()].append(row)
    symbols = are_symbols(pa.array(typed, pa.string()))
    return [
        _choose(term, key, [row for folding in keys for row in casings[folding]], is_symbol=is_symbol)
        for term, key, keys, is_symbol in zip(typed, own_keys, foldings, symbols, strict=True)
    ]


def _choose(
    typed: str, own_key: str, casings: list[tuple[str, str, int, bool]], *, is_symbol: bool
) -> Resolved:
    own = Resolved(typed, own_key, typed, 0)
    others = []
    for key, term, frequency, is_noun in casings:
        if key == own_key:
            own = Resolved(typed, key, typed if is_symbol else term, frequency)
        elif is_noun:
            others.append(Resolved(typed, key, term, frequency, is_recased=True))
    commonest = max(others, key=lambda other: (other.frequency, other.key), default=own)
    factor = _COMMONER_THAN_UNSEEN if own.frequency <= _ALL_BUT_UNSEEN else _COMMONER
    return commonest if commonest.frequency >= factor * own.frequency else own


def near_spellings(store: Store, terms: Sequence[str]) -> dict[str, list[str]]:
    """For terms that the corpus lacks, up to three that it has. Each term costs a scan of the vocabulary."""
    if not terms:
        return {}
    return dict(store.execute("runs/near_spellings", absent=pa.table({"term": terms})).fetchall())
