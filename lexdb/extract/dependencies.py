"""Basilisk-LS's patterns: AutoSlog's templates, read off a Universal Dependencies parse."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

# Relations of UD version 1 and Stanford dependencies, which some treebanks still use.
_OLDER_NAMES = {
    "nsubjpass": "nsubj:pass", "auxpass": "aux:pass", "dobj": "obj", "poss": "nmod:poss",
    "prt": "compound:prt",
}  # fmt: skip
_SUBTYPES_THAT_MATTER = frozenset(_OLDER_NAMES.values())
_MOST_CONJUNCT_STEPS = 100  # also ends a cycle in a faulty parse


def syntactic_patterns(
    lemmas: Sequence[str], tags: Sequence[str], heads: Sequence[int], deprels: Sequence[str | None]
) -> Iterator[tuple[int, str]]:
    """Each noun that fills a slot of a sentence, by 0-based index, with the pattern.

    Heads are 1-based, 0 for the root. The conjuncts of a slot's filler fill it too.
    """
    parse = _Parse(lemmas, tags, heads, deprels)
    patterns: dict[int, list[str]] = {}
    for word in range(len(tags)):
        if parse.is_noun(word):
            # In "in water and with care" each conjunct has its own preposition.
            first = parse.first_conjunct(word)
            source = word if parse.dependents(word, "case") or parse.dependents(word, "cop") else first
            if source not in patterns:
                patterns[source] = list(dict.fromkeys(_filled_by(parse, source)))
            yield from ((word, pattern) for pattern in patterns[source])


class _Parse:
    def __init__(
        self, lemmas: Sequence[str], tags: Sequence[str], heads: Sequence[int], deprels: Sequence[str | None]
    ) -> None:
        self.lemmas, self.tags = lemmas, tags
        self.heads = [head - 1 for head in heads]
        self.relations = [_relation(deprel or "") for deprel in deprels]
        self._dependents: defaultdict[tuple[int, str], list[int]] = defaultdict(list)
        for word, link in enumerate(zip(self.heads, self.relations, strict=True)):
            self._dependents[link].append(word)

    def dependents(self, word: int, relation: str) -> list[int]:
        return self._dependents.get((word, relation), [])

    def is_noun(self, word: int) -> bool:
        return self.tags[word].startswith("NN")

    def is_verb(self, word: int) -> bool:
        return self.tags[word].startswith("VB")

    def first_conjunct(self, word: int) -> int:
        for _ in range(_MOST_CONJUNCT_STEPS):
            if self.relations[word] != "conj" or self.heads[word] < 0:
                break
            word = self.heads[word]
        return word

    def subjects(self, predicate: int) -> list[int]:
        return self.dependents(predicate, "nsubj") + self.dependents(predicate, "nsubj:pass")

    def is_infinitive(self, verb: int) -> bool:
        markers = self.dependents(verb, "mark") + self.dependents(verb, "aux")
        first = self.first_conjunct(verb)
        is_conjoined = first != verb and not self.subjects(verb) and self.tags[verb] == self.tags[first]
        markers += self.dependents(first, "mark") if is_conjoined else []
        return self.is_verb(verb) and any(self.lemmas[marker] == "to" for marker in markers)

    def is_passive(self, verb: int) -> bool:
        """A participle is passive unless it is a perfect: "was dried", "the salt dried in air"."""
        if self.dependents(verb, "aux:pass") or self.dependents(verb, "nsubj:pass"):
            return True
        if self.tags[verb] != "VBN" or self.dependents(verb, "aux") or self.dependents(verb, "nsubj"):
            return False
        first = self.first_conjunct(verb)
        return not self.dependents(first, "nsubj") or bool(self.dependents(first, "cop"))

    def verb_text(self, verb: int) -> str:
        """Such as "active:carry out", "passive:kidnap" or "to kill"."""
        lemma = " ".join(self.lemmas[word] for word in [verb, *self.dependents(verb, "compound:prt")])
        if self.is_infinitive(verb):
            return f"to passive:{lemma}" if self.dependents(verb, "aux:pass") else f"to {lemma}"
        if lemma in ("be", "have"):
            return lemma
        return f"passive:{lemma}" if self.is_passive(verb) else f"active:{lemma}"


def _relation(deprel: str) -> str:
    deprel = _OLDER_NAMES.get(deprel, deprel)
    return deprel if deprel in _SUBTYPES_THAT_MATTER else deprel.partition(":")[0]


def _filled_by(parse: _Parse, noun: int) -> Iterator[str]:
    first = parse.first_conjunct(noun)
    head, relation = parse.heads[first], parse.relations[first]
    markers = parse.dependents(noun, "case")
    if parse.dependents(noun, "cop") and not markers:  # UD makes "victim" the head of "he is a victim"
        yield from _after_subject(parse, noun if parse.subjects(noun) else first, "be")
    elif head < 0:
        return
    elif relation in ("nsubj", "nsubj:pass"):
        conjuncts = [word for word in parse.dependents(head, "conj") if not parse.subjects(word)]
        for predicate in head, *conjuncts:
            has_copula = bool(parse.dependents(head, "cop") or parse.dependents(predicate, "cop"))
            yield from (f"<subject> {text}" for text in _predicates(parse, predicate, has_copula=has_copula))
    elif relation == "obj" and parse.is_verb(head):
        yield from _object_patterns(parse, head)
    elif relation == "nmod:poss":
        yield f"<possessor>'s {parse.lemmas[head]}"
    elif relation in ("nmod", "obl") and markers:
        words = [word for marker in markers for word in (marker, *parse.dependents(marker, "fixed"))]
        yield from _prepositional(parse, head, " ".join(parse.lemmas[word] for word in words))
    elif relation == "pobj" and parse.heads[head] >= 0:
        yield from _prepositional(parse, parse.heads[head], parse.lemmas[head])


def _predicates(parse: _Parse, predicate: int, *, has_copula: bool) -> Iterator[str]:
    """What follows the slot in each subject template."""
    if not parse.is_verb(predicate):
        is_complement = parse.is_noun(predicate) or parse.tags[predicate].startswith("JJ")
        if has_copula and is_complement and not parse.dependents(predicate, "case"):
            yield f"be {parse.lemmas[predicate]}"
        return
    verb = parse.verb_text(predicate)
    if verb not in ("be", "have"):
        yield verb
    if not parse.is_passive(predicate):
        yield from (
            f"{verb} {parse.lemmas[word]}"
            for word in parse.dependents(predicate, "obj")
            if parse.is_noun(word)
        )
    for complement in parse.dependents(predicate, "xcomp"):
        if parse.is_infinitive(complement):
            yield f"{verb} {parse.verb_text(complement)}"


def _object_patterns(parse: _Parse, verb: int) -> Iterator[str]:
    text = parse.verb_text(verb)
    if text in ("be", "have"):
        yield from _after_subject(parse, verb, text)
    elif parse.is_infinitive(verb):
        yield f"{text} <object>"
        first = parse.first_conjunct(verb)
        governor = parse.heads[first]
        if parse.relations[first] == "xcomp" and governor >= 0 and parse.is_verb(governor):
            yield f"{parse.verb_text(governor)} {text} <object>"
    elif not parse.is_passive(verb):
        yield f"{text} <object>"


def _after_subject(parse: _Parse, predicate: int, verb: str) -> Iterator[str]:
    return (
        f"{parse.lemmas[word]} {verb} <object>" for word in parse.subjects(predicate) if parse.is_noun(word)
    )


def _prepositional(parse: _Parse, governor: int, preposition: str) -> Iterator[str]:
    if parse.is_noun(governor):
        yield f"{parse.lemmas[governor]} {preposition} <np>"
    elif parse.is_verb(governor):
        yield f"{parse.verb_text(governor)} {preposition} <np>"
