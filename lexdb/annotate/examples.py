"""Training sentences: a treebank's own, the same as our tokenizer splits them, and random variations."""

import random
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence

from lexdb.annotate.chunks import HYPHENS
from lexdb.annotate.tokenizer import tokenize
from lexdb.read.document import GivenToken

Sentence = list[tuple[str, str]]  # (word, tag)

UNKNOWN_TAG = "XX"  # such a word is context only
ADDED_TAGS = (",", ".", ":", "-LRB-", "-RRB-", "AFX", "DT", "JJ", "LS", "NN", "RB", "WRB")
_NOUNS = ("NN", "NNS", "NNP", "NNPS")

# Function words of patents and contracts that treebanks all but lack, and the words they can stand in for.
_STAND_INS = {
    ("the", "DT"): (0.03, ["said"]),
    ("The", "DT"): (0.01, ["Said"]),
    ("where", "WRB"): (0.3, ["wherein", "wherein", "whereby", "whereupon"]),
    ("when", "WRB"): (0.1, ["wherein"]),
    ("because", "IN"): (0.1, ["wherein"]),
    ("and", "CC"): (0.01, ["and/or"]),
}
_PRONOMINAL_ADVERBS = ["thereof"] * 5 + ["therein", "thereto", "thereon", "therefrom", "therewith", "herein"]


def gold_sentence(text: str, tokens: Sequence[GivenToken]) -> Sentence:
    """Treebanks disagree on "to" as a preposition. As in the first Penn Treebank, it is always TO here."""
    words = [text[token.start : token.end] for token in tokens]
    return [
        (word, "TO" if word.lower() == "to" and token.tag == "IN" else token.tag)
        for word, token in zip(words, tokens, strict=True)
    ]


def retokenized(text: str, sentences: list[list[GivenToken]]) -> Iterator[Sentence]:
    """Each sentence in our tokenizer's words, with tags carried over from the gold words they overlap."""
    found = tokenize([text[tokens[0].start : tokens[-1].end] for tokens in sentences])
    words, starts = found.words.take(found.word).to_pylist(), found.start.tolist()
    for index, tokens in enumerate(sentences):
        gold = gold_sentence(text, tokens)
        gold_starts = [token.start - tokens[0].start for token in tokens]
        sentence = []
        for token in range(*found.document_bounds[index : index + 2]):
            word, start = words[token], starts[token]
            covered = gold[bisect_right(gold_starts, start) - 1 : bisect_left(gold_starts, start + len(word))]
            sentence.append((word, _carried_tag(word, covered)))
        yield sentence


def _carried_tag(word: str, covered: Sentence) -> str:
    if word[0] in HYPHENS and word[1:].isalpha():
        return "JJ"  # -induced, -free
    if len(covered) == 1:
        whole, tag = covered[0]
        if whole == word or whole == f"{word}.":
            return tag
        if not any(map(str.isalpha, word)):
            return "SYM" if word == "/" else UNKNOWN_TAG
        if tag == "JJ" and whole.startswith(f"{word}-"):  # the name before "-induced"
            return UNKNOWN_TAG if word.endswith(("ly", "er")) else "NN"
        return tag if tag in _NOUNS else UNKNOWN_TAG
    tags = [tag for part, tag in covered if any(map(str.isalnum, part))]
    if not tags:
        return UNKNOWN_TAG
    if tags[-1] in ("VBN", "VBG", "VBD"):
        return "JJ"
    if tags[-1] in (*_NOUNS, "JJ", "CC") or len(set(tags)) == 1:
        return tags[-1]
    return "NN" if tags[0] in _NOUNS and tags[-1] in ("CD", "SYM", "LS") else UNKNOWN_TAG


class Variations:
    """Changes that show the tagger what technical text has and treebanks lack."""

    def __init__(self, sentences: Sequence[Sentence], chance: random.Random) -> None:
        counts = Counter(token for sentence in sentences for token in sentence)
        # Drawn by type, so most are rare, as the names in a patent's lists are.
        self._nouns = [
            token for token in counts if token[1] == "NN" and token[0].islower() and token[0].isalpha()
        ]
        self._chance = chance

    def __call__(self, sentence: Sentence) -> Sentence:
        roll = self._chance.random
        varied: Sentence = []
        if roll() < 0.02:
            varied += (str(self._chance.randint(1, 30)), "LS"), (".", ".")
        for token, (_, next_tag) in zip(sentence, [*sentence[1:], ("", "")], strict=True):
            if token in _STAND_INS and roll() < _STAND_INS[token][0]:
                if token[0] == "the" and roll() < 0.1:
                    varied.append(token)
                token = (self._chance.choice(_STAND_INS[token][1]), token[1])
            varied.append(token)
            if token[1] in ("NN", "NNS") and next_tag in (",", ".", "CC"):
                varied += self._after_noun(token[1], next_tag)
        case = roll()
        if case < 0.08:
            return [(word.upper(), tag) for word, tag in varied]
        return varied

    def _after_noun(self, tag: str, next_tag: str) -> Sentence:
        roll = self._chance.random()
        if roll < 0.01:
            return [(self._chance.choice(_PRONOMINAL_ADVERBS), "RB")]
        if roll < 0.015 and tag == "NN":
            return [("(", "-LRB-"), ("s", "AFX"), (")", "-RRB-")]
        if roll < 0.08 and next_tag != "." and self._nouns:
            separator = (";", ":") if self._chance.random() < 0.1 else (",", ",")
            items = [self._chance.choices(self._nouns, k=self._chance.choice((1, 1, 2))) for _ in range(3)]
            return [token for item in items for token in (separator, *item)]
        return []
