"""Seed and term lists: a term a line, or a table with a term column."""

import csv
import gzip
import io
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from lexdb.errors import InputError, UsageError
from lexdb.read import limits
from lexdb.read.columns import Header, column_key, find_header
from lexdb.read.delimited import named_rows
from lexdb.read.entries import DAMAGE, Entry, find_entries
from lexdb.read.formula_guard import unguard
from lexdb.read.headings import without_heading
from lexdb.read.input_file import InputFile, Line, MalformedError, RefusedError, wrong_encoding
from lexdb.read.options import ReadOptions
from lexdb.read.recognise import is_paperwork, refuse_foreign, suffix_of
from lexdb.surrogates import check_names

# In order of preference.
_TERM_COLUMNS = ("term", "terms", "seed", "seeds", "seed_term", "word", "phrase", "entity", "name")
_CLASS_COLUMNS = ("class", "classes", "class_name", "semantic_class", "category", "label", "type")
_REJECTIONS = ("reject", "rejected")
_UNNAMED = "(no heading)"
_MOST_LOCANTS = 50
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')
# A comma between locants, as in 1,2-diol or N,N'-dimethylurea, separates no cells.
_DELIMITER = re.compile(r"[;\t|]|,(?!(?:[0-9]+[a-zRSEZ]?|[A-Zα-ω])['′]*[-,)\]])")
# What such a comma leaves of a term in two cells: "butane-1" and "4-diol".
_LAST_LOCANT = re.compile(r"(^|[-(\[])(\d\d?|[NOSα-ω])['′]*$")
_CUT_AT_LOCANTS = re.compile(
    r"(.*[-(\[])?(\d\d?['′]*(,\d\d?['′]*)+|[NOSα-ω]['′]*(,[NOSα-ω]['′]*)+)-[^\W\d][^,]*"
)

Row = dict[str, str]


def read_term_lists(
    specs: Sequence[str | Path], *, encoding: str | None = None, are_negative: bool = False
) -> dict[str, list[str]]:
    """The distinct terms of each class, from `[CLASS=]PATH` arguments.

    A file with a decision column gives the rows that are not rejected or, as a negative list, those that are.
    Classes that differ only in letter case are one, under the first spelling.
    """
    spellings: dict[str, str] = {}
    classes: dict[str, dict[str, None]] = {}
    for spec in specs:
        named, path = _split_spec(spec)
        pairs = [
            (class_name, row["term"])
            for entry in _list_files(path)
            for class_name, row in _classed_rows(entry, named, encoding)
            if "decision" not in row or (row["decision"].lower() in _REJECTIONS) == are_negative
        ]
        if not pairs:
            raise InputError(f"{path} holds no terms. Give a term a line, or a CSV with a term column.")
        for class_name, term in pairs:
            classes.setdefault(spellings.setdefault(_class_key(class_name), class_name), {})[term] = None
    return {class_name: list(terms) for class_name, terms in classes.items()}


def read_term_rows(
    path: str | Path, *, class_name: str | None = None, encoding: str | None = None
) -> list[Row]:
    """The rows that have a term, under lower-case column names. A plain list has the one column `term`."""
    rows = [
        row for entry in _list_files(path) for _, row in _numbered_rows(entry, encoding, class_name or "")
    ]
    unnamed = [row.get(_UNNAMED, "") for row in rows]
    is_row_number = all(map(str.isdecimal, unnamed)) and len(set(unnamed)) == len(rows)  # as pandas saves
    return (
        [{key: cell for key, cell in row.items() if key != _UNNAMED} for row in rows]
        if is_row_number
        else rows
    )


def _list_files(path: str | Path) -> list[Entry]:
    entries = find_entries([path])
    return [entry for entry in entries if entry.is_named or not (entry.refusal or is_paperwork(entry.source))]


def _class_key(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold().rstrip(".")


def _split_spec(spec: str | Path) -> tuple[str | None, str | Path]:
    if isinstance(spec, Path) or "=" not in spec or Path(spec).exists():
        return None, spec
    class_name, _, path = spec.partition("=")
    if not class_name.strip() or not path:
        raise UsageError(f"{spec!r} should be a path, or CLASS=PATH as in SUBSTANCE=seeds.txt.")
    check_names([class_name])
    return class_name.strip(), path


def _classed_rows(entry: Entry, named: str | None, encoding: str | None) -> Iterator[tuple[str, Row]]:
    rows = _numbered_rows(entry, encoding, named or _stem(entry))
    if not rows:
        raise InputError(f"{entry.source} holds no terms. Give a term a line, or a CSV with a term column.")
    given = {_class_key(row["class"]): row["class"] for _, row in rows if row.get("class")}
    if named and len(given) > 1 and _class_key(named) not in given:
        raise InputError(f"{entry.source} has the classes {', '.join(given.values())}, but not {named}.")
    for line, row in rows:
        if len(given) > 1 and not row["class"]:
            raise InputError(f"{entry.source}, line {line}: {row['term']!r} has no class. Fill it in.")
        class_name = named or row.get("class") or next(iter(given.values()), _stem(entry))
        if not class_name:
            raise UsageError("Terms from standard input or a pipe need a class, as in SUBSTANCE=-.")
        if len(given) <= 1 or _class_key(row["class"]) == _class_key(class_name):
            yield class_name, row


def _stem(entry: Entry) -> str:
    return Path(entry.name.removesuffix(".gz")).stem.strip()


def _numbered_rows(entry: Entry, encoding: str | None, class_name: str) -> list[tuple[int, Row]]:
    options = ReadOptions(encoding=encoding)
    name = entry.name.removesuffix(".gz")
    try:
        with entry.open() as packed:
            content = (packed if name == entry.name else gzip.open(packed)).read(limits.TERM_LIST_BYTES + 1)  # noqa: SIM115
        if len(content) > limits.TERM_LIST_BYTES:
            raise RefusedError(f"it is over the limit of {limits.TERM_LIST_BYTES:,} bytes")
        file = InputFile(io.BytesIO(content), entry.source, name, options, content[: limits.HEAD_BYTES])
        refuse_foreign(file)
        if suffix_of(name) in ("json", "jsonl", "xml", "html", "parquet", "zip"):
            raise RefusedError("a term list is a term a line, or CSV or TSV with a term column")
        return [(line, row) for line, row in _parse(file, class_name) if row["term"]]
    except MalformedError as error:
        raise InputError(error.located(entry.source)) from None
    except UnicodeError:
        raise InputError(wrong_encoding(options).located(entry.source)) from None
    except (RefusedError, csv.Error, *DAMAGE) as error:
        raise InputError(f"Cannot read terms from {entry.source}: {error}.") from None


def _parse(file: InputFile, class_name: str) -> Iterator[tuple[int, Row]]:
    lines = [
        (number, file.check(text, number)) for number, text in file.lines() if not text.startswith("```")
    ]
    is_table = suffix_of(file.name) in ("csv", "tsv")
    header = _find_term_header(lines, is_table=is_table)
    if header is None:
        lines = without_heading(lines, class_name)
        header = _find_term_header(lines, is_table=False)
    if header is None or len(header.names) == 1:
        if is_table:
            _check_quotes_close(lines)
        yield from _plain_rows(lines[header.index + 1 :] if header else lines, check=is_table and not header)
        return
    keys = [column_key(name) for name in header.names]
    names = {name: name.lower() for name in header.names if name}
    for canonical, choices in (("term", _TERM_COLUMNS), ("class", _CLASS_COLUMNS)):
        if found := [header.names[keys.index(key)] for key in choices if key in keys]:
            names[found[0]] = canonical
    term_index = next(header.names.index(name) for name, key in names.items() if key == "term")
    mend = partial(_rejoin_locants, header=header, term_index=term_index)
    if "" in header.names:  # it may hold a reviewer's marks
        names[_UNNAMED] = _UNNAMED
    body, spaced = lines[header.index + 1 :], replace(header, is_spaced=True)
    for line, row in named_rows(file, body, spaced, mend=mend, unnamed=_UNNAMED):
        yield line, {key: _clean(row.get(name, "")) for name, key in names.items()}


def _rejoin_locants(cells: list[str], *, header: Header, term_index: int) -> list[str]:
    """Make one cell again of a term such as 1,2-diol that was typed without quotes."""
    surplus = len(cells) - len(header.names)
    if surplus <= 0 and not _LAST_LOCANT.search("".join(cells[term_index : term_index + 1])):
        return cells
    # The row may leave out its last cells, so a surplus need not show the cut.
    for extra in range(min(len(cells) - term_index, _MOST_LOCANTS) - 1, 0, -1):
        end = term_index + 1 + extra
        term = header.delimiter.join(cells[term_index:end])
        if (extra == surplus or _CUT_AT_LOCANTS.fullmatch(term)) and not _DELIMITER.search(term):
            return [*cells[:term_index], term, *cells[end:]]
    return cells


def _find_term_header(numbered: list[Line], *, is_table: bool) -> Header | None:
    lines = [text for _, text in numbered[: limits.HEADER_LINES]]
    header = find_header(lines, {*_TERM_COLUMNS, *_CLASS_COLUMNS}.__contains__)
    keys = {column_key(name) for name in header.names} if header else set()
    if header is None:
        return None
    is_first = not "".join(lines[: header.index]).strip()
    if keys.isdisjoint(_TERM_COLUMNS):
        if is_table and is_first:
            raise MalformedError("the header has no term column. Name one `term`.", numbered[header.index][0])
        return None
    if len(header.names) > 1 or (is_table and is_first):
        return header
    # A lone word may be one of the terms, so it takes more to make it a header.
    is_below_title = all(len(line.split()) != 1 for line in lines[: header.index])
    return header if keys & {"term", "terms"} and (is_table or is_below_title) else None


def _check_quotes_close(lines: list[Line]) -> None:
    """A spreadsheet's cell of two lines may be one term or two."""
    for line, text in lines:
        if text.startswith('"') and text.count('"') % 2:
            raise MalformedError("a quoted cell runs past its line's end. Give each term one line.", line)


def _plain_rows(lines: list[Line], *, check: bool) -> Iterator[tuple[int, Row]]:
    """A term a line. With `check`, several cells on a line are an error even if no tab parts them."""
    for line, text in lines:
        text = text.strip().rstrip(",;\t ")  # a spreadsheet pads rows with empty cells
        if quoted := _QUOTED.fullmatch(text):
            text = quoted[1].replace('""', '"')
        elif text.startswith("# "):
            continue
        elif "\t" in text or (check and _DELIMITER.search(text.replace(", ", " "))):
            reason = "the line has several cells, but no header names a term column."
            raise MalformedError(f"{reason} Add a first line such as class,term.", line)
        yield line, {"term": _clean(text)}


def _clean(cell: str) -> str:
    return " ".join(unguard(cell.strip()).split())
