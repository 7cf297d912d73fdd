"""Lemmas: nouns by `singular`, and verbs and comparatives by suffix rules learned from a treebank."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from os.path import commonprefix

from lexdb.annotate.singular import singular

# "VBD:ied" -> (3, "y"): for this tag and ending, drop so many letters and add these. "^" is the word's start.
LemmaRules = dict[str, tuple[int, str]]

_PLURAL_TAGS = ("NNS", "NNPS")
_RULE_TAG = {"VBD": "VBD", "VBN": "VBD", "VBG": "VBG", "VBZ": "VBZ", "VBP": "VBP", "JJR": "JJR", "JJS": "JJS"}
INFLECTED_TAGS = (*_PLURAL_TAGS, *_RULE_TAG)
_LONGEST_ENDING = 20


def lemmatize(word: str, tag: str, rules: LemmaRules) -> str:
    """The lemma of a lower-case word with one of INFLECTED_TAGS."""
    if tag in _PLURAL_TAGS:
        return singular(word)
    for ending in _endings(word, tag):
        if ending in rules:
            dropped, added = rules[ending]
            return word[: len(word) - dropped] + added or word
    return word


def _endings(word: str, tag: str) -> Iterator[str]:
    """Rule names for a word, longest first."""
    marked = f"^{word}"[-_LONGEST_ENDING:]
    return (f"{_RULE_TAG[tag]}:{marked[start:]}" for start in range(len(marked)))


def learn_lemma_rules(examples: Iterable[tuple[str, str, str]]) -> LemmaRules:
    """From lower-case (word, tag, lemma): the commonest edit per ending, where a shorter ending errs."""
    lemmas: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for word, tag, lemma in examples:
        # A treebank without lemmas repeats the word, which says nothing about a regular ending.
        is_missing = lemma == word and word.endswith(("ed", "ing", "s"))
        if tag in _RULE_TAG and not is_missing and not any(map(str.isdigit, word)):
            lemmas[word, _RULE_TAG[tag]][lemma] += 1
    votes: defaultdict[str, Counter[tuple[int, str]]] = defaultdict(Counter)
    for (word, tag), counts in lemmas.items():
        lemma = counts.most_common(1)[0][0]
        shared = len(commonprefix([word, lemma]))  # noqa: RUF071 (these are words, not paths)
        dropped = len(word) - shared
        for ending in _endings(word, tag):
            # A rule sees all that it drops; one for a whole word ("went") fits no other.
            if len(ending.partition(":")[2]) >= dropped + (shared == 0):
                votes[ending][dropped, lemma[shared:]] += 1
            else:
                votes[ending][0, ""] += 1
    rules: LemmaRules = {}
    for ending in sorted(votes, key=lambda name: (len(name), name)):
        tag, _, letters = ending.partition(":")
        shorter = (f"{tag}:{letters[start:]}" for start in range(1, len(letters)))
        inherited = next((rules[name] for name in shorter if name in rules), (0, ""))
        edit, count = votes[ending].most_common(1)[0]
        if count > votes[ending][inherited]:
            rules[ending] = edit
    return rules
