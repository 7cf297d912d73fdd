import csv
import io

import pyarrow as pa
from hypothesis import example, given
from hypothesis import strategies as st

from lexdb.read.formula_guard import unguard
from lexdb.write.tables import write_csv

cells = st.text("a,\t\"'\r\n=@ é\u2028", max_size=6)


@given(st.lists(st.tuples(cells, cells), min_size=1, max_size=4), st.sampled_from(",\t"))
@example([("a\rb", "c\r")], ",")
def test_any_cell_comes_back_and_none_is_a_formula(rows, delimiter):
    stream = io.BytesIO()
    write_csv(pa.table(list(zip(*rows, strict=True)), ["x", "y"]), stream, delimiter=delimiter)
    assert stream.getvalue().startswith(f"x{delimiter}y\n".encode())
    _, *read = csv.reader(io.StringIO(stream.getvalue().decode(), newline=""), delimiter=delimiter)
    assert [tuple(map(unguard, row)) for row in read] == rows
    assert not any(cell.startswith(("=", "@")) for row in read for cell in row)
