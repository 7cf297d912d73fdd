"""Markdown: its prose, without markup, link targets, code blocks or front matter."""

import re
from collections.abc import Iterator

from lxml import etree
from markdown_it import MarkdownIt

from lexdb.read.document import Document
from lexdb.read.input_file import InputFile
from lexdb.read.markup import prose

_FRONT_MATTER = re.compile(r"---[ \t]*\n(?=[\w-]+:)(.*?)\n(?:---|\.\.\.)[ \t]*(?:\n|$)", re.DOTALL)
_TITLE = re.compile(r"^title:(.*)", re.MULTILINE)
_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]")
_MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def read_documents(file: InputFile) -> Iterator[Document]:
    text = _CONTROLS.sub(" ", re.sub(r"\r\n?", "\n", file.text()))
    title = ""
    if front_matter := _FRONT_MATTER.match(text):
        text = text[front_matter.end() :]
        if given := _TITLE.search(front_matter[1]):
            title = given[1].strip().strip("\"'")
    html = f"<html><body>{_MARKDOWN.render(text)}"
    page = etree.fromstring(html.encode(), etree.HTMLParser(encoding="utf-8", huge_tree=True))
    document = file.document(None, prose([page]))
    if title := title or prose(page.findall("body/h1")[:1]):
        document.metadata["title"] = title
    yield document
