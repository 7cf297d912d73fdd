import shutil
from pathlib import Path

import pytest

from lexdb import UsageError
from lexdb.evaluate.evaluation import evaluate
from lexdb.write.report import report

GOLD = Path(__file__).parents[2] / "fixtures" / "demo" / "gold.jsonl"


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not on the PATH")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def open_report(browser, tmp_path):
    """Opens a run's report offline. The page must ask for no other file, and log no error."""
    page = browser.new_page(offline=True)
    path = tmp_path / "report.html"
    requests, errors = set(), []
    page.on("request", lambda request: requests.add(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    page.on("console", lambda message: errors.append(message))

    def show(run, **options):
        report(run, path, **options)
        page.goto(path.as_uri())
        return page

    yield show
    page.close()
    assert (requests, errors) == ({path.as_uri()}, [])


def shown_terms(page):
    return page.locator("#terms tbody button").all_text_contents()


def read_chart(page, title, key):
    figure = page.locator("figure", has_text=title)
    figure.locator("svg").press(key)
    return figure.locator(".readout span").all_text_contents()


def test_the_keyboard_searches_sorts_and_pages(demo, open_report):
    page = open_report(demo.run())
    rows = demo.run().lexicon().to_pylist()
    by_frequency = [row["term"] for row in sorted(rows, key=lambda row: -row["frequency"])]
    page.get_by_role("button", name="Frequency").press("Enter")
    assert shown_terms(page) == by_frequency[:20]
    page.get_by_role("button", name="Next").press("Enter")
    assert shown_terms(page) == by_frequency[20:40]
    assert page.get_by_role("status").text_content() == "21–40 of 100"
    page.keyboard.type("/IUM")
    assert shown_terms(page) == [term for term in by_frequency if "ium" in term][:20] != []
    page.get_by_label("Search terms").fill("")
    page.get_by_label("Class", exact=True).select_option(label="DISEASE")
    page.get_by_label("Origin").select_option("seed")
    assert set(shown_terms(page)) == set(demo.run().lexicon("DISEASE", size=0)["term"].to_pylist())


def test_only_earlier_terms_vouch(metals, open_report):
    page = open_report(metals)
    for term in ("zinc", "cobalt"):
        page.get_by_role("button", name=term).click()
    zinc, cobalt = (row.locator("dd").all_text_contents() for row in page.locator(".evidence").all())
    assert zinc == ["copper, nickel, zinc 3 of its 3 terms are in the class", "copper, nickel", "Zinc"]
    assert cobalt == ["cobalt, zinc 2 of its 2 terms are in the class", "zinc"]


def test_users_text_stays_text(metals, awkward_terms, open_report):
    name = '"><img src=x>$style'
    run = metals.store.bootstrap({name: ["copper", "nickel", *awkward_terms]}, method="basilisk-c", run=name)
    page = open_report(run)
    assert set(awkward_terms) < set(shown_terms(page))
    assert page.locator("h1").text_content() == page.locator("mark").first.get_attribute("title") == name
    assert page.locator("img, .text b").count() == 0
    texts = [text for (text,) in metals.store.rows("select text from documents order by document_id")]
    assert page.locator(".text").all_text_contents() == texts
    marks = page.locator(".text").nth(1).locator("mark")
    assert marks.all_text_contents() == ["copper", "silver nitrate", "Silver nitrates"]
    page.get_by_label("Search terms").fill("tocopherol")
    assert shown_terms(page) == ["α-tocophérol"]


def test_curves_agree_with_the_run_and_with_evaluate(demo, open_report):
    page = open_report(demo.run(), gold=GOLD)
    assert read_chart(page, "Growth", "End") == ["DISEASE 40", "SUBSTANCE 40"]
    assert page.get_by_text("measures no drift").is_visible()
    shown = [float(label.split()[1]) for label in read_chart(page, "F1 by size", "End")]
    assert shown == pytest.approx(evaluate(demo.run(), GOLD)["f1"].to_pylist()[:2], abs=0.001)

    demo.rows("update stored_iterations set coherence = if(iteration = 1, 4, 3)")
    assert read_chart(open_report(demo.run()), "Drift", "End") == ["DISEASE 0.25", "SUBSTANCE 0.25"]


def test_the_selection_of_documents_is_bounded_and_stated(corpus_of, open_report):
    database = corpus_of(*["The copper is pure. " * 300] * 6)
    page = open_report(database.bootstrap({"METAL": ["copper"]}, method="basilisk-c"), documents=3)
    assert page.get_by_text("3 of 6 documents, evenly spaced").is_visible()
    assert page.locator("summary").all_text_contents() == [
        f"d{number} 250 mentions in the first 4,999 of 6,000 characters" for number in (0, 2, 4)
    ]
    assert shown_terms(page) == ["copper"]


def test_text_has_enough_contrast_in_light_and_dark(demo, open_report):
    page = open_report(demo.run(), documents=0)

    def luminance(selector, style):
        colour = page.locator(selector).first.evaluate(f"node => getComputedStyle(node).{style}")
        linear = [((int(part) / 255 + 0.055) / 1.055) ** 2.4 for part in colour[4:-1].split(",")]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    for scheme, power in (("light", 1), ("dark", -1)):
        page.emulate_media(color_scheme=scheme)
        for text, ground in (("h1", "body"), (".classes .note", ".classes li")):
            assert (luminance(ground, "backgroundColor") / luminance(text, "color")) ** power > 4.5


def test_the_gold_file_is_never_overwritten(demo, tmp_path):
    gold = shutil.copy(GOLD, tmp_path)
    with pytest.raises(UsageError, match="is an input"):
        report(demo.run(), gold, gold=gold)


def test_the_command_writes_the_file(cli, demo_path, tmp_path):
    cli("report", demo_path, "--gold", GOLD, "-o", "out.html")
    assert "F1 by size" in (tmp_path / "out.html").read_text("utf-8")
