"""Makes docs/report.png from the demo corpus: python -m tests.write.report_picture"""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

import lexdb
from lexdb.write.report import report

ROOT = Path(__file__).parents[2]
DEMO = ROOT / "fixtures" / "demo"


def main():
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        path = Path(folder, "report.html")
        with lexdb.connect(Path(folder, "demo.duckdb"), create=True) as database:
            database.ingest(DEMO / "corpus.jsonl")
            report(database.bootstrap(DEMO / "seeds"), path, gold=DEMO / "gold.jsonl", documents=1)
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-lcd-text"]
        )
        page = browser.new_page(viewport={"width": 1120, "height": 800})
        page.goto(path.as_uri())
        # A search leaves few rows, so that the document fits in the picture too.
        page.get_by_label("Search terms").fill("ium")
        page.locator("#terms tbody button").first.click()
        page.mouse.move(0, 0)
        page.screenshot(path=ROOT / "docs" / "report.png", full_page=True)


if __name__ == "__main__":
    main()
