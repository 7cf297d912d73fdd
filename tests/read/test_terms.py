import gzip

import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexdb.errors import InputError
from lexdb.read.formula_guard import guard, unguard
from lexdb.read.terms import read_term_lists, read_term_rows

TERMS = ["café oil", "1,2-diol"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("A.txt", "\ufeff café  oil \r\n\r\n# a comment\r\n1,2-diol\r\ncafé oil"),
        ("A.txt", "My first seeds\nTerm\ncafé oil\n1,2-diol\n"),
        ("A.txt.gz", gzip.compress("café oil\r1,2-diol".encode(), mtime=0)),
        ("A.csv", 'café oil,,\n"1,2-diol",,\n,,\n'),
        ("A.csv", "term\ncafé oil\n1,2-diol\n"),
        ("A.csv", "```csv\nterm\ncafé oil\n1,2-diol\n```\n"),
        ("x.csv", 'Seeds,\n,\n CLASS , Term \nA,café oil\na,"1,2-diol"\n'),
        ("x.csv", "term,class\ncafé oil,A\n1,2-diol,A\n"),
        ("x.csv", "sep=;\nclass;term\nA;café oil\n;1,2-diol\n"),
        ("x.csv", "class,term,note\nA,café oil,sweet\nA,1,2-diol\n"),
        ("x.csv", "term,classes,note\ncafé oil,A\n1,2-diol,A\n"),
        ("x.csv", 'class,term\nA, "café oil"\nA, "1,2-diol"\n'),
        ("x.txt", "label\tseed\nA\tcafé oil\nA\t1,2-diol\n"),
        ("x.csv", 'class,term,decision\nA,café oil,\nA,tin,Reject\nA,"1,2-diol",accept\n'),
    ],
)
def test_lists_as_people_save_them(name, content, save):
    assert read_term_lists([save(name, content)]) == {"A": TERMS}


def test_a_term_that_could_be_a_header_is_kept(save):
    assert read_term_lists([save("A.txt", "seed\nword\nterm\n")]) == {"A": ["seed", "word", "term"]}


def test_only_locants_are_joined_across_cells(save):
    rows = [
        "IL-2,2020-01-01",
        "vitamin D,B-CHEM",
        "1,2",
        "N,N'-dimethylurea",
        "butane-1,4-diol",
        "1,1,1-ethane",
    ]
    path = save("A.csv", "\n".join(["term,note,more", *rows]))
    assert read_term_lists([path]) == {"A": ["IL-2", "vitamin D", "1", *rows[3:]]}


def test_classes_come_from_names_stems_and_columns(save, tmp_path):
    both = save("seeds/both.csv", "class,term\nA,tin\nB,gout\n")
    plain = save("seeds/C=D.txt", "gun\n")
    save("seeds/README.md", "About these seeds")
    assert read_term_lists([tmp_path / "seeds"]) == {"A": ["tin"], "B": ["gout"], "C=D": ["gun"]}
    assert read_term_lists([f"B={both}", f"B={plain}", str(plain)]) == {"B": ["gout", "gun"], "C=D": ["gun"]}
    with pytest.raises(InputError, match="A, B, but not Z"):
        read_term_lists([f"Z={both}"])


def test_rows_keep_other_columns_and_lose_the_guard(save):
    path = save("a.csv", "Class,Term,Origin\nA,'-ol,seed\nA,'tis\n")
    assert read_term_rows(path) == [
        {"class": "A", "term": "-ol", "origin": "seed"},
        {"class": "A", "term": "'tis", "origin": ""},
    ]


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1252"])
def test_other_encodings_need_the_option(encoding, save):
    path = save("A.txt", "\n".join(TERMS).encode(encoding))
    with pytest.raises(InputError, match="--encoding"):
        read_term_lists([path])
    assert read_term_lists([path], encoding=encoding) == {"A": TERMS}


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("a.csv", "A,tin\nB,gout\n", "no header"),
        ("a.csv", "A,tin\nB,seed\nB,leaf\n", "no header"),
        ("a.csv", "class,thing\nA,tin\n", "no term column"),
        ("a.csv", "class,term\nA,tin,zinc\n", "line 2: .*quotes"),
        ("a.csv", "class,term\nA,tin\nB,gout\n,zinc\n", "line 4: 'zinc' has no class"),
        ("a.csv", 'term\n"tin\noxide"\n', "line 2: a quoted cell"),
        ("a.txt", "\n", "no terms"),
        ("a.xlsx", "PK", "Excel"),
    ],
)
def test_an_unclear_list_is_refused(name, content, reason, save):
    with pytest.raises(InputError, match=reason):
        read_term_lists([save(name, content)])


@settings(derandomize=True, database=None, deadline=None)
@given(st.lists(st.text("'=+-@ \t\r\na") | st.text()))
def test_the_guard_disarms_every_cell_and_can_be_undone(cells):
    guarded = guard(pa.array(cells, pa.string())).to_pylist()
    assert not any(cell.lstrip(" ").startswith(tuple("=+-@\t\r")) for cell in guarded)
    assert list(map(unguard, guarded)) == cells


def test_the_guard_leaves_numbers_and_nulls():
    assert guard(pa.array([-1])).to_pylist() == [-1]
    assert guard(pa.array(["=1", None, "tin"]).dictionary_encode()).to_pylist() == ["'=1", None, "tin"]


@pytest.mark.parametrize(
    "heading",
    [
        *("Substance", "SUBSTANCE:", "Substances", '"Substance",,', "[SUBSTANCE]", "Seeds"),
        *("Term", "Seed list", "Seeds for SUBSTANCE", "Substance\nTerm", "# mine\n\nSubstance"),
        *("Things to find:", "Metals\n======", "# Metals\n======"),
    ],
)
@pytest.mark.parametrize("suffix", ["txt", "csv"])
def test_a_heading_is_no_term(heading, suffix, save):
    content = f"{heading}\nzinc\nSubstance\ntin\n"
    expected = {"SUBSTANCE": ["zinc", "Substance", "tin"]}
    assert read_term_lists([save(f"SUBSTANCE.{suffix}", content)]) == expected
    assert read_term_lists([f"SUBSTANCE={save(f'x.{suffix}', content)}"]) == expected


@pytest.mark.parametrize(
    ("content", "terms"),
    [
        ("substance\nzinc", ["substance", "zinc"]),
        ("Substance P\nzinc", ["Substance P", "zinc"]),
        ("Seed oil\nzinc", ["Seed oil", "zinc"]),
        ("Substance", ["Substance"]),
        ("term\nSubstance\nzinc", ["Substance", "zinc"]),
    ],
)
def test_a_first_term_like_the_classs_name_is_kept(content, terms, save):
    assert read_term_lists([save("SUBSTANCE.txt", content)]) == {"SUBSTANCE": terms}


@pytest.mark.parametrize(
    "content",
    [
        "Asthma\nCOPD\nEczema",
        "HIV\nAIDS",
        "WEAPON\nBOMB",
        "diabetes\ngout",
        "heart-failure\nedema",
        "seeds\nroots",
    ],
)
def test_a_first_line_written_like_the_rest_is_a_term(content, save):
    terms = content.split()
    assert read_term_lists([save(f"{terms[0]}.txt", content)]) == {terms[0]: terms}
