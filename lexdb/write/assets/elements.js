// What the charts and the lexicon share. Text enters the page as text nodes alone, never as markup.
"use strict";

const byId = (id) => document.getElementById(id);
const readData = (id) => JSON.parse(byId(id).textContent);
const numberFormat = new Intl.NumberFormat("en", { maximumFractionDigits: 3 });
const formatted = (number) => (number === null ? "" : numberFormat.format(number));
const { classes, charts } = readData("curve-data");

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

const element = (tag, attributes, ...children) => filled(document.createElement(tag), attributes, children);

const classLabel = (number, suffix = "") =>
  element("span", { class: `swatch ${classes[number].colour}` }, classes[number].name + suffix);
