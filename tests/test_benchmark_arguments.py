import pytest

from tests.benchmarks.arguments import PartsParser


def test_parts_are_checked_and_default_to_all(tmp_path):
    parser, words = PartsParser("", ["one", "two"]), ["data", "--work", str(tmp_path / "work")]
    assert parser.parse(words).parts == ["one", "two"] and (tmp_path / "work").is_dir()
    assert parser.parse([*words, "two"]).parts == ["two"]
    with pytest.raises(SystemExit):
        parser.parse([*words, "three"])
