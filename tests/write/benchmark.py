"""Times the exports and the report on a huge lexicon: python -m tests.write.benchmark DB

On a copy of DB, the commonest terms of the corpus are poured into the last run's first class.
"""

import shutil
import sys
import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

import lexdb
from lexdb.write.exports import export
from lexdb.write.formats import FORMATS
from lexdb.write.report import report

FILL = """
insert into stored_lexicon
select $1, $2, key, term, 1 + term_id // 1000, 1 + term_id, 1 / (1 + term_id)
from vocabulary where term_id < $3
"""


def fill(run, size):
    run.store.rows("delete from stored_lexicon where run = ?", run.name)
    run.store.rows(FILL, run.name, run.classes[0], size)
    run.store.rows("update run_classes set kept = ? where run = ?", size, run.name)
    print(f"{len(run.lexicon()):,} terms")


def timed(name, action, path=None):
    start = time.perf_counter()
    action()
    size = f"{path.stat().st_size / 1e6:6.1f} MB" if path else ""
    print(f"  {name:14} {time.perf_counter() - start:6.2f} s {size}")


def main(source):
    with TemporaryDirectory() as folder, lexdb.connect(shutil.copy(source, folder)) as database:
        run, path = database.run(), Path(folder, "out.html")
        fill(run, 400_000)
        for name in FORMATS:
            timed(name, partial(export, run, path, format=name), path)
        fill(run, 100_000)
        timed("report", partial(report, run, path), path)
        with sync_playwright() as playwright:
            page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            timed("open the file", partial(page.goto, path.as_uri()))
            for name, selector in (("sort", "th button"), ("first evidence", "td button")):
                timed(name, partial(page.dispatch_event, selector, "click"))
            timed("search", partial(page.fill, "#search", "acid"))


if __name__ == "__main__":
    main(sys.argv[1])
