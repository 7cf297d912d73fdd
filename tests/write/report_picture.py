"""Makes docs/report.png from the demo corpus: python -m tests.write.report_picture"""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

import lexdb
from lexdb.write.report import report

ROOT = Path(__file__).parents[2]
DEMO = ROOT / "fixtures" / "demo"
WIDTH = 1060
LINE_HEIGHT = 26.25


def main():
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        path = Path(folder, "report.html")
        with lexdb.connect(Path(folder, "demo.duckdb"), create=True) as database:
            database.ingest(DEMO / "corpus.jsonl")
            report(database.bootstrap(DEMO / "seeds", size=150), path, gold=DEMO / "gold.jsonl")
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-lcd-text"]
        )
        page = browser.new_page(viewport={"width": WIDTH, "height": 800})
        page.goto(path.as_uri())
        # A search leaves few rows, so that the document fits in the picture too.
        page.get_by_label("Search terms").fill("osis")
        page.get_by_label("Origin").select_option("learned")
        page.locator("#terms tbody button").first.click()
        page.mouse.move(0, 0)
        page.evaluate("scrollTo(0, 0)")
        # The picture ends between two lines of the document.
        top = page.locator(".text").first.bounding_box()["y"]
        clip = {"x": 0, "y": 0, "width": WIDTH, "height": top + 2 + 3 * LINE_HEIGHT}
        picture = page.screenshot(full_page=True, clip=clip)
    assert len(picture) < 200_000, f"{len(picture):,} bytes is too heavy for a README: show fewer rows"
    (ROOT / "docs" / "report.png").write_bytes(picture)


if __name__ == "__main__":
    main()
