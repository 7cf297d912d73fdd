import datetime
import gzip
import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from lexdb.errors import InputError


def test_json_lines_keep_other_fields_as_metadata_but_never_spans(samples, read):
    document = read(samples / "records.jsonl")[0]
    assert (document.metadata, document.spans) == ({"year": 2015}, [(0, 5, "SUBSTANCE")])


def test_half_a_surrogate_pair_is_replaced_in_place(save, read):
    (document,) = read(
        save("a.jsonl", json.dumps({"text": "a\ud83db😀", "note": "\udc00", "x": float("nan")}))
    )
    assert (document.text, document.metadata) == ("a\ufffdb😀", {"note": "\ufffd"})


def test_columns_can_be_named(save, read):
    path = save("a.csv", "Report\n\nKey;First Part;Second;text\n7;tin;zinc;no\n")
    (document,) = read(path, text_columns=["second", "first part"], id_column="key")
    assert (document.name, document.text, document.metadata["text"]) == ("7", "zinc\n\ntin", "no")


def test_unknown_columns_are_listed(save, read):
    with pytest.raises(InputError, match=r"'key', 'prose'.*--text-column"):
        read(save("a.csv", "key;prose\n1;tin\n"))


def test_a_cell_that_reads_like_a_column_name_starts_no_table(save, read):
    with pytest.raises(InputError, match=r"'key', 'prose'.*--text-column"):
        read(save("a.csv", "key,prose\n1,tin\n2,Summary\n3,zinc\n"))


def test_a_row_without_an_id_is_named_by_file_and_line(save, read):
    documents = read(save("rows.csv", 'text\n"a\nb"\n\nSummary, in short\n'))
    assert [(document.name, document.text) for document in documents] == [
        ("rows.csv:2", "a\nb"),
        ("rows.csv:5", "Summary, in short"),
    ]


def test_tsv_may_be_quoted_or_not(save, read):
    documents = read(save("a.tsv", 'id\ttext\n1\t"Dry" film\n2\t"a\tb"\n'))
    assert [document.text for document in documents] == ['"Dry" film', "a\tb"]


def test_an_open_quotation_mark_in_unquoted_tsv_is_text(save, read):
    documents = read(save("a.tsv", 'id\ttext\n1\t"Dry film\n2\ttin\n3\t"Wet" film\n4\t"zinc\n5\tlead'))
    assert [document.text for document in documents] == ['"Dry film', "tin", '"Wet" film', '"zinc', "lead"]


@pytest.mark.parametrize("third", ['"lead"', "lead", '"le\nad"'])
def test_skipping_an_unclosed_quote_costs_no_other_row(third, save, read):
    documents = read(save("a.csv", f'id,text\n1,"tin\n2,zinc\n3,{third}\n4,iron\n'), skip_bad=True)
    assert [document.name for document in documents] == ["2", "3", "4"]


def test_quotes_count_after_a_space_if_the_header_has_one(save, read):
    assert read(save("a.csv", 'id, text\n1, "tin, zinc"\n'))[0].text == "tin, zinc"
    assert read(save("b.csv", "id,text\n1, tin\n"))[0].text == " tin"


def test_a_cell_may_be_long(save, read):
    assert len(read(save("a.csv", "id,text\n1," + "a" * 1_000_000))[0].text) == 1_000_000


def test_parquet(save, read, tmp_path):
    table = {
        "PMID": [5.0],
        "Title": [b"Tin"],
        "claims": [["One.", "Two."]],
        "day": [datetime.date(2020, 1, 2)],
    }
    path = tmp_path / "a.parquet"
    pq.write_table(pa.table(table), path)
    for source in (path, save("packed.gz", gzip.compress(path.read_bytes()))):
        (document,) = read(source)
        assert (document.name, document.text) == ("5", "Tin\n\nOne.\n\nTwo.")
        assert document.metadata["day"] == "2020-01-02"
    assert read(path, sections=["claims"])[0].text == "One.\n\nTwo."
    with pytest.raises(InputError, match="not a whole Parquet file"):
        read(save("cut.parquet", path.read_bytes()[:-20]))


def test_columns_marked_as_english_are_found_and_preferred(save, read):
    path = save("a.csv", "Title,Abstract,Abstract (English),claims_en,Token\nTin,Zinn,It melts.,A can.,x\n")
    assert read(path)[0].text == "Tin\n\nIt melts.\n\nA can."
