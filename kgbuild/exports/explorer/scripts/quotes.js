// A piece of evidence: the quote with its two names marked, the text around it, and where it stands.
"use strict";

const SHORT_CONTEXT = 40;
const QUOTE_FLAGS = { possible: "可能 possible", negated: "否定 negated" };
const ROLES = ["subject", "object"];

// Offsets count code points, which JavaScript's strings do not.
function charactersOf(graph, excerpt) {
  if (typeof graph.excerpts[excerpt] === "string") graph.excerpts[excerpt] = Array.from(graph.excerpts[excerpt]);
  return graph.excerpts[excerpt];
}

function markedText(quote, characters) {
  const inside = ROLES.filter((role) => Array.isArray(quote[role]));
  const cuts = [...new Set([...quote.span, ...inside.flatMap((role) => quote[role])])].sort(
    (one, other) => one - other,
  );
  return cuts.slice(1).map((end, index) => {
    const start = cuts[index];
    const text = characters.slice(start, end).join("");
    const roles = inside.filter((role) => quote[role][0] <= start && start < quote[role][1]);
    return roles.length ? element("mark", { className: roles.join(" ") }, text) : text;
  });
}

function quoteBlock(graph, quote) {
  const characters = charactersOf(graph, quote.excerpt);
  const [start, end] = quote.span;
  const [doc, page, section] = graph.places[quote.place];
  const [before, after] = ["before", "after"].map((side) => element("span", { className: `context ${side}` }));
  const showContext = (width) => {
    const text = (from, to) =>
      characters
        .slice(Math.max(0, from), to)
        .join("")
        .replace(/\s*\n\s*/g, "\n");
    before.textContent = ((start > width ? "…" : "") + text(start - width, start)).trimStart();
    after.textContent = (text(end, end + width) + (end + width < characters.length ? "…" : "")).trimEnd();
  };
  const widen = (event) => {
    const isWide = event.target.ariaExpanded !== "true";
    event.target.ariaExpanded = isWide;
    event.target.parentElement.parentElement.classList.toggle("wide", isWide);
    showContext(isWide ? graph.margin : SHORT_CONTEXT);
  };
  showContext(Math.min(SHORT_CONTEXT, graph.margin));
  const hasMore = graph.margin > SHORT_CONTEXT && (start > SHORT_CONTEXT || end + SHORT_CONTEXT < characters.length);
  const headings = ROLES.filter((role) => typeof quote[role] === "string").flatMap((role) => [
    "【",
    element("mark", { className: role }, quote[role]),
    "】",
  ]);
  return element(
    "blockquote",
    { className: quote.assertion ?? "affirmed" },
    element(
      "p",
      {},
      quote.assertion && element("span", { className: `flag ${quote.assertion}` }, QUOTE_FLAGS[quote.assertion]),
      ...headings,
      before,
      element("span", { className: "quoted" }, ...markedText(quote, characters)),
      after,
    ),
    element(
      "p",
      {},
      element(
        "span",
        { className: "place" },
        [doc, page && `第 ${page} 页 p. ${page}`, ...section].filter(Boolean).join(" › "),
      ),
      hasMore && " ",
      hasMore &&
        element("button", { className: "link", ariaExpanded: "false", onclick: widen }, "更多上下文 More context"),
    ),
  );
}
