import zipfile

import pytest

import lexdb
from tests.ingest.corpora import jsonl, pubmed, save, texts_by_name


@pytest.fixture
def database(tmp_path):
    with lexdb.connect(tmp_path / "c.duckdb", create=True) as database:
        yield database


def terms(database):
    return set(database.sql("from terms")["term"].to_pylist())


def test_a_file_twice_adds_nothing(database, tmp_path):
    file = save(tmp_path / "a.jsonl", jsonl(("a", "We use zinc."), ("b", "We use zinc.")))
    assert database.ingest([file, file]).added == 2
    again = database.ingest(file)
    assert (again.added, again.known, again.tokens) == (0, 2, 0)


def test_other_text_under_a_known_id(database, tmp_path):
    database.ingest(save(tmp_path / "a.jsonl", jsonl(("a", "We use zinc."))))
    other = save(tmp_path / "b.jsonl", jsonl(("b", "We use borax."), ("a", "We use copper.")))
    with pytest.raises(lexdb.InputError, match=r"b.jsonl, line 2.*a.jsonl.*--on-conflict") as failure:
        database.ingest(other)
    assert failure.value.__notes__ == ["In Python, --on-conflict is ingest(..., on_conflict=...)."]
    assert terms(database) == {"zinc", "borax"}
    assert database.ingest(other, on_conflict="keep").kept == 1
    assert terms(database) == {"zinc", "borax"}
    assert database.ingest(other, on_conflict="replace").replaced == 1
    assert terms(database) == {"copper", "borax"}


@pytest.mark.parametrize("title", ["Gout.", None])
def test_pubmed_has_no_say_over_another_formats_document(title, database, tmp_path):
    database.ingest(save(tmp_path / "a.jsonl", jsonl(("7", "We use zinc."))))
    update = save(tmp_path / "update.xml", pubmed((7, title)))
    with pytest.raises(lexdb.InputError, match="--on-conflict"):
        database.ingest(update)
    assert database.ingest(update, on_conflict="keep").kept == 1
    assert texts_by_name(database) == {"7": "We use zinc."}
    database.ingest(update, on_conflict="replace")
    assert texts_by_name(database).get("7") == title


def test_pubmed_changes_are_counted_and_made_once_even_if_the_files_move(database, tmp_path):
    save(tmp_path / "old/1.xml", pubmed((1, "Gout."), (2, "Asthma.")))
    save(tmp_path / "old/2.xml", pubmed((1, "Acne."), (2, None), (3, None)))
    first = database.ingest(tmp_path / "old")
    assert (first.added, first.replaced, first.deleted) == (2, 1, 1)
    assert database.ingest((tmp_path / "old").rename(tmp_path / "new") / "1.xml").known == 2
    assert texts_by_name(database) == {"1": "Acne."}


@pytest.mark.parametrize(("name", "form"), [("note.txt", "{}"), ("rows.csv", "text\n{}\n")])
def test_equal_file_names_are_different_documents_until_they_only_move(name, form, database, tmp_path):
    texts = ["Copper.", "Zinc.", "Zinc.", "Tin.", "Lead.", "Iron."]
    for number, text in enumerate(texts[:3]):
        save(tmp_path / f"old/{number}!/{name}", form.format(text))
    for number, text in enumerate(texts[3:]):
        with zipfile.ZipFile(tmp_path / f"old/{number}.zip", "w") as archive:
            archive.writestr(name, form.format(text))
    assert database.ingest(tmp_path / "old").added == 6
    assert database.ingest(tmp_path / "old").known == 6
    assert database.ingest((tmp_path / "old").rename(tmp_path / "new")).known == 6
    assert sorted(texts_by_name(database).values()) == sorted(texts)


def test_an_edited_file_is_a_conflict(database, tmp_path):
    database.ingest(save(tmp_path / "note.txt", "Copper."))
    with pytest.raises(lexdb.InputError, match="--on-conflict"):
        database.ingest(save(tmp_path / "note.txt", "Zinc."))


def test_a_file_that_conflicts_with_itself_says_how_that_happens(database, tmp_path):
    path = save(tmp_path / "a.csv", "id,title,claims\nUS1,Bath,Zinc.\n")
    database.ingest(path, sections=["title"])
    with pytest.raises(lexdb.InputError, match=r"this same file.*other options.*--on-conflict"):
        database.ingest(path)


def test_pubmed_text_that_other_sections_replaced_can_be_had_back(database, pytestconfig):
    path = pytestconfig.rootpath / "fixtures" / "formats" / "pubmed.xml"
    database.ingest(path)
    whole = texts_by_name(database)
    database.ingest(path, sections=["title"])
    assert texts_by_name(database) != whole
    database.ingest(path)
    assert texts_by_name(database) == whole
    assert database.ingest(path).replaced == 0
