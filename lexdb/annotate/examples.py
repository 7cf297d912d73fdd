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
    ("and", "CC"): (0.01, ["and/or"]),
}
_PRONOMINAL_ADVERBS = ["thereof"] * 5 + ["therein", "thereto", "thereon", "therefrom", "therewith", "herein"]


def gold_sentence(text: str, tokens: Sequence[GivenToken]) -> Sentence:
    """Treebanks disagree on "to" as a preposition. It is always TO here, and the tagger tells them apart."""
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
        # Words are drawn by type, so most are rare, as the names in a patent's lists are.
        types = dict.fromkeys(token for sentence in sentences for token in sentence)
        self._words = {
            wanted: [word for word, tag in types if tag == wanted and word.islower() and word.isalpha()]
            or ["thing"]
            for wanted in ("NN", "NNS", "JJ")
        }
        tokens = (word for sentence in sentences for word, _ in sentence if len(word) <= 3 and word.isalpha())
        self._short_words = [word.upper() for word, _ in Counter(tokens).most_common(200)] or ["NO"]
        self._chance = chance

    def __call__(self, sentence: Sentence) -> Sentence:
        roll = self._chance.random
        varied: Sentence = []
        if roll() < 0.02:
            varied += (str(self._chance.randint(1, 60)), "LS"), (".", ".")
        for token, (_, next_tag) in zip(sentence, [*sentence[1:], ("", ".")], strict=True):
            if token in _STAND_INS and roll() < _STAND_INS[token][0]:
                if token[0] == "the" and roll() < 0.1:
                    varied.append(token)
                token = (self._chance.choice(_STAND_INS[token][1]), token[1])
            elif token[1] == "NN" and next_tag not in _NOUNS and roll() < 0.02:
                token = self._invented_noun(capitalised=token[0].istitle())
            elif token[1] == "NN" and token[0].isupper() and roll() < 0.03:
                token = (self._chance.choice(self._short_words), "NN")  # NO, ALL, HIT
            elif (
                varied[-1:] == [("is", "VBZ")]
                and token[1] == "JJ"
                and next_tag in (".", ",")
                and roll() < 0.25
            ):
                token = self._any("NN")  # "wherein the metal is lead"
            varied.append(token)
            if token[1] == "NN" and next_tag not in _NOUNS and roll() < 0.004:
                varied += ("(", "-LRB-"), ("s", "AFX"), (")", "-RRB-")
            if token[1] in ("NN", "NNS") and next_tag in (",", ".", "CC"):
                varied += self._after_noun(next_tag)
        if roll() < 0.08:
            return [(word.upper(), tag) for word, tag in varied]
        return varied

    def _any(self, tag: str) -> tuple[str, str]:
        return self._chance.choice(self._words[tag]), tag

    def _invented_noun(self, *, capitalised: bool = False) -> tuple[str, str]:
        """Names end in all sorts of ways ("chloral", "arsenic"), so context must outweigh an ending."""
        ending = self._any("JJ" if self._chance.random() < 0.4 else "NN")[0]
        word = self._any("NN")[0][: self._chance.randint(2, 6)] + ending[-self._chance.randint(2, 4) :]
        if word.endswith(("ed", "ing")):
            word += "e"
        return word.title() if capitalised else word, "NN"

    def _after_noun(self, next_tag: str) -> Sentence:
        roll = self._chance.random()
        if roll < 0.01:
            return [(self._chance.choice(_PRONOMINAL_ADVERBS), "RB")]
        if roll < (0.03 if next_tag == "." else 0.08):
            separator = self._chance.choices([(",", ","), (";", ":"), ("and", "CC")], [16, 2, 1])[0]
            last = (self._chance.choice(["and", "or"]), "CC") if next_tag == "." else separator
            return [token for link in (separator, separator, last) for token in (link, *self._list_item())]
        return []

    def _list_item(self) -> Sentence:
        shape = self._chance.choices(["NN", "NNS", "NN NN", "JJ NN", "JJ NNS", ""], [6, 2, 3, 2, 1, 2])[0]
        return [self._any(tag) for tag in shape.split()] or [self._invented_noun()]
