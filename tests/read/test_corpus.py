import bz2
import gzip
import io
import json
import lzma
import os
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest

from lexdb.errors import InputError, UsageError
from lexdb.read import limits
from lexdb.read.corpus import CorpusReader, ReadOptions
from tests.benchmarks.formats import find_faults

SAMPLES = Path(__file__).parents[2] / "fixtures" / "formats"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))
SINGLE_FILES = [name for name in EXPECTED if not name.startswith("brat")]


def zipped(members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


def tarred(members):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for name, content in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return packed.getvalue()


def contents(records):
    return [(record.name, getattr(record, "text", None)) for record in records]


def pipe_in(monkeypatch, content):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content)))


@pytest.mark.parametrize("name", EXPECTED)
def test_each_sample_gives_its_expected_result(name):
    assert find_faults(SAMPLES / name, EXPECTED[name]) == []


def test_the_format_check_can_fail():
    wrong = {"documents": 2, "contains": ["tin"], "absent": ["nickel"]}
    assert len(find_faults(SAMPLES / "wrapped.txt", wrong)) == 3


@pytest.mark.parametrize("name", SINGLE_FILES)
def test_packing_changes_nothing(name, save, read):
    content = (SAMPLES / name).read_bytes()
    packed = {
        f"{name}.gz": gzip.compress(content),
        f"{name}.bz2": bz2.compress(content),
        f"{name}.xz": lzma.compress(content),
        "all.zip": zipped({f"inner/{name}": content}),
        "all.tgz": gzip.compress(tarred({"week.zip": zipped({name: content})})),
    }
    for packed_name, packed_content in packed.items():
        assert contents(read(save(packed_name, packed_content))) == contents(read(SAMPLES / name))


@pytest.mark.parametrize("name", SINGLE_FILES)
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_a_byte_order_mark_and_other_line_ends_change_no_word(name, line_end, save):
    text = "\ufeff" + (SAMPLES / name).read_text(encoding="utf-8").replace("\n", line_end)
    assert find_faults(save(name, text), EXPECTED[name]) == []


@pytest.mark.parametrize("name", SINGLE_FILES)
@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
def test_utf16_needs_the_option(name, encoding, save, read):
    path = save(name, (SAMPLES / name).read_text(encoding="utf-8").encode(encoding))
    with pytest.raises(InputError, match="--encoding"):
        read(path)
    assert contents(read(path, encoding=encoding)) == contents(read(SAMPLES / name))


@pytest.mark.parametrize("name", ["epo.xml", "pubtator.txt", "records.jsonl", "table.csv", "wrapped.txt"])
def test_windows_1252_needs_the_option(name, save, read):
    path = save(name, (SAMPLES / name).read_text(encoding="utf-8").encode("cp1252"))
    with pytest.raises(InputError, match=r"line \d.*--encoding"):
        read(path)
    assert contents(read(path, encoding="cp1252")) == contents(read(SAMPLES / name))


@pytest.mark.parametrize("name", [name for name in SINGLE_FILES if name not in ("notes.md", "wrapped.txt")])
def test_standard_input_is_recognised_by_content(name, monkeypatch, read):
    pipe_in(monkeypatch, gzip.compress((SAMPLES / name).read_bytes()))
    assert contents(read("-")) == contents(read(SAMPLES / name))


def test_unnamed_text_on_standard_input_is_named_by_its_content(monkeypatch):
    names = []
    for content in (b"Title, abstract, and claims\n", b"Zinc.", b"Zinc."):
        pipe_in(monkeypatch, content)
        reader = CorpusReader(["-"])
        (document,) = reader
        assert (reader.total_bytes, document.text) == (None, content.decode())
        names.append(document.name)
    assert names[0] != names[1] == names[2]


def test_plain_text_is_kept_as_it_is(save, read):
    assert read(save("a.txt", "\ufeffTin\r\nand\0 zinc.\r\n"))[0].text == "Tin\r\nand\0 zinc.\r\n"


def test_a_folder_is_read_in_order_and_what_is_left_out_is_listed(save, tmp_path):
    for name in ("b/notes.txt", "a/notes.txt", ".git/config", "paper.pdf", "run.py", "corpus.duckdb"):
        save(name, "Copper.")
    save("empty.txt", "")
    (tmp_path / "a" / "loop").symlink_to(tmp_path)
    reader = CorpusReader([tmp_path, tmp_path / "b"], exclude=[tmp_path / "corpus.duckdb"])
    documents = list(reader)
    assert [Path(document.source).parent.name for document in documents] == ["a", "b"]
    assert all(document.name == "notes.txt" and document.named_by_file for document in documents)
    assert [Path(source).name for source, _ in reader.refused] == [".git", "empty.txt", "paper.pdf", "run.py"]
    assert reader.bytes_read == reader.total_bytes == 28


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_file_name_that_is_not_utf8_can_be_stored(save, read, tmp_path):
    save(os.fsdecode(b"caf\xe9.txt"), "Tin.")
    assert read(tmp_path)[0].name == "caf\\xe9.txt"


def test_brat_pairs_are_found_in_a_zip(save, read):
    members = {f"gold/{path.name}": path.read_bytes() for path in (SAMPLES / "brat").iterdir()}
    (document,) = read(save("gold.zip", zipped(members | {"__MACOSX/gold/._note.txt": b"\0\5"})))
    assert (document.name, len(document.spans)) == ("note", 2)
    assert document.source.endswith("gold.zip!gold/note.txt")


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("paper.txt", b"%PDF-1.7", "PDF"),
        ("paper.docx", zipped({"word/document.xml": "<a/>"}), "Word"),
        ("download", zipped({"[Content_Types].xml": "<a/>"}), "office document"),
        ("page.txt", b"<!DOCTYPE html><html></html>", "HTML"),
        ("pftaps.txt", b"HHHHHT APS1\r\nPATN\r\nWKU  039302717", "before 2005"),
        ("pg.xml", b'<?xml version="1.0"?>\n<!DOCTYPE PATDOC SYSTEM "a.dtd"><PATDOC/>', "before 2005"),
        ("other.xml", b"<catalogue><item/></catalogue>", "<catalogue>"),
        ("array.json", b'[{"text": "a"}]', "JSON Lines"),
        ("blob", b"\1\0\2\3", "binary"),
    ],
)
def test_other_formats_are_refused_by_name(name, content, reason, save, read):
    with pytest.raises(InputError, match=f"{name}: .*{reason}"):
        read(save(name, content))


def test_the_format_can_be_named(save, read):
    assert read(save("a.log", '{"text": "tin"}'), input_format="text")[0].text == '{"text": "tin"}'


def test_a_missing_path_fails_at_once(tmp_path):
    with pytest.raises(InputError, match="no file or folder"):
        CorpusReader([tmp_path / "gone"])


def test_no_documents_is_an_error_that_says_why(save, read, tmp_path):
    save("paper.pdf", "%PDF-")
    save("blank.txt", " \n")
    with pytest.raises(InputError, match=r"(?s)no documents.*no text: 1.*paper.pdf: PDF"):
        read(tmp_path)


@pytest.mark.parametrize("option", [{"sections": ["claim"]}, {"input_format": "pdf"}, {"encoding": "hex"}])
def test_a_wrong_option_is_named(option):
    with pytest.raises(UsageError, match="There is no"):
        ReadOptions(**option)


@pytest.mark.parametrize(
    ("name", "content", "line"),
    [
        ("a.jsonl", '{"text": "a"}\n{"text": \n{"text": "b"}\n', 2),
        ("a.jsonl", b'{"text": "a"}\n{"text": "\xe9"}\n{"text": "b"}\n', 2),
        ("a.jsonl", '{"text": "a"}\n' + "[" * 100_000 + '\n{"text": "b"}\n', 2),
        ("a.csv", "id,text\n1,a\n2,tin, zinc\n3,b\n", 3),
        ("a.csv", 'id,text\n1,a\n2,"tin"zinc\n3,b\n', 3),
        ("a.txt", "PMID- 1\nTI  - a\n\nPMID- 2\nstray\n\nPMID- 3\nTI  - b\n", 5),
        ("a.txt", "1|t|a\n\n2|t|c\n9|a|d\n\n3|t|b\n", 4),
    ],
    ids=range(7),
)
def test_a_bad_record_is_named_by_line_or_skipped(name, content, line, save):
    path = save(name, content)
    records = iter(CorpusReader([path]))
    assert next(records).text == "a"
    with pytest.raises(InputError, match=f"{name}, line {line}: "):
        next(records)
    reader = CorpusReader([path], ReadOptions(skip_bad=True))
    assert [document.text for document in reader] == ["a", "b"]
    assert reader.bad_records == len(reader.bad_record_messages) == 1


def test_damaged_archives_are_named(save, read):
    tar = tarred({"a.txt": b"Tin.", "b.txt": b"Zinc."})
    damaged = {
        "cut.gz": gzip.compress(b"Tin and zinc.")[:-9],
        "cut.zip": zipped({"a.txt": "Tin."})[:-9],
        "spoilt.tar": tar[:1024] + b"x" * 200 + tar[1224:],
    }
    for name, content in damaged.items():
        with pytest.raises(InputError, match=f"{name}: it is damaged or cut short"):
            read(save(name, content))


@pytest.mark.parametrize(
    ("limit", "name", "content"),
    [
        ("DOCUMENT_CHARACTERS", "a.txt", "a" * 2000),
        ("DOCUMENT_CHARACTERS", "a.csv", "text\n" + "a" * 2000),
        ("RECORD_CHARACTERS", "a.jsonl", json.dumps({"text": "a" * 2000})),
        ("RECORD_CHARACTERS", "a.csv", 'text\n"' + "a\n" * 2000),
        ("RECORD_CHARACTERS", "a.xml", "<article>" + "<p/>" * 2000),
        ("RECORD_CHARACTERS", "a.conllu", "# a\n" * 2000),
        ("UNPACKED_ALLOWANCE_BYTES", "a.txt.bz2", bz2.compress(b"a" * 1_000_000)),
        ("BLANK_LINES", "a.jsonl", "\n" * 2000),
    ],
    ids=range(8),
)
def test_input_past_a_limit_is_refused(limit, name, content, save, read, monkeypatch):
    monkeypatch.setattr(limits, limit, 1000)
    with pytest.raises(InputError, match="over the limit"):
        read(save(name, content))


def test_endless_packing_is_refused(save, read):
    content = b"Tin."
    for _ in range(limits.ARCHIVE_DEPTH + 1):
        content = gzip.compress(content)
    with pytest.raises(InputError, match="over the limit"):
        read(save("a.gz", content))


def test_reading_is_streamed(save):
    reader = CorpusReader([save("a.jsonl", '{"text": "Tin."}\n' * 100_000)])
    next(iter(reader))
    assert 0 < reader.bytes_read < reader.total_bytes / 10


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_the_encoding_option_garbles_no_utf8_file_beside_the_one_that_needs_it(encoding, save, read):
    save("in/marked.txt", "\ufeffCafé")
    save("in/plain.txt", "Café")
    folder = save("in/other.txt", "Café".encode(encoding)).parent
    assert [document.text for document in read(folder, encoding=encoding)] == ["Café"] * 3
