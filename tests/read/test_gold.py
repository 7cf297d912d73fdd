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


@pytest.mark.parametrize("padding", [" ", "   ", "\t"])
def test_padded_pubtator_reads_as_the_clean_file(padding, save):
    clean = "1|t|Tin\n1|a|Use zinc.\n1\t8\t12\tzinc\tA\n\n2|t|No mentions\n2|a|None.\n\n"
    clean += "3|t|Own blank \n3|a|tin\n3\t11\t14\ttin\tA\n"
    expected = read_gold(save("a.txt", clean))
    assert mentions(expected) == [("zinc", "A"), ("tin", "A")]
    assert read_gold(save("a.txt", clean.replace("\n", f"{padding}\n"))) == expected


@pytest.mark.parametrize(("start", "text"), [(4, "Tin\nzinc"), (7, "Tin   \nzinc ")])
def test_the_offsets_say_whether_a_titles_blanks_count(start, text, save):
    [document] = read_gold(save("a.txt", f"1|t|Tin   \n1|a|zinc \n1\t{start}\t{start + 4}\tzinc\tA \n"))
    assert document.text == text


def test_copies_count_once_and_must_agree(save, tmp_path):
    record = {"id": "x", "text": "tin can", "spans": [[0, 3, "A"], [4, 7, "B"]]}
    save("a.jsonl", f"{json.dumps(record)}\n" * 2)
    save("b.jsonl", json.dumps(record | {"spans": record["spans"][::-1]}))
    assert len(read_gold(tmp_path)) == 1
    for field, value in [("text", "tin cans"), ("spans", [])]:
        save("b.jsonl", json.dumps(record | {field: value}))
        with pytest.raises(InputError, match=rf"'x' twice, with different {field} .*a\.jsonl.*b\.jsonl"):
            read_gold(tmp_path)


def test_brat_files_of_one_name_are_copies_only_if_their_text_is_the_same(save, tmp_path):
    for folder, text in [("a", "tin"), ("b", "tar"), ("c", "tin")]:
        save(f"{folder}/1.txt", text)
        save(f"{folder}/1.ann", f"T1\tA 0 3\t{text}")
    assert mentions(read_gold(tmp_path)) == [("tin", "A"), ("tar", "A")]


@pytest.mark.parametrize(
    ("name", "content", "mend"),
    [
        ("a.jsonl", '{"words": "tin"}', 'named "text"'),
        ("a.jsonl", '{"text": 3}', 'named "text"'),
        ("a.jsonl", '{"id": [], "text": "tin"}', 'named "id"'),
        ("a.gold", "tin", "suffix"),
        ("a", "t\0", "UTF-8"),
    ],
)
def test_advice_on_gold_names_no_option_of_ingest(name, content, mend, save):
    with pytest.raises(InputError, match=mend) as caught:
        read_gold(save(name, content))
    assert " --" not in str(caught.value)
