// A piece of evidence: the quote with its names and qualifiers marked, the text around it, and where it stands.
"use strict";

const SHORT_CONTEXT = 40;
const ROOMY_CONTEXT = 90;
const ASSERTION_FLAGS = { possible: "可能 possible", disputed: "有争议 disputed", negated: "否定 negated" };

// Each is {className, title, at}. `at` is a span, or the words themselves if they stand outside the quote.
function marksOf(graph, quote) {
  return [
    ...["subject", "object"].map((className) => ({ className, title: className, at: quote[className] })),
    ...quote.qualifiers.map(({ kind, at }) => ({
      className: limits(graph, kind) ? "qualifier condition" : "qualifier",
      title: `${kindName(graph, kind)} ${kind}`,
      at,
    })),
  ].filter(({ at }) => at);
}

function markedText(excerpt, span, marks) {
  const cuts = [...new Set([...span, ...marks.flatMap(({ at }) => at)])].sort((one, other) => one - other);
  return cuts.slice(1).map((end, index) => {
    const start = cuts[index];
    const text = excerpt.text(start, end);
    const here = marks.filter(({ at }) => at[0] <= start && start < at[1]);
    const joined = (name) => here.map((mark) => mark[name]).join(" ");
    return here.length ? element("mark", { className: joined("className"), title: joined("title") }, text) : text;
  });
}

function quoteBlock(graph, quote, actions = [], context = SHORT_CONTEXT) {
  const excerpt = Excerpt.of(graph, quote);
  const { length } = excerpt.written;
  const [start, end] = quote.span;
  const [doc, page, section] = graph.places[quote.place];
  const headings = section.filter((title) => !doc.includes(`${title}.`)); // The title often repeats the file's name.
  const [before, after] = ["before", "after"].map((side) => element("span", { className: `context ${side}` }));
  const showContext = (width) => {
    const text = (from, to) => excerpt.text(from, to).replace(/\s*\n\s*/g, "\n");
    before.textContent = ((start > width ? "…" : "") + text(start - width, start)).trimStart();
    after.textContent = (text(end, end + width) + (end + width < length ? "…" : "")).trimEnd();
  };
  const widen = () => {
    const isWide = block.classList.toggle("wide");
    more.ariaExpanded = isWide;
    showContext(isWide ? graph.margin : context);
  };
  showContext(Math.min(context, graph.margin));
  const hasMore = graph.margin > context && (start > context || end + context < length);
  const more = hasMore && Object.assign(button("link", widen, "更多上下文 More context"), { ariaExpanded: "false" });
  const marks = marksOf(graph, quote);
  const outside = marks.filter(({ at }) => typeof at === "string");
  const inside = marks.filter((mark) => !outside.includes(mark));
  const block = element(
    "blockquote",
    { className: quote.assertion ?? "affirmed" },
    element(
      "p",
      {},
      quote.assertion && flag(quote.assertion, ASSERTION_FLAGS[quote.assertion]),
      ...outside.flatMap(({ className, title, at }) => ["【", element("mark", { className, title }, at), "】"]),
      before,
      element("span", { className: "quoted" }, ...markedText(excerpt, quote.span, inside)),
      after,
    ),
    element(
      "p",
      { className: "place" },
      [doc, page && `第 ${page} 页 p. ${page}`, ...headings].filter(Boolean).join(" › "),
    ),
    element("div", { className: "links" }, more, ...actions),
  );
  return block;
}
