import json

import pytest

from lexdb.errors import InputError
from lexdb.read.gold import read_gold


def mentions(documents):
    return [(each.text[start:end], label) for each in documents for start, end, label in each.spans]


def test_pubtator(samples):
    expected = [("Aspirin", "Chemical"), ("asthma", "Disease"), ("Urate", "Chemical")]
    assert mentions(read_gold(samples / "pubtator.txt")) == expected


@pytest.mark.parametrize("path", ["brat", "brat/note.txt", "brat/note.ann"])
def test_brat_spans_in_fragments_run_from_first_to_last(path, samples):
    assert mentions(read_gold(samples / path)) == [
        ("Breast and ovarian cancers", "Disease"),
        ("BRCA1", "Gene"),
    ]


def test_offsets_may_be_spelt_as_exports_spell_them(save):
    path = save(
        "a.jsonl", '{"text": "tin", "spans": [{"start": 0.0, "end": "3", "label": "A"}, [1, 3, "B"]]}'
    )
    assert mentions(read_gold(path)) == [("tin", "A"), ("in", "B")]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", '\n{"id": "x", "text": "tin", "spans": [{"start": 1, "end": 4, "label": "A"}]}'),
        (
            "a.jsonl",
            '\n{"id": "x", "text": "tin", "spans": [{"start": 0, "end": 2, "label": "A", "text": "in"}]}',
        ),
        ("a.jsonl", '\n{"id": "x", "text": "tin", "spans": [{"start": 0, "end": 2}]}'),
        ("a.txt", "x|t|A tin can\nx\t1\t4\ttin\tA\n"),
    ],
)
def test_gold_that_does_not_fit_is_named_but_can_still_be_ingested(name, content, save, read):
    with pytest.raises(InputError, match=f"{name}, line 2: in document 'x'"):
        read_gold(save(name, content))
    assert read(save(name, content))[0].spans == []


def test_brat_text_whose_line_ends_changed_is_named(save):
    save("a.ann", "T1\tA 2 5\ttin\n")
    with pytest.raises(InputError, match=r"a\.ann, line 1: .*CRLF"):
        read_gold(save("a.txt", "A\r\ntin can"))


def test_a_folder_may_hold_paperwork_but_no_unread_text(save, tmp_path):
    files = {"a.txt": "tin", "a.ann": "T1\tA 0 3\ttin", "b.txt": "x", "b.ann": "", "annotation.conf": "x"}
    for name, content in files.items():
        save(name, content)
    assert [document.name for document in read_gold(tmp_path)] == ["a", "b"]
    save("c.txt", "zinc")
    with pytest.raises(InputError, match=r"c\.txt"):
        read_gold(tmp_path)


def test_a_corpus_is_not_gold(save):
    with pytest.raises(InputError, match="no annotations"):
        read_gold(save("a.jsonl", '{"text": "tin"}'))


def test_shifted_offsets_that_still_fit_are_named(save):
    spans = [[0, 3, "A"], [5, 9, "A"], [14, 18, "A"]]
    assert len(read_gold(save("a.jsonl", json.dumps({"text": "tin, zinc and lead", "spans": spans})))) == 1
    with pytest.raises(InputError, match="look shifted"):
        read_gold(save("a.jsonl", json.dumps({"text": " tin, zinc and lead", "spans": spans})))
