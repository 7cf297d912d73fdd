import pytest

from lexdb.errors import InputError
from lexdb.read import xml
from lexdb.read.corpus import CorpusReader, ReadOptions
from lexdb.read.dates import iso_date
from lexdb.read.document import Deletion


def citation(pmid, title):
    return f"<MedlineCitation><PMID>{pmid}</PMID><Article><ArticleTitle>{title}</ArticleTitle></Article></MedlineCitation>\n"  # noqa: E501


def article(body, doctype=""):
    return f"{doctype}<article><body>{body}</body></article>"


def test_patent_metadata_and_section_offsets(samples, read):
    document = read(samples / "uspto.xml")[0]
    sections = document.metadata.pop("sections")
    assert document.metadata == {
        "title": "Plating bath", "date": "2015-04-07", "country": "US", "kind": "B2", "ipc": ["C25D 3/38"],
    }  # fmt: skip
    assert {name: document.text[start:end] for name, (start, end) in sections.items()} == {
        "title": "Plating bath",
        "abstract": "A bath holds CuSO4 and borax.",
        "description": "Background\n\nCopper plates evenly at 40° C.\n\nThe yield is high.",
        "claims": "1. A bath comprising: copper; nickel; and zinc.",
    }


def test_sections_pick_parts_and_records_without_them_are_counted(samples):
    reader = CorpusReader([samples / "uspto.xml"], ReadOptions(sections=["Claims, abstract"]))
    (document,) = reader
    assert document.text == "A bath holds CuSO4 and borax.\n\n1. A bath comprising: copper; nickel; and zinc."
    assert document.metadata["title"] == "Plating bath"
    assert reader.empty_records == 2  # the application, and the sequence listing


def test_pubmed_replaces_and_deletes(samples, read):
    records = read(samples / "pubmed.xml")
    assert [record.supersedes for record in records[:2]] == [True, True]
    assert records[2:] == [Deletion("7", records[0].source), Deletion("8", records[0].source)]


@pytest.mark.parametrize("chunk", [1, 7, 65, 100])
def test_chunk_size_changes_nothing(chunk, samples, read, monkeypatch):
    whole = read(samples / "uspto.xml", samples / "pubmed.xml")
    monkeypatch.setattr(xml, "_CHUNK", chunk)
    assert read(samples / "uspto.xml", samples / "pubmed.xml") == whole


@pytest.mark.parametrize(
    "bad", [citation(2, "tin & zinc"), citation(2, "<i>tin"), citation(2, "tin")[:50] + "\n"]
)
def test_a_broken_record_costs_only_itself(bad, save):
    text = f"<MedlineCitationSet>\n{citation(1, 'a')}{bad}{citation(3, 'b')}</MedlineCitationSet>"
    reader = CorpusReader([save("a.xml", text)], ReadOptions(skip_bad=True))
    assert [document.name for document in reader] == ["1", "3"]
    (message,) = reader.bad_record_messages
    assert "a.xml, line 3: " in message or "a.xml, line 4: " in message  # a cut shows at the line's end


def test_a_file_cut_between_records_is_an_error(save, read):
    with pytest.raises(InputError, match="cut short"):
        read(save("a.xml", f"<MedlineCitationSet>\n{citation(1, 'a')}"))


def test_external_entities_and_dtds_are_not_loaded(save, read):
    private = save("private.txt", "PRIVATE")
    dtd = save("a.dtd", '<!ENTITY outer "PRIVATE">')
    doctype = f'<!DOCTYPE article SYSTEM "{dtd}" [<!ENTITY file SYSTEM "{private}"><!ENTITY own "tin">]>'
    (document,) = read(save("a.xml", article("<p>Add &file; &outer; &own; at 5&deg;.</p>", doctype)))
    assert document.text == "Add tin at 5°."


def test_nested_entities_are_not_expanded(save, read):
    entities = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 4))
    doctype = f'<!DOCTYPE article [<!ENTITY e0 "ha">{entities}]>'
    assert read(save("a.xml", article("<p>Tin&e3;</p>", doctype)))[0].text == "Tin"


@pytest.mark.parametrize("depth", [300, 100_000])
def test_deep_nesting_is_refused(depth, save, read):
    with pytest.raises(InputError, match="nested over the limit"):
        read(save("a.xml", article("<b>" * depth + "tin" + "</b>" * depth)))


def test_a_declared_encoding_is_followed(save, read):
    text = article("<p>Café</p>", '<?xml version="1.0" encoding="ISO-8859-1"?>')
    assert read(save("a.xml", text.encode("latin-1")))[0].text == "Café"


def test_a_default_namespace_and_cdata(save, read):
    text = '<set><article xmlns="urn:jats"><body><p><![CDATA[a </article> b]]></p></body></article></set>'
    assert read(save("a.xml", text))[0].text == "a </article> b"


def test_list_items_without_punctuation_stay_apart(save, read):
    items = "<list-item><p>tin</p></list-item><list-item><p>zinc</p></list-item>"
    assert read(save("a.xml", article(f"<list>{items}</list>")))[0].text == "tin\n\nzinc"


def test_dates_keep_their_precision():
    given = ["20020916", "2002 9 6", "2002 Sep-Oct", "2002 Fall", "1998-1999", ""]
    assert list(map(iso_date, given)) == ["2002-09-16", "2002-09-06", "2002-09", "2002", "1998", ""]
