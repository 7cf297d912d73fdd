// The lexicon table. Only one page of rows is ever in the document, so its size hardly matters.

const PAGE_ROWS = 20;
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const terms = readData("term-data").map(
  ([text, classNumber, rank, score, iteration, origin, frequency, vouchers], entry) =>
    ({ text, term: folded(text), classNumber, rank, score, iteration, origin, frequency, vouchers, entry }),
);
const sorted = terms.slice().sort((a, b) => !a.iteration - !b.iteration || a.rank - b.rank);
let matching = [];
let firstShown = 0;
let evidence; // the bulk of the data, read when a term is first opened

const voucherNames = (term) => term.vouchers.map((entry) => terms[entry].text).join(", ");

function evidenceRow(term) {
  evidence ??= readData("evidence-data");
  const [numbers, spellings] = evidence.terms[term.entry];
  const facts = numbers.map((number) => {
    const [kind, text, known, size] = evidence.patterns[number];
    const share = `${formatted(known)} of its ${formatted(size)} terms are in the class`;
    return [kind, `${text} `, element("span", { class: "note" }, share)];
  });
  if (facts.length) facts.push(["vouched for by", voucherNames(term)]);
  else if (term.frequency) facts.push(["evidence", "It shares no pattern with an earlier term of the class."]);
  else facts.push(["evidence", "The corpus does not have this term."]);
  if (spellings.length) facts.push(["also spelled", spellings.join(", ")]);
  const items = facts.flatMap(([name, ...value]) => [element("dt", {}, name), element("dd", {}, ...value)]);
  return element("tr", { class: "evidence" }, element("td", { colspan: 7 }, element("dl", {}, ...items)));
}

function termRow(term) {
  const opener = element("button", { type: "button", "aria-expanded": false }, term.text);
  const origin = term.origin === "learned" ? "" : element("span", { class: "note" }, ` ${term.origin}`);
  const numbers = [formatted(term.rank), term.score?.toFixed(3) ?? "", formatted(term.iteration), formatted(term.frequency)];
  const row = element(
    "tr",
    {},
    element("td", {}, opener, origin),
    element("td", {}, classLabel(term.classNumber)),
    ...numbers.map((number) => element("td", { class: "number" }, number)),
    element("td", {}, voucherNames(term)),
  );
  opener.addEventListener("click", () => {
    const wasOpen = opener.getAttribute("aria-expanded") === "true";
    opener.setAttribute("aria-expanded", !wasOpen);
    if (wasOpen) row.nextSibling.remove();
    else row.after(evidenceRow(term));
  });
  return row;
}

function showPage(first) {
  if (first < 0 || (first > 0 && first >= matching.length)) return;
  firstShown = first;
  const page = matching.slice(first, first + PAGE_ROWS);
  const last = first + page.length;
  byId("terms").tBodies[0].replaceChildren(...page.map(termRow));
  byId("count").textContent = page.length
    ? `${formatted(first + 1)}–${formatted(last)} of ${formatted(matching.length)}`
    : "No term matches";
  // A button that was really disabled would drop the keyboard's focus.
  byId("previous").setAttribute("aria-disabled", first === 0);
  byId("next").setAttribute("aria-disabled", last === matching.length);
}

function filter() {
  const query = folded(byId("search").value.trim());
  const [classNumber, origin] = [byId("class-filter").value, byId("origin-filter").value];
  const found = sorted.filter(
    (term) =>
      term.term.includes(query) &&
      (!classNumber || term.classNumber === Number(classNumber)) &&
      (!origin || term.origin === origin),
  );
  // The very term that was typed would otherwise be lost among its compounds.
  matching = found.filter((term) => term.term === query).concat(found.filter((term) => term.term !== query));
  showPage(0);
}

function sortBy(header) {
  const { field, first = "ascending" } = header.dataset;
  const order = { ascending: "descending", descending: "ascending" }[header.getAttribute("aria-sort")] ?? first;
  for (const other of header.parentNode.children) other.removeAttribute("aria-sort");
  header.setAttribute("aria-sort", order);
  const sign = order === "ascending" ? 1 : -1;
  sorted.sort((a, b) => {
    const [left, right] = [a[field], b[field]];
    return (left === null) - (right === null) || sign * ((left > right) - (left < right)) || a.entry - b.entry;
  });
  filter();
}

byId("class-filter").append(...classes.map(({ name }, number) => element("option", { value: number }, name)));
for (const id of ["search", "class-filter", "origin-filter"]) byId(id).addEventListener("input", filter);
for (const header of document.querySelectorAll("th[data-field]")) header.addEventListener("click", () => sortBy(header));
byId("previous").addEventListener("click", () => showPage(firstShown - PAGE_ROWS));
byId("next").addEventListener("click", () => showPage(firstShown + PAGE_ROWS));
document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === byId("search")) return;
  event.preventDefault();
  byId("search").focus();
});
filter();
