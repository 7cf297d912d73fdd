"""Seeded properties of all the readers: what is written comes back, and nothing crashes them."""

import csv
import io
import json
from contextlib import suppress
from pathlib import Path
from xml.sax.saxutils import escape

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from lexdb.errors import InputError
from lexdb.read.document import Document
from lexdb.read.gold import read_gold
from lexdb.read.terms import read_term_rows
from tests.read.test_corpus import SAMPLES, SINGLE_FILES

seeded = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
words = st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=6)
texts = st.lists(words | st.sampled_from(' ,;"\t\r\n\u2028')).map(lambda parts: "x" + "".join(parts))
splices = st.tuples(
    st.integers(0, 2000),
    st.integers(0, 30),
    st.binary(max_size=3)
    | st.sampled_from([b"\n", b"\r", b"\t", b'"', b"<", b"&", b"9", b"-", b"\n\n", b"<!--"]),
)


@seeded
@given(st.lists(texts, min_size=1, max_size=4), st.sampled_from(",;\t"))
def test_tables_give_back_their_text(save, read, cells, delimiter):
    table = io.StringIO()
    csv.writer(table, delimiter=delimiter).writerows([("id", "text"), *enumerate(cells)])
    lines = "\n".join(json.dumps({"text": cell}, ensure_ascii=False) for cell in cells)
    for path in (save("a.csv", table.getvalue()), save("a.jsonl", lines)):
        assert [document.text for document in read(path)] == cells


@seeded
@given(
    st.lists(st.tuples(words, st.sampled_from(["{}", "<i>{}</i>", "<!-- c -->{}", "<?p i?>{}"])), min_size=1)
)
def test_inline_markup_loses_and_adds_nothing(save, read, parts):
    body = "".join(form.format(escape(word)) for word, form in parts)
    (document,) = read(save("a.xml", f"<article><body><p>{body}</p></body></article>"))
    assert document.text == "".join(word for word, _ in parts)


@seeded
@given(st.lists(st.lists(st.tuples(words, st.sampled_from(["_", "SpaceAfter=No"])), min_size=1), min_size=1))
def test_conllu_words_are_slices_of_the_text(save, read, sentences):
    blocks = [
        "".join(f"{n}\t{word}\t_\tX\t_\t_\t_\t_\t_\t{misc}\n" for n, (word, misc) in enumerate(sentence, 1))
        for sentence in sentences
    ]
    (document,) = read(save("a.conllu", "\n".join(blocks)))
    found = [[document.text[token.start : token.end] for token in tokens] for tokens in document.sentences]
    assert found == [[word for word, _ in sentence] for sentence in sentences]


@seeded
@given(words, words, words)
def test_gold_offsets_count_code_points(save, title, before, mention):
    start = len(title) + len(before) + 2
    end = start + len(mention)
    save("a.ann", f"T1\tA {start} {end}\t{mention}\r\n")
    brat = save("a.txt", f"{title}\r\n{before}{mention}")
    pubtator = save("b.txt", f"1|t|{title}\r\n1|a|{before} {mention}\r\n1\t{start}\t{end}\t{mention}\tA\r\n")
    for path in (brat, pubtator):
        (document,) = read_gold(path)
        assert (document.spans, document.text[start:end]) == ([(start, end, "A")], mention)


@pytest.mark.parametrize("name", SINGLE_FILES)
@seeded
@given(st.lists(splices, min_size=1, max_size=4), st.booleans())
def test_a_damaged_file_gives_sound_documents_or_a_message(name, save, read, damage, skip_bad):
    content = (SAMPLES / name).read_bytes()
    for position, removed, added in damage:
        position %= len(content) + 1
        content = content[:position] + added + content[position + removed :]
    path = save(Path(name).name, content)
    with suppress(InputError):
        assert all(row["term"] for row in read_term_rows(path))
    with suppress(InputError):
        for document in read(path, skip_bad=skip_bad):
            if isinstance(document, Document):
                assert json.dumps(
                    [document.name, document.text, document.metadata], ensure_ascii=False
                ).encode()
                tokens = [token for sentence in document.sentences or [] for token in sentence]
                stretches = [*document.spans, *tokens, *document.metadata.get("sections", {}).values()]
                assert all(0 <= start <= end <= len(document.text) for start, end, *_ in stretches)
