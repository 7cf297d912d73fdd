import inspect
import subprocess
import sys

import pytest

import lexdb

LOOK = """
import sys, lexdb
with lexdb.connect(sys.argv[1], read_only=True) as database:
    database.info()
print(*sys.modules)
"""


def test_a_look_at_a_database_loads_no_feature(demo_path):
    loaded = subprocess.check_output([sys.executable, "-c", LOOK, demo_path], text=True).split()
    assert "lexdb.store" in loaded
    assert not {"pyarrow.compute", "lexdb.annotate", "lexdb.bootstrap", "lexdb.read"} & set(loaded)


@pytest.mark.parametrize("owner", [lexdb.Database, lexdb.Run])
def test_every_method_loads_with_its_name_and_help(owner):
    for name in [name for name in vars(owner) if not name.startswith("_")]:
        method = getattr(owner, name)
        assert inspect.isfunction(method) and method.__doc__ and method.__module__ != "lexdb.api"


def test_features_share_a_connection(demo):
    run = demo.run()
    before = run.search("DISEASE").mentions
    assert run.rerank().sizes() == run.sizes()
    assert run.search("DISEASE").mentions == before
