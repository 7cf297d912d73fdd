"""The half of tagging that needs no lexicon, so workers do it without being sent one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexdb.annotate.arrays import matches, renumber
from lexdb.annotate.tokenizer import tokenize
from lexdb.annotate.tokens import Flags, Ints, Segmentation
from lexdb.extract.keys import LONGEST_ACRONYM, in_capital_sentence, keys_of_words
from lexdb.tag.abbreviations import Definitions, find_definitions

# How English spells a short word: syllables of a vowel and the consonants that may stand around it.
_ONSET = r"(?:[^AEIOU\d]|[BCFGKP][LR]|[DTW]R|[CGPRSTW]H|[GK]N|[DST]W|PS|S[CKLMNPQT]|S[CHPT]R|SPL|[CPT]HR|SCH)"
_CODA = (
    r"(?:[LR]?[BCDFGKLMNPTXZ]|[HRSW]|[CGPST]H|[LNR][CT]H|[CFPSX]T|[CNS]K|N[CDGTX]|M[BNP]|W[DKLN]|"
    r"S[MP]|[GH][MN]|GHT|TCH|FF|GG|DD|NN|TT|ZZ)"
)
_SAYABLE = re.compile(rf"(?:{_ONSET}?[AEIOUY]{_CODA}?S?)+")
_SHORTEST_TELLING_ACRONYM = 3  # "NO" and "AS" are too often words, whatever else a document says


@dataclass(frozen=True)
class KeyedText:
    """A batch of texts as tokens. A form is a word as written, or folded in an all-capital sentence."""

    inner_keys: list[str]  # per form: its key inside a term
    last_keys: list[str]  # per form: its key as a term's last word
    is_capitalised: Flags  # per form
    form: Ints  # per token
    acronyms: Ints  # the folded tokens that are no ordinary word
    acronym_form: Ints  # their forms as written
    start: Ints  # per token
    end: Ints
    opens_sentence: Flags
    document: Ints
    definitions: Definitions | None = None
    cell_bounds: Ints | None = None  # the tokens that open a line or follow a tab, and the number of tokens


def key_text(texts: Sequence[str], abbreviations: bool) -> KeyedText:
    tokens = tokenize(texts)
    document = np.repeat(np.arange(len(texts), dtype=np.int32), np.diff(tokens.document_bounds))
    is_capital = in_capital_sentence(tokens.words, tokens.word, tokens.opens_sentence)
    return replace(
        key_tokens(tokens, document, is_capital),
        definitions=find_definitions(texts, tokens, document) if abbreviations else None,
        cell_bounds=_cell_bounds(texts, tokens.start, document),
    )


def key_tokens(tokens: Segmentation, document: Ints, is_capital: Flags) -> KeyedText:
    """All that can be had without the text. `is_capital` marks the tokens of all-capital sentences."""
    words, word = tokens.words, tokens.word
    folded_words, folded = renumber(word[is_capital], len(words))
    form = word.copy()
    form[is_capital] = len(words) + folded
    spelled = pa.concat_arrays([words, pc.utf8_lower(words.take(folded_words))])
    inner_keys, last_keys = keys_of_words(spelled)
    acronyms = _acronyms(tokens, document, is_capital, folded_words)
    return KeyedText(
        inner_keys=inner_keys.to_numpy(zero_copy_only=False).tolist(),
        last_keys=last_keys.to_numpy(zero_copy_only=False).tolist(),
        is_capitalised=matches(spelled, r"^\p{Lu}"),
        form=form,
        acronyms=acronyms,
        acronym_form=word[acronyms],
        start=tokens.start,
        end=tokens.start + pc.utf8_length(words).to_numpy()[word],
        opens_sentence=tokens.opens_sentence,
        document=document,
    )


def _cell_bounds(texts: Sequence[str], start: Ints, document: Ints) -> Ints:
    characters = np.frombuffer("\n".join(["", *texts, ""]).encode("utf-32-le"), np.uint32)
    breaks = np.flatnonzero((characters == ord("\n")) | (characters == ord("\t")))
    text_starts = np.cumsum([1, *(len(text) + 1 for text in texts)])
    return np.unique(np.searchsorted(text_starts[document] + start, breaks))


def _acronyms(tokens: Segmentation, document: Ints, is_capital: Flags, folded_words: Ints) -> Ints:
    """Tokens of all-capital sentences that cannot be said ("PVC"), or are capitals in the prose around."""
    is_unsayable, is_telling = np.zeros((2, len(tokens.words)), np.bool_)
    candidates: pa.StringArray = tokens.words.take(folded_words)
    for index, word in zip(folded_words.tolist(), candidates.to_pylist(), strict=True):
        if len(word) <= LONGEST_ACRONYM and word.isupper():
            is_unsayable[index] = not _SAYABLE.fullmatch(word)
            is_telling[index] = len(word) >= _SHORTEST_TELLING_ACRONYM
    short = np.flatnonzero((is_unsayable | is_telling)[tokens.word])
    use = document[short].astype(np.int64) * len(tokens.words) + tokens.word[short]
    is_in_prose = np.isin(use, use[~is_capital[short]])
    return short[is_capital[short] & (is_unsayable[tokens.word[short]] | is_in_prose)]
