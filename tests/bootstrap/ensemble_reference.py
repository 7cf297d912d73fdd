"""The formulas of docs/ensemble.md in plain Python, over the public views."""

from collections import defaultdict
from math import log, log2, sqrt
from statistics import fmean

WEIGHTS = {"coordination": 1, "context": 3, "compound": 1.5, "spelling": 1, "ending": 0.7, "abbreviation": 1}
PATTERNS = "select kind, list(term) from patterns natural join pattern_terms group by kind, pattern_id"


def weight(known, rejected, size):
    if known == 0:
        return 0
    if size > 250:
        known = 4 ** int(log2(known) / 2 + 0.5)
    return known / (size + 1) * sqrt(log2(known + 1)) * known / (known + 4 * rejected)


class Evidence:
    """For one class, as its lexicon stands."""

    def __init__(self, database, members, rejected):
        self.counts = defaultdict(list)  # by term and kind: F, R and N of each pattern
        for kind, terms in database.rows(PATTERNS):
            counts = len(members.intersection(terms)), len(rejected.intersection(terms)), len(terms)
            for term in terms:
                self.counts[term, kind].append(counts)
        nouns = {term for (term,) in database.rows("select term from terms")} & {
            term for term, _ in self.counts
        }
        self.means = {
            kind: fmean(self.total(term, kind) / (len(self.counts[term, kind]) + 2) for term in nouns)
            for kind in WEIGHTS
        }

    def total(self, term, kind, is_left_out=False):
        return sum(weight(known - is_left_out, *rest) for known, *rest in self.counts[term, kind])

    def of(self, term, is_left_out=False):
        evidence = 0
        for kind, kind_weight in WEIGHTS.items():
            relative = self.total(term, kind, is_left_out) / (self.means[kind] or 1)
            evidence += kind_weight * log(((relative + 2) / (len(self.counts[term, kind]) + 2) + 1.5) / 2.5)
        return evidence
