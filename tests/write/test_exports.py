import csv
import io
import json

import pyarrow.parquet
import pytest

from lexdb import LexdbError, UsageError
from lexdb.read.terms import read_term_lists
from lexdb.write import formats
from lexdb.write.exports import export

HEADER = "class,term,rank,score,iteration,origin,frequency"


def written(run, **options):
    stream = io.BytesIO()
    export(run, stream, **options)
    return stream.getvalue().decode()


def csv_rows(text):
    return list(csv.DictReader(io.StringIO(text)))


def terms_of(run, class_name=None):
    return run.lexicon(class_name)["term"].to_pylist()


def test_csv_has_the_promised_columns_by_class_and_rank(demo):
    text = written(demo.run(), size=3)
    assert text.startswith(HEADER + "\n")
    origins = ["seed"] * 10 + ["learned"] * 3
    assert [(row["class"], int(row["rank"]), row["origin"]) for row in csv_rows(text)] == [
        (name, rank, origin) for name in ("DISEASE", "SUBSTANCE") for rank, origin in enumerate(origins, 1)
    ]


def test_tables_and_lists_come_back_as_seeds(metals, awkward_terms, tmp_path):
    assert set(awkward_terms) < set(terms_of(metals))
    for name, format in (("a.csv", None), ("a.TSV", None), ("b.csv", "excel"), ("lists", "txt")):
        assert export(metals, tmp_path / name, format=format) == len(terms_of(metals))
        assert read_term_lists([tmp_path / name]) == {"METAL": terms_of(metals)}
    assert (tmp_path / "b.csv").read_bytes() == b"\xef\xbb\xbf" + (tmp_path / "a.csv").read_bytes()
    assert "'=HYPERLINK" in (tmp_path / "a.csv").read_text("utf-8")


def test_json_and_parquet_add_the_spellings_commonest_first(metals, tmp_path):
    export(metals, tmp_path / "a.parquet")
    rows = pyarrow.parquet.read_table(tmp_path / "a.parquet").to_pylist()
    assert [json.loads(line) for line in written(metals, format="jsonl").splitlines()] == rows
    assert json.loads(written(metals, format="json")) == rows
    spellings = {row["term"]: row.pop("spellings") for row in rows}
    assert rows == metals.lexicon().to_pylist()
    assert spellings["zinc"] == ["zinc", "Zinc"]
    assert spellings["silver nitrate"] == ["Silver nitrates", "silver nitrate"]
    assert spellings["lead"] == ["lead"]
    assert spellings["1,2-diol"] == []


def test_spacy_loads_the_patterns(metals, tmp_path):
    nlp = pytest.importorskip("spacy").blank("en")
    export(metals, tmp_path / "patterns.jsonl", format="spacy")
    nlp.add_pipe("entity_ruler").from_disk(tmp_path / "patterns.jsonl")
    assert [
        (span.text, span.label_, span.id_) for span in nlp("Silver nitrates, tin or C18:1 acid").ents
    ] == [
        ("Silver nitrates", "METAL", "silver nitrate"),
        ("C18:1 acid", "METAL", "C18:1 acid"),
    ]


def test_rdflib_loads_the_skos(metals, tmp_path):
    rdflib = pytest.importorskip("rdflib")
    export(metals, tmp_path / "a.ttl", base_iri="https://example.org/terms")
    graph, skos = rdflib.Graph().parse(tmp_path / "a.ttl"), rdflib.SKOS
    top = graph.value(rdflib.URIRef("https://example.org/terms/"), skos.hasTopConcept)
    assert graph.value(top, skos.prefLabel) == rdflib.Literal("METAL", lang="en")
    concepts = {str(graph.value(iri, skos.prefLabel)): iri for iri in graph.subjects(skos.broader, top)}
    assert sorted(concepts) == sorted(terms_of(metals))
    assert str(concepts["silver nitrate"]) == "https://example.org/terms/METAL/silver%20nitrate"
    assert list(map(str, graph.objects(concepts["zinc"], skos.altLabel))) == ["Zinc"]


def test_gate_gets_an_index_and_a_list_per_class(demo, tmp_path):
    run = demo.bootstrap({"a:b": ["copper", "C18:1"], "a/b": ["asthma"]}, method="basilisk-c", size=2)
    export(run, tmp_path / "gazetteer", format="gate")
    index = (tmp_path / "gazetteer" / "lists.def").read_text()
    assert index == "lists-a_b.lst:a_b\nlists-a_b_.lst:a_b_\n"
    entries = (tmp_path / "gazetteer" / "lists-a_b_.lst").read_text().splitlines()
    assert "C18:1\tterm=C18:1\tclass=a:b\trank=1\torigin=seed" in entries
    assert not any("asthma" in entry for entry in entries)
    export(run, tmp_path / "mine.def")
    assert (tmp_path / "mine-a_b_.lst").read_text().splitlines() == entries


def test_several_runs_give_each_term_once(demo):
    first = demo.run()
    second = demo.bootstrap({"substance": ["copper", "unobtainium"]}, method="basilisk-c", size=10)
    expected = list(dict.fromkeys(terms_of(first, "SUBSTANCE") + terms_of(second)))
    assert len(expected) < len(terms_of(first, "SUBSTANCE") + terms_of(second))
    rows = csv_rows(written([first, second], class_name="Substance"))
    assert [(row["class"], int(row["rank"]), row["term"]) for row in rows] == [
        ("SUBSTANCE", rank, term) for rank, term in enumerate(expected, 1)
    ]
    assert written([second, first], class_name="disease") == written(first, class_name="DISEASE")


def test_a_failure_leaves_the_old_files(demo, tmp_path, monkeypatch):
    folder = tmp_path / "out"
    export(demo.run(), folder, format="gate", size=1)
    before = {path: path.read_bytes() for path in folder.iterdir()}

    def fill_disk(lines, stream):
        stream.write(b"half")
        if "class=SUBSTANCE" in lines[0].as_py():
            raise OSError(28, "No space left on device")

    monkeypatch.setattr(formats, "write_lines", fill_disk)
    with pytest.raises(LexdbError, match="No space left"):
        export(demo.run(), folder, format="gate")
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_mistakes_are_named(demo, tmp_path):
    for name, options, message in (
        ("a.xlsx", {}, "ending .xlsx"),
        ("a.csv", {"format": "owl"}, "Choose one of"),
        ("a.csv", {"class_name": "TOOL"}, "no class 'TOOL'"),
        ("a.ttl", {"base_iri": "my terms"}, "not an IRI"),
        ("demo.duckdb", {"format": "csv"}, "is a database"),
    ):
        with pytest.raises(UsageError, match=message):
            export(demo.run(), tmp_path / name, **options)
    assert [path.name for path in tmp_path.iterdir()] == ["demo.duckdb"]


def test_the_command_writes_data_alone_to_standard_output(cli, demo_path, tmp_path):
    result = cli("export", demo_path)
    assert len(csv_rows(result.stdout)) == 100
    assert "basilisk-c" in result.stderr
    assert cli("export", demo_path, "--run", "basilisk-c", "-o", "a.csv").stdout == ""
    assert (tmp_path / "a.csv").read_text("utf-8") == result.stdout


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "sheet", ["class;term;Decision\r\nSUBSTANCE;zinc;reject\r\n", "decision,term\nno,zinc\n"]
)
def test_a_sheet_with_decisions_is_not_overwritten(demo, tmp_path, sheet, encoding):
    path = tmp_path / "lexicon.csv"
    path.write_bytes(sheet.encode(encoding))
    with pytest.raises(UsageError, match="your decisions"):
        export(demo.run(), path)
    assert path.read_bytes() == sheet.encode(encoding)


def test_csv_is_not_written_under_a_workbooks_name(demo, tmp_path):
    with pytest.raises(UsageError, match=r"Use \.csv"):
        export(demo.run(), tmp_path / "lexicon.xlsx", format="excel")
