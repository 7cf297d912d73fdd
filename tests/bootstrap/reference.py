"""Basilisk in plain Python, from scratch at every iteration, to hold the SQL against."""

from math import log2


def basilisk(patterns, seeds, tie_break, *, iterations, growth=0.0, rejected=frozenset()):
    """Learned (term, iteration) pairs by class. `patterns` are sets of terms, in their order for ties."""
    lexicon = {name: set(terms) for name, terms in seeds.items()}
    learned = {name: [] for name in seeds}
    idle = dict.fromkeys(seeds, 0)

    def avglog(term, name):
        own = [pattern for pattern in patterns if term in pattern]
        return sum(log2(len(pattern & lexicon[name]) + 1) for pattern in own) / len(own)

    def rlogf(pattern, name):
        known = len(pattern & lexicon[name])
        return round(known / len(pattern) * log2(known), 9)

    for i in range(iterations):
        claimed = set().union(*lexicon.values())
        claims = {}
        for name in sorted(seeds):
            closed = claimed | {term for owner, term in rejected if owner == name}
            usable = [pattern for pattern in patterns if pattern & lexicon[name] and pattern - closed]
            size = 20 + (len(learned[name]) // 5 + idle[name] if growth else i)
            pool = sorted(usable, key=lambda pattern, name=name: -rlogf(pattern, name))[: max(size, 20 + i)]
            for term in set().union(*pool) - closed:
                rival = max((avglog(term, other) for other in seeds if other != name), default=0)
                score = round(avglog(term, name) - rival, 7)
                if term not in claims or score > claims[term][0]:
                    claims[term] = (score, name)
        for name in seeds:
            own = [term for term, (_, owner) in claims.items() if owner == name]
            own.sort(key=lambda term: (-claims[term][0], tie_break[term]))
            best = own[: max(5, int(growth * len(learned[name])))]
            idle[name] += not best
            learned[name] += [(term, i + 1) for term in best]
            lexicon[name].update(best)
    return learned
