"""The one reader of USPTO, EPO, PubMed and JATS XML. It loads no DTD and no external entity."""

import re
from collections.abc import Iterator
from functools import cache, partial
from itertools import chain
from typing import Any

from lxml import etree

from lexdb.read.dates import iso_date
from lexdb.read.document import Deletion, Document
from lexdb.read.input_file import BYTE_ORDER_MARK, InputFile, MalformedError, encoding_advice, wrong_encoding
from lexdb.read.markup import prose, too_deep
from lexdb.read.options import ReadOptions
from lexdb.read.sections import set_sections
from lexdb.read.xml_layouts import LAYOUTS, Layout
from lexdb.read.xml_records import XmlRecord, split_records

_CHUNK = 2**18
# "C07C 249/08  20060101AFI", or in older files "7C 07C 249/08 A" and "A61B005/00"
_PATENT_CLASS = re.compile(r"([A-HY]) ?([0-9]{2}) ?([A-Z]) *0*([0-9]+)[ /]+([0-9]+)")


def read_documents(file: InputFile) -> Iterator[Document | Deletion]:
    def parse(line: int, record: XmlRecord) -> list[Document] | list[Deletion]:
        element = _parse(record, line, file.options)
        if record.tag is None:
            return list[Document]()
        layout = LAYOUTS[record.tag]
        if layout.deletes:
            return [Deletion(prose([pmid]), file.source) for pmid in _find(element, layout.deletes)]
        return [_document(file, line, element, layout)]

    return chain.from_iterable(file.parse_each(split_records(_chunks(file), LAYOUTS), parse))


def _chunks(file: InputFile) -> Iterator[bytes]:
    """The file's bytes, in UTF-8 if the user named an encoding: that overrides the declaration."""
    if not file.options.encoding:
        if b"\0" in file.head[:4]:
            raise wrong_encoding(file.options)
        yield from iter(partial(file.stream.read, _CHUNK), b"")
        return
    with file.decoded() as decoded:
        while chunk := decoded.read(_CHUNK):
            yield chunk.removeprefix(BYTE_ORDER_MARK).encode()


def _parse(record: XmlRecord, line: int, options: ReadOptions) -> etree._Element:
    parser = etree.XMLPullParser(
        tag=record.tag and f"{{*}}{record.tag}",
        encoding="utf-8" if options.encoding else None,
        load_dtd=False,
        no_network=True,
        resolve_entities=False,
        collect_ids=False,
        huge_tree=True,  # lexdb's own limits apply instead
    )
    try:
        parser.feed(record.prologue + record.content)
        # A record may lie inside elements that stay open, so closing is for a frame or a fault.
        ended = [element for _, element in parser.read_events()] if record.tag else []
        element: Any = ended[-1] if ended else parser.close()
    except etree.XMLSyntaxError as error:
        if "depth" in error.msg:
            raise too_deep() from None
        if record.tag:
            line += max(0, (error.lineno or 0) - 1 - record.prologue.count(b"\n"))
        cause = re.sub(r",? line \d+(, column \d+)?", "", error.msg).strip().partition("\n")[0]
        advice = f" {encoding_advice(options)}" if re.search("(?i)encoding|UTF-8", cause) else ""
        raise MalformedError(f"the XML is broken or cut short ({cause}).{advice}", line) from None
    if record.tag and element.tag != record.tag:  # a default namespace, as in PMC's OAI service
        for inner in element.iter(etree.Element):
            inner.tag = inner.tag.rpartition("}")[2]
    parsed: etree._Element = element
    return parsed


def _document(file: InputFile, line: int, element: etree._Element, layout: Layout) -> Document:
    document = file.document(_find(element, layout.id).strip(), "", line)
    document.supersedes = layout.supersedes and not document.named_by_file
    dates = [found for path in layout.dates for found in _find(element, path)]
    facts: dict[str, Any] = {"date": _date(dates[0]) if dates else ""}
    facts |= {key: " ".join(_find(element, path).split()) for key, path in layout.facts.items()}
    for key, path in layout.classes.items():
        facts[key] = list(dict.fromkeys(map(_patent_class, _find(element, path))))
    document.metadata = {key: value for key, value in facts.items() if value}
    parts = [(name, prose(_find(element, path))) for name, path in layout.sections.items()]
    return set_sections(document, parts, file.options)


_compiled = cache(partial(etree.XPath, smart_strings=False))


def _find(element: etree._Element, path: str) -> Any:
    return _compiled(path)(element)


def _date(element: etree._Element) -> str:
    parts = {str(child.tag).lower(): child.text or "" for child in element}
    ordered = " ".join(parts.get(name, "") for name in ("medlinedate", "year", "month", "day"))
    return iso_date(ordered) or iso_date(element.text or "")


def _patent_class(element: etree._Element) -> str:
    """An IPC or CPC class as `C07C 249/08`; any other as it stands."""
    parts = (
        element.findtext(name, "") for name in ("section", "class", "subclass", "main-group", "subgroup")
    )
    text = " ".join(parts).strip() or prose([element])
    match = _PATENT_CLASS.search(text)
    return "{}{}{} {}/{}".format(*match.groups()) if match else text
