"""The same texts written in each format that lexdb reads."""

import csv
import gzip
import io
import re
import tarfile
import textwrap
import zipfile
from functools import partial
from xml.sax.saxutils import escape

import pyarrow as pa
import pyarrow.parquet

from tests.benchmarks.speed.corpora import write_jsonl

_USPTO = (
    '<?xml version="1.0"?>\n<us-patent-grant><us-bibliographic-data-grant><publication-reference>'
    "<document-id><doc-number>{id}</doc-number></document-id></publication-reference>"
    "<invention-title>{title}</invention-title></us-bibliographic-data-grant>"
    "<description>{body}</description></us-patent-grant>\n"
)
_EPO = (
    '<ep-patent-document lang="en" country="EP" doc-number="{id}" kind="A1">'
    "<abstract><p>{title}</p></abstract><description>{body}</description></ep-patent-document>\n"
)
_PUBMED = (
    "<PubmedArticle><MedlineCitation><PMID>{id}</PMID><Article><ArticleTitle>{title}</ArticleTitle>"
    "<Abstract>{body}</Abstract></Article></MedlineCitation></PubmedArticle>\n"
)
_JATS = (
    '<article><front><article-meta><article-id pub-id-type="pmc">{id}</article-id><title-group>'
    "<article-title>{title}</article-title></title-group></article-meta></front><body>{body}</body></article>\n"
)


def _titled(texts):
    """Per text: an id, its first line and its other lines."""
    for number, text in enumerate(texts, 1):
        title, *paragraphs = filter(None, text.splitlines())
        yield number, title, paragraphs


def _xml(template, paragraph_tag, texts):
    for number, title, paragraphs in _titled(texts):
        body = "".join(f"<{paragraph_tag}>{escape(text)}</{paragraph_tag}>" for text in paragraphs)
        yield template.format(id=number, title=escape(title), body=body)


def _medline(texts):
    for number, title, paragraphs in _titled(texts):
        abstract = "\n      ".join(line for text in paragraphs for line in textwrap.wrap(text, 80))
        yield f"PMID- {number}\nTI  - {title}\nAB  - {abstract}\n\n"


def _pubtator(texts):
    for number, title, paragraphs in _titled(texts):
        yield f"{number}|t|{title}\n{number}|a|{' '.join(paragraphs)}\n\n"


def _one_file(records, name, path, texts, root=None):
    opening, closing = (f"<{root}>\n", f"</{root}>\n") if root else ("", "")
    (path / name).write_text(opening + "".join(records(texts)) + closing, "utf-8")


def _file_each(ending, records, path, texts):
    for number, record in enumerate(records(texts)):
        (path / f"{number}.{ending}").write_text(record, "utf-8")


def _delimited(name, delimiter, path, texts):
    with (path / name).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows([("id", "text"), *enumerate(texts)])


def _parquet(path, texts):
    pyarrow.parquet.write_table(pa.table({"id": range(len(texts)), "text": texts}), path / "all.parquet")


def _brat(path, texts):
    _file_each("txt", iter, path, texts)
    for number, text in enumerate(texts):
        word = re.search(r"\S+", text)
        (path / f"{number}.ann").write_text(f"T1\tWORD {word.start()} {word.end()}\t{word[0]}\n", "utf-8")


def _zip(path, texts):
    with zipfile.ZipFile(path / "all.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for number, text in enumerate(texts):
            archive.writestr(f"{number}.txt", text)


def _tar(path, texts):
    with gzip.open(path / "all.tar.gz", "wb", 1) as file, tarfile.open(fileobj=file, mode="w") as archive:
        for number, text in enumerate(texts):
            member = tarfile.TarInfo(f"{number}.txt")
            member.size = len(text.encode())
            archive.addfile(member, io.BytesIO(text.encode()))


# Each fills a folder.
WRITERS = {
    "jsonl": lambda path, texts: write_jsonl(path / "all.jsonl", texts),
    "csv": partial(_delimited, "all.csv", ","),
    "tsv": partial(_delimited, "all.tsv", "\t"),
    "parquet": _parquet,
    "text": partial(_file_each, "txt", iter),
    "markdown": partial(_file_each, "md", lambda texts: (f"# {text}" for text in texts)),
    "uspto": partial(_one_file, partial(_xml, _USPTO, "p"), "all.xml"),
    "epo": partial(_file_each, "xml", partial(_xml, _EPO, "p")),
    "pubmed": partial(_one_file, partial(_xml, _PUBMED, "AbstractText"), "all.xml", root="PubmedArticleSet"),
    "jats": partial(_one_file, partial(_xml, _JATS, "p"), "all.xml", root="pmc-articleset"),
    "medline": partial(_one_file, _medline, "all.nbib"),
    "pubtator": partial(_one_file, _pubtator, "all.pubtator"),
    "brat": _brat,
    "zip": _zip,
    "tar.gz": _tar,
}


def write_conllu(path, sentences):
    """Sentences of (document, tokens), each token a word, a lemma and a Penn tag, with made-up parses."""
    with (path / "all.conllu").open("w", encoding="utf-8") as file:
        current = None
        for document, tokens in sentences:
            if document != current:
                file.write(f"# newdoc id = {(current := document)}\n")
            links = _links([tag for *_, tag in tokens])
            for place, ((word, lemma, tag), (head, relation)) in enumerate(
                zip(tokens, links, strict=True), 1
            ):
                file.write(f"{place}\t{word}\t{lemma}\t_\t{tag}\t_\t{head}\t{relation}\t_\t_\n")
            file.write("\n")


def _links(tags):
    """Per token: its head and relation. Nouns hang on the verb or noun before, and modifiers on the next."""
    root = next((place for place, tag in enumerate(tags, 1) if tag.startswith("VB")), 1)
    links, waiting, governor = [], [], root
    for place, (tag, following) in enumerate(zip(tags, [*tags[1:], ""], strict=True), 1):
        links.append((0, "root") if place == root else (root, "dep"))
        if tag.startswith("VB"):
            governor, waiting = place, []
        elif place == root:
            continue
        elif tag.startswith("NN") and not following.startswith("NN"):
            has_case = any(relation == "case" for _, relation in waiting)
            after_verb = "obl" if has_case else "nsubj" if place < root else "obj"
            is_after_verb = governor == root or tags[governor - 1].startswith("VB")
            links[-1] = governor, after_verb if is_after_verb else "nmod" if has_case else "conj"
            for modifier, relation in waiting:
                links[modifier - 1] = place, relation
            governor, waiting = place if place > root else root, []
        elif relation := {"IN": "case", "DT": "det", "JJ": "amod", "NN": "compound", "CC": "cc"}.get(tag[:2]):
            waiting.append((place, relation))
    return links
