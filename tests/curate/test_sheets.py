import csv

import pytest

import lexdb
from lexdb.write.tables import write_csv


@pytest.fixture
def exported(demo, tmp_path):
    demo.run().export(tmp_path / "lexicon.csv")
    with (tmp_path / "lexicon.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def saved(tmp_path):
    def save(rows, *, delimiter=",", encoding="utf-8"):
        with (tmp_path / "edited.csv").open("w", encoding=encoding, newline="") as file:
            writer = csv.DictWriter(file, {name: None for row in rows for name in row}, delimiter=delimiter)
            writer.writeheader()
            writer.writerows(rows)
        return tmp_path / "edited.csv"

    return save


def marked(rows, column="Decision", **marks):
    return [row | {column: marks.get(row["term"], "")} for row in rows]


@pytest.mark.parametrize(("delimiter", "encoding"), [(",", "utf-8"), (";", "utf-8-sig"), ("\t", "utf-8")])
def test_only_marked_rows_count_in_any_order(demo, exported, saved, decisions_of, delimiter, encoding):
    rows = marked(exported, zinc="Accept ", nausea="NO", copper="?")[::-1]
    rows.append({"class": "substance", "term": "water", "Decision": "y"})
    outcome = demo.apply_sheet(saved(rows, delimiter=delimiter, encoding=encoding), decision="accepted")
    assert outcome.missing == []
    assert decisions_of(demo) == {
        ("SUBSTANCE", "zinc"): "accepted",
        ("SUBSTANCE", "water"): "accepted",
        ("DISEASE", "nausea"): "rejected",
    }


def test_deleted_rows_are_rejected_only_on_request(demo, exported, saved, decisions_of):
    path = saved(marked([row for row in exported if row["term"] != "zinc"], copper="accept"))
    assert demo.apply_sheet(path).missing == ["zinc"]
    assert ("SUBSTANCE", "zinc") not in decisions_of(demo)
    demo.apply_sheet(path, reject_missing=True)
    assert decisions_of(demo) == {("SUBSTANCE", "copper"): "accepted", ("SUBSTANCE", "zinc"): "rejected"}


def test_a_term_like_a_formula_comes_back_as_it_left(demo, tmp_path, terms_of):
    demo.accept(["=1+1", "-OH group"], class_name="SUBSTANCE")
    demo.run().export(tmp_path / "lexicon.csv")
    header, *lines = (tmp_path / "lexicon.csv").read_text().splitlines()
    (tmp_path / "bad.csv").write_text("\n".join([header, *(line for line in lines if ",'" in line)]))
    demo.apply_sheet(tmp_path / "bad.csv", decision="rejected", all_rows=True)
    assert terms_of(demo.run(), None, "accepted") == []


def test_the_review_sheet_comes_back(demo, tmp_path, decisions_of):
    sheet = demo.run().review_sheet(limit=3)
    with (tmp_path / "sheet.csv").open("wb") as stream:
        write_csv(sheet.set_column(2, "decision", [["reject", "", "accept"]]), stream)
    demo.apply_sheet(tmp_path / "sheet.csv", decision="accepted")
    first, _, last = ((row["class"], row["term"]) for row in sheet.to_pylist())
    assert decisions_of(demo) == {first: "rejected", last: "accepted"}


@pytest.mark.parametrize(
    ("edit", "decision", "message"),
    [
        (lambda rows: marked(rows), "accepted", "column .* is empty"),
        (lambda rows: marked(rows, zinc="accept", copper="maybe"), "accepted", "'copper' is 'maybe'"),
        (lambda rows: marked(rows, "keep", zinc="no"), "accepted", "'keep' .* seems to hold decisions"),
        (lambda rows: marked(rows, "bad", zinc="x"), "accepted", "'bad' .* seems to hold decisions"),
        (lambda rows: marked(rows, zinc="y") + marked(rows, zinc="n"), None, "both accepted and rejected"),
        (
            lambda rows: [rows[0] | {"term": "2-Sep", "decision": "y"}],
            "accepted",
            "'2-Sep' is not in the corpus",
        ),
        (lambda rows: rows, "rejected", "would reject every row"),
    ],
)
def test_a_doubtful_sheet_changes_nothing(demo, exported, saved, decisions_of, edit, decision, message):
    with pytest.raises(lexdb.LexdbError, match=message):
        demo.apply_sheet(saved(edit(exported)), decision=decision)
    assert not decisions_of(demo)


def test_rows_left_in_an_export_are_not_accepted(demo, tmp_path, decisions_of):
    path = tmp_path / "lexicon.csv"
    demo.run().export(path)
    lines = [line for line in path.read_text().splitlines() if ",zinc," not in line]
    path.write_text("\n".join([*lines, "SUBSTANCE,unobtainium"]))
    demo.apply_sheet(path, decision="accepted", reject_missing=True)
    assert decisions_of(demo) == {("SUBSTANCE", "unobtainium"): "accepted", ("SUBSTANCE", "zinc"): "rejected"}


@pytest.mark.parametrize("decision", ["accepted", "rejected", "undecided"])
@pytest.mark.parametrize("kept", [("class", "term", "rank", "frequency"), ("class", "term", "urteil")])
def test_a_table_without_decisions_counts_only_on_request(demo, exported, saved, decision, kept):
    demo.accept(["zinc"])
    rows = marked(exported, "urteil", zinc="gut", copper="schlecht")
    path = saved([{column: row[column] for column in kept} for row in rows])
    with pytest.raises(lexdb.InputError, match=f"{kept[-1]}.*100.* add --all"):
        demo.apply_sheet(path, decision=decision)
    assert demo.rows("select term, decision from decisions") == [("zinc", "accepted")]
    outcome = demo.apply_sheet(path, decision=decision, all_rows=True)
    assert len(outcome.decisions) == 100


@pytest.mark.parametrize("text", ["zinc\ntin\n", "class,term,note\nSUBSTANCE,zinc,\nSUBSTANCE,tin,\n"])
def test_a_plain_list_is_accepted_whole(demo, tmp_path, decisions_of, text):
    (tmp_path / "list.csv").write_text(text)
    demo.apply_sheet(tmp_path / "list.csv", decision="accepted", class_name="SUBSTANCE")
    assert decisions_of(demo) == {("SUBSTANCE", "zinc"): "accepted", ("SUBSTANCE", "tin"): "accepted"}


def test_marks_under_a_blank_heading_are_not_passed_over(demo, tmp_path, decisions_of):
    (tmp_path / "list.csv").write_text("class,term,\nSUBSTANCE,zinc,\nSUBSTANCE,tin,wrong\n")
    with pytest.raises(lexdb.InputError, match="no heading"):
        demo.apply_sheet(tmp_path / "list.csv", decision="accepted")
    assert not decisions_of(demo)


def test_reject_missing_neither_passes_over_marks_nor_accepts_old_rows(demo, exported, saved, decisions_of):
    with pytest.raises(lexdb.InputError, match="it has 'urteil'"):
        demo.apply_sheet(
            saved(marked(exported, "urteil", zinc="gut")), decision="accepted", reject_missing=True
        )
    demo.run().rewind(to=1)
    moved = [row | {"class": "DISEASE"} if row["term"] == "copper" else row for row in exported]
    demo.apply_sheet(saved(moved), decision="accepted", reject_missing=True)
    assert decisions_of(demo) == {("DISEASE", "copper"): "accepted"}


def test_the_command_takes_a_whole_export_only_with_all(cli, demo_path):
    cli("export", demo_path, "-o", "lexicon.csv")
    assert "--all" in cli("accept", demo_path, "--file", "lexicon.csv", ok=False).stderr
    assert "50 terms accepted" in cli("accept", demo_path, "--file", "lexicon.csv", "--all").stderr


def test_a_heading_is_known_by_the_class_and_not_by_the_files_name(demo, tmp_path, decisions_of):
    (tmp_path / "obesity.txt").write_text("Obesity\nsepsis\n")
    (tmp_path / "keep.txt").write_text("Substances\niron\n")
    demo.apply_sheet(tmp_path / "obesity.txt", decision="rejected", class_name="DISEASE")
    demo.apply_sheet(tmp_path / "keep.txt", decision="accepted", class_name="SUBSTANCE")
    assert {term for _, term in decisions_of(demo)} == {"obesity", "sepsis", "iron"}


def test_row_numbers_are_no_marks(demo, tmp_path, decisions_of):
    (tmp_path / "list.csv").write_text(",term,class\n0,zinc,SUBSTANCE\n1,tin,SUBSTANCE\n")
    demo.apply_sheet(tmp_path / "list.csv", decision="accepted")
    assert len(decisions_of(demo)) == 2


def test_reject_missing_never_advises_accepting_all(demo, exported, saved):
    with pytest.raises(lexdb.InputError, match="remove the columns") as refusal:
        demo.apply_sheet(saved(marked(exported, "note", zinc="hm")), decision="accepted", reject_missing=True)
    assert "--all" not in str(refusal.value)
