"""Tells a file's format from its name and first bytes, and names the formats that are not read."""

import re
from pathlib import PurePath

from lexdb.read.columns import looks_like_table
from lexdb.read.input_file import BYTE_ORDER_MARK, InputFile, RefusedError, wrong_encoding

_AS_TEXT = "convert it to plain text"
_OLD_USPTO = "USPTO full text from before 2005; lexdb reads version 4 XML"

# The reason for refusing, its suffixes, and a pattern for the first bytes.
_FOREIGN: list[tuple[str, str, bytes | None]] = [
    (f"PDF; {_AS_TEXT}, as with pdftotext", "pdf", rb"%PDF-"),
    (f"a Word document; {_AS_TEXT}", "doc docx docm", None),
    ("an Excel workbook; save it as CSV UTF-8", "xls xlsx xlsm xlsb", None),
    ("a spreadsheet; save it as CSV", "ods numbers", None),
    (f"an office document or e-book; {_AS_TEXT}", "odt odp ppt pptx pages epub", rb"\xd0\xcf\x11\xe0"),
    (f"RTF; {_AS_TEXT}", "rtf", rb"\{\\rtf"),
    ("an image", "png jpg jpeg gif tif tiff bmp svg", rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*"),
    ("a DuckDB database", "duckdb", rb"(?s).{8}DUCK.\0"),
    ("an SQLite database", "sqlite", rb"SQLite format 3\0"),
    ("a 7z, RAR or Zstandard archive; unpack it first", "7z rar zst", rb"7z\xbc\xaf|Rar!\x1a|\(\xb5/\xfd"),
    (_OLD_USPTO, "", rb"HHHHHT|PATN *\r?\nWKU "),
    (_OLD_USPTO, "", rb"(?is)\s*(<\?xml[^>]*>\s*)?<(!DOCTYPE\s+)?(PATDOC|patent-application-publication)\b"),
]
_HTML = re.compile(r"(?i)\s*(<\?xml[^>]*>\s*)?<(!DOCTYPE\s+)?html\b")

_BY_SUFFIX = {
    suffix: format_name
    for format_name, suffixes in {
        "markdown": "md markdown",
        "jsonl": "jsonl ndjson",
        "csv": "csv",
        "tsv": "tsv tab",
        "parquet": "parquet",
        "conllu": "conllu",
        "pubtator": "pubtator",
        "medline": "nbib medline",
        "xml": "xml nxml",
    }.items()
    for suffix in suffixes.split()
}
_XML_ROOTS = "us-patent-|ep-patent-document|Pubmed[AB]|MedlineCitation|pmc-articleset|article[ >]"
_BY_CONTENT = {
    "xml": re.compile(rf"\s*<(\?xml\s|!DOCTYPE\s|{_XML_ROOTS})"),
    "jsonl": re.compile(r'\s*\{ *"'),
    "medline": re.compile(r"\s*PMID- *\d"),
    "pubtator": re.compile(r"\s*[^\s|]+\|t\|"),
    "conllu": re.compile(r"\s*(#.*\n\s*)*+[01]([-.]\d+)?(\t[^\t\n]+){5}\t(\d+|_)(\t[^\t\n]+){3}(\n|$)"),
}


def suffix_of(name: str) -> str:
    """In lower case and without its dot. What follows the dot in `US1234.5` or `St. Louis` is none."""
    suffix = PurePath(name).suffix[1:].lower()
    return suffix if re.fullmatch(r"[a-z][a-z0-9]*|7z", suffix) else ""


def is_paperwork(source: str) -> bool:
    """Whether a file is of the kind that lies beside gold or seeds and is neither."""
    name = PurePath(source).name.lower()
    return name.startswith(("readme", "license", "licence")) or name.endswith(".conf")


def refuse_foreign(file: InputFile) -> None:
    suffix = suffix_of(file.name)
    for reason, suffixes, signature in _FOREIGN:
        if suffix in suffixes.split() or (signature and re.match(signature, file.head)):
            raise RefusedError(reason)


def recognise(file: InputFile) -> str:
    """The format of a file that is neither packed nor foreign."""
    if file.head.startswith((b"PAR1\x15", b"PAR1\x19")):
        return "parquet"
    suffix = suffix_of(file.name)
    head = file.head.decode(file.options.codec, "replace").removeprefix(BYTE_ORDER_MARK)
    head = head.replace("\r\n", "\n").replace("\r", "\n")
    if suffix in ("htm", "html", "xhtml") or _HTML.match(head):
        raise RefusedError(f"HTML; {_AS_TEXT} or Markdown")
    if suffix in _BY_SUFFIX:
        return _BY_SUFFIX[suffix]
    if "\0" in head and suffix not in ("txt", "text", "json", "ann"):
        if file.head.startswith((b"\xff\xfe", b"\xfe\xff")):
            raise wrong_encoding(file.options)
        need = "--encoding" if "--encoding" in file.options.offered else "saving as UTF-8"
        raise RefusedError(f"binary data, or text that needs {need}")
    if suffix in ("txt", "ann") and _has_brat_partner(file, suffix):
        return "brat"
    for format_name, pattern in _BY_CONTENT.items():
        if pattern.match(head):
            return format_name
    if suffix == "json" or re.match(r'\s*(\[\s*)?\{\s*"', head):
        raise RefusedError("JSON that is not one object a line; convert it to JSON Lines, as with jq -c")
    if suffix == "ann":
        raise RefusedError("brat annotations, which are read beside their .txt file in a folder or a zip")
    if suffix not in ("", "txt", "text"):
        mend = "--input-format" if "--input-format" in file.options.offered else "it that format's suffix"
        raise RefusedError(f"a .{suffix} file; if it is in a format that lexdb reads, give {mend}")
    return "csv" if looks_like_table(head, file.options) else "text"


def _has_brat_partner(file: InputFile, suffix: str) -> bool:
    return file.beside(PurePath(file.name).stem + (".ann" if suffix == "txt" else ".txt")) is not None
