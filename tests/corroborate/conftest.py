import json
import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import product

import pytest

import lexdb


class Service(ThreadingHTTPServer):
    """The count query of the infini-gram API as its documentation has it, with words for tokens."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/"
        self.texts, self.queries = [], []
        self.fault = lambda query: None  # or a status and a body

    def answer(self, payload):
        if payload["index"] != "v4_dolma-v1_7_llama" or payload["query_type"] != "count":
            return {"error": "Invalid index or query type"}
        window = payload.get("max_diff_tokens", 100)
        if not (1 <= window <= 1000 and 1 <= payload.get("max_clause_freq", 50_000) <= 500_000):
            return {"error": "Out of range"}
        clauses = [
            [term.split() for term in clause.split(" OR ")] for clause in payload["query"].split(" AND ")
        ]
        count = 0
        for words in map(str.split, self.texts):
            places = [
                [at for term in clause for at in range(len(words)) if words[at : at + len(term)] == term]
                for clause in clauses
            ]
            count += sum(max(choice) - min(choice) <= window for choice in product(*places))
        return {"count": count, "approx": False, "latency": 0.1}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        payload = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.queries.append(payload["query"])
        status, body = self.server.fault(payload["query"]) or (200, json.dumps(self.server.answer(payload)))
        if status is not None:
            self.send_response(status)
            self.end_headers()
            self.wfile.write(body.encode())

    def log_message(self, *arguments):
        pass


@pytest.fixture
def service(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with Service() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="session")
def metals_template(tmp_path_factory):
    source = tmp_path_factory.mktemp("metals") / "shop.txt"
    source.write_text("We sell copper, iron, bread, tin and zinc.")
    with lexdb.connect(source.with_suffix(".duckdb"), create=True) as database:
        database.ingest(source)
        database.bootstrap({"METAL": ["copper", "iron"]}, method="basilisk-c", run="metals")
        return database.path


@pytest.fixture
def metals(metals_template, tmp_path):
    """A run with the seeds copper and iron, which has learned bread, tin and zinc, in that order."""
    with lexdb.connect(shutil.copy(metals_template, tmp_path / "metals.duckdb")) as database:
        yield database.run()
