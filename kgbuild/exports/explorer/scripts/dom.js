// Making elements. Documents' text reaches the page only through `element`, as text nodes.
"use strict";

const byId = (id) => document.getElementById(id);
const counted = (number) => number.toLocaleString("en");
const narrowScreen = matchMedia("(max-width: 900px)"); // As in page.css.

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

const small = (text) => element("small", {}, text);
const hint = (text) => element("p", {}, small(text));
const flag = (className, text) => element("span", { className: `flag ${className}` }, text);
const button = (className, onclick, ...children) =>
  element("button", { type: "button", className, onclick }, ...children);
const dot = (colour) => element("i", { className: "dot", style: `background: ${colour}` });

// A click handler that ignores the second half of a double click, which would land on whatever came in its place.
const once = (action) => (event) => void (event.detail < 2 && action());

// A type or predicate, with its English if it has some.
function bilingual(graph, name) {
  const english = graph.english.get(name);
  return english ? [name, " ", small(english)] : [name];
}

// Fills one of the notices above the page, or with no text hides it.
function announce(id, text) {
  Object.assign(byId(id), { textContent: text, hidden: !text });
}

function download(name, blob) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
