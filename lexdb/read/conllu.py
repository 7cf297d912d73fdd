"""CoNLL-U: documents that come with sentences, tags, lemmas and perhaps parses."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate
from pathlib import PurePath
from typing import BinaryIO

from lexdb.read import limits
from lexdb.read.document import Document, GivenToken
from lexdb.read.input_file import InputFile, MalformedError, check_size
from lexdb.read.penn import PENN_TAGS, penn_tag

_COMMENT = re.compile(r"#\s*(newdoc|newpar|text|meta::\w+)(?:\s+id)?\s*(?:=(.*))?$")
_RANGE = re.compile(r"[0-9]{1,9}-([0-9]{1,9})")
_EMPTY_NODE = re.compile(r"[0-9]+\.[0-9]+")

_Row = list[str]  # the ten columns
_ID, _FORM, _LEMMA, _UPOS, _XPOS, _FEATS, _HEAD, _DEPREL, _DEPS, _MISC = range(10)


@dataclass
class _Draft:
    """A document that is still gaining sentences."""

    document: Document
    is_marked: bool  # by `# newdoc`
    pieces: list[str] = field(default_factory=list)
    sentences: list[list[GivenToken]] = field(default_factory=list)
    characters: int = 0
    words: int = 0

    def add(self, line: int, block: list[str], comments: dict[str, str]) -> None:
        rows, spaced = _word_rows(line, block)
        if not rows:
            return
        forms = [row[_FORM] for row in rows]
        text = comments.get("text", "")
        starts = _find_words(forms, text)
        if starts is None:
            text, starts = _write_words(forms, spaced)
        gap = "" if not self.pieces else "\n\n" if "newpar" in comments else " "
        offset = self.characters + len(gap)
        check_size(offset + len(text), limits.DOCUMENT_CHARACTERS, "document")
        self.sentences.append(
            [_token(row, offset + start, len(rows)) for row, start in zip(rows, starts, strict=True)]
        )
        self.pieces += (gap, text)
        self.characters = offset + len(text)
        self.words += len(rows)

    def finish(self) -> Iterator[Document]:
        if self.sentences:
            self.document.text = "".join(self.pieces)
            self.document.sentences = self.sentences
            yield self.document


def read_conllu(stream: BinaryIO, source: str) -> Iterator[Document]:
    """The documents of an unpacked UTF-8 stream."""
    file = InputFile(stream, source, PurePath(source).name)
    try:
        yield from read_documents(file)
    except MalformedError as error:
        file.reject(error)


def read_documents(file: InputFile) -> Iterator[Document]:
    draft = _Draft(file.document(None, ""), is_marked=False)
    for line, block in file.blocks():
        found = (_COMMENT.match(text) for text in block if text.startswith("#"))
        comments = {match[1]: (match[2] or "").strip() for match in found if match}
        is_marked = "newdoc" in comments
        if is_marked or (not draft.is_marked and draft.words >= limits.UNMARKED_DOCUMENT_WORDS):
            yield from draft.finish()
            draft = _Draft(file.document(comments.get("newdoc"), "", line), is_marked)
        try:
            file.check("\n".join(block), line)
            draft.add(line, block, comments)
        except MalformedError as error:
            file.reject(error, line)
            continue
        for key, value in comments.items():
            if key.startswith("meta::"):
                draft.document.metadata[key.removeprefix("meta::")] = value
    yield from draft.finish()


def _word_rows(first_line: int, block: list[str]) -> tuple[list[_Row], list[bool]]:
    """The rows of a sentence's words, and for each whether a space follows it."""
    rows: list[_Row] = []
    spaced: list[bool] = []
    multiword: _Row = []
    multiword_end = 0
    for line, text in enumerate(block, first_line):
        if text.startswith("#"):
            continue
        row = text.strip().split("\t")
        if len(row) != 10:
            raise MalformedError(f"CoNLL-U has 10 columns between tabs, and this line has {len(row)}.", line)
        number = len(rows) + 1
        if row[_ID] == str(number):
            row[_FORM] = row[_FORM].strip()
            if not row[_FORM]:
                raise MalformedError("the word is empty.", line)
            rows.append(row)
            misc = (multiword if number == multiword_end else row)[_MISC]
            spaced.append(number >= multiword_end and "SpaceAfter=No" not in misc)
        elif match := _RANGE.fullmatch(row[_ID]):
            multiword, multiword_end = row, int(match[1])
        elif not _EMPTY_NODE.fullmatch(row[_ID]):
            raise MalformedError(f"word {number} should come next. Is a blank line missing?", line)
    return rows, spaced


def _find_words(forms: list[str], text: str) -> list[int] | None:
    """Where each word starts in the `# text` line, or None if the words do not spell it."""
    starts = []
    position = 0
    for form in forms:
        while text[position : position + 1].isspace():
            position += 1
        if not text.startswith(form, position):
            return None
        starts.append(position)
        position += len(form)
    return starts if position == len(text) else None


def _write_words(forms: list[str], spaced: list[bool]) -> tuple[str, list[int]]:
    """A text made of the words, and where each starts in it."""
    pieces = [form + " " * space for form, space in zip(forms, spaced, strict=True)]
    return "".join(pieces).rstrip(), list(accumulate(map(len, pieces[:-1]), initial=0))


def _token(row: _Row, start: int, sentence_words: int) -> GivenToken:
    word = row[_FORM]
    tag = row[_XPOS] if row[_XPOS] in PENN_TAGS else penn_tag(word, row[_UPOS], row[_FEATS])
    if tag is None:
        if row[_XPOS] == "_":
            raise MalformedError(f"word {row[_ID]} has no UPOS or XPOS tag. Tag it, or ingest plain text.")
        tag = row[_XPOS].partition("|")[0]  # an undecided tag, such as JJ|VBN
        tag = tag if tag in PENN_TAGS else "XX"
    lemma = word if row[_LEMMA] in ("_", "") else row[_LEMMA]
    if row[_HEAD] == "_":
        return GivenToken(start, start + len(word), lemma, tag)
    if not (row[_HEAD].isdecimal() and len(row[_HEAD]) < 10 and int(row[_HEAD]) <= sentence_words):
        raise MalformedError(f"the head of word {row[_ID]} is not a word of its sentence.")
    deprel = None if row[_DEPREL] == "_" else row[_DEPREL]
    return GivenToken(start, start + len(word), lemma, tag, int(row[_HEAD]), deprel)
