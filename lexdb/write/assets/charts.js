// Line charts with a line per class. The pointer or the arrow keys read off their values.

const MARGIN = { left: 46, right: 16, top: 12, bottom: 36 };
const tickFormat = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 3 });

const shape = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

// Round ticks that cover the values and 0, and the pixel of a value.
function axis(values, firstPixel, lastPixel, leastStep) {
  const low = values.reduce((a, b) => Math.min(a, b), 0);
  const high = values.reduce((a, b) => Math.max(a, b), 0) || (low ? 0 : 1);
  const power = 10 ** Math.floor(Math.log10((high - low) / 5));
  const step = Math.max(leastStep, power * [1, 2, 5, 10].find((times) => times * power * 5.001 >= high - low));
  const [first, last] = [Math.floor(low / step), Math.ceil(high / step)];
  return {
    ticks: Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step),
    pixel: (value) => firstPixel + ((value / step - first) / (last - first)) * (lastPixel - firstPixel),
  };
}

function addChart(chart) {
  const points = chart.lines.flat();
  const stops = [...new Set(points.map(([x]) => x))].sort((a, b) => a - b);
  const svg = shape("svg", { tabindex: 0, role: "img", "aria-label": `${chart.title}. Arrow keys read the values.` });
  const readout = element("div", { class: "readout", "aria-live": "polite" });
  const cursor = shape("line", { class: "cursor", y1: MARGIN.top });
  let across;
  let current = null;

  function draw() {
    const { width, height } = svg.getBoundingClientRect();
    const [right, bottom] = [width - MARGIN.right, height - MARGIN.bottom];
    across = axis(stops, MARGIN.left, right, 1);
    const up = axis(points.map(([, y]) => y), bottom, MARGIN.top, chart.isCount ? 1 : 0.001);
    const label = (x, y, anchor, text) => shape("text", { x, y, "text-anchor": anchor }, text);
    svg.replaceChildren(
      ...up.ticks.flatMap((tick) => [
        shape("line", { x1: MARGIN.left, x2: right, y1: up.pixel(tick), y2: up.pixel(tick) }),
        label(MARGIN.left - 6, up.pixel(tick) + 4, "end", tickFormat.format(tick)),
      ]),
      ...across.ticks.map((tick) => label(across.pixel(tick), bottom + 16, "middle", tickFormat.format(tick))),
      label((MARGIN.left + right) / 2, height - 4, "middle", chart.across),
      filled(cursor, { y2: bottom }, []),
      ...chart.lines.map((line, number) => {
        const pixels = line.map(([x, y]) => [across.pixel(x), up.pixel(y)]);
        // Dashes tell the lines apart without colour, and let one show through another.
        const dashes = ["none", "7 4", "2 3"][number % 3];
        const dots = pixels.slice(-1).map(([cx, cy]) => shape("circle", { cx, cy, r: 3 }));
        const polyline = shape("polyline", { points: pixels.join(" "), "stroke-dasharray": dashes });
        return shape("g", { class: classes[number].colour }, polyline, ...dots);
      }),
    );
    read(current);
  }

  // With no stop chosen, the readout is the legend.
  function read(stop) {
    current = stop;
    const x = stops[stop ?? 0];
    filled(cursor, { x1: across.pixel(x), x2: across.pixel(x), visibility: stop === null ? "hidden" : "visible" }, []);
    const labels = chart.lines.flatMap((line, number) => {
      const point = stop === null ? line[0] : line.find(([other]) => other === x);
      return point ? [classLabel(number, stop === null ? "" : ` ${formatted(point[1])}`)] : [];
    });
    readout.replaceChildren(...labels, stop === null ? "" : `at ${formatted(x)}`);
  }

  svg.addEventListener("pointermove", (event) => {
    const distance = (x) => Math.abs(across.pixel(x) - (event.clientX - svg.getBoundingClientRect().left));
    read(stops.reduce((best, x, stop) => (distance(x) < distance(stops[best]) ? stop : best), 0));
  });
  svg.addEventListener("keydown", (event) => {
    const last = stops.length - 1;
    const stop = { ArrowLeft: (current ?? 1) - 1, ArrowRight: (current ?? -1) + 1, Home: 0, End: last }[event.key];
    if (stop === undefined) return;
    event.preventDefault();
    read(Math.max(0, Math.min(last, stop)));
  });
  for (const leaving of ["pointerleave", "blur"]) svg.addEventListener(leaving, () => read(null));

  const caption = element("figcaption", {}, element("b", {}, chart.title), element("span", { class: "note" }, chart.note));
  byId("charts").append(element("figure", {}, caption, svg, readout));
  draw();
  new ResizeObserver(draw).observe(svg);
}

charts.forEach(addChart);
