"""Plain text: a file is a document, character for character."""

from collections.abc import Iterator

from lexdb.read.document import Document
from lexdb.read.input_file import InputFile


def read_documents(file: InputFile) -> Iterator[Document]:
    yield file.document(None, file.text())
