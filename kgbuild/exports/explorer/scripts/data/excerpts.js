// The text of quotes. Offsets count code points, which JavaScript's strings do not.
"use strict";

const SENTENCE_END = /[。；！？\n]/;
const LONGEST_LEAD_IN = 40;

class Excerpt {
  // `written` has the document's characters. `shown` has what stands for each on the page, which for markup is nothing.
  constructor(text, markup = []) {
    this.written = Array.from(text);
    this.shown = [...this.written];
    for (const [start, end, replacement] of markup) this.shown.fill("", start, end)[start] = replacement;
  }

  static of(graph, { excerpt: number }) {
    const held = graph.excerpts[number];
    return typeof held === "string" ? (graph.excerpts[number] = new Excerpt(held, graph.markup[number])) : held;
  }

  text(start, end) {
    return this.shown.slice(Math.max(0, start), end).join("");
  }

  // Where the sentence starts that has this offset, and where it ends.
  sentenceAt(offset) {
    const ends = (character) => SENTENCE_END.test(character);
    const after = this.written.slice(offset).findIndex(ends);
    return [
      this.written.slice(0, offset).findLastIndex(ends) + 1,
      after < 0 ? this.written.length : offset + after + 1,
    ];
  }
}

// How a row of the verdict file names a quote: by its document, and its text as it is written there.
function citation(graph, quote, span = quote.span) {
  const evidence = Excerpt.of(graph, quote)
    .written.slice(...span)
    .join("");
  return { doc: graph.places[quote.place][0], evidence: evidence.replace(/^…|…$/g, "") };
}

// The quote's span, widened to the sentences around it that have these words.
function spanWith(graph, quote, words) {
  const excerpt = Excerpt.of(graph, quote);
  const [, , section] = graph.places[quote.place];
  let [start, end] = quote.span;
  for (const word of words.filter((one) => !section.some((title) => title.includes(one)))) {
    const has = (from, to) => excerpt.text(from, to).includes(word);
    let [from, to] = [start, end];
    while (!has(from, to) && (from > 0 || to < excerpt.written.length) && start - from <= graph.margin) {
      [from, to] = [excerpt.sentenceAt(Math.max(0, from - 1))[0], excerpt.sentenceAt(to)[1]];
      if (!from && to === excerpt.written.length) break;
    }
    if (has(start, to) && !has(start, end)) end = to;
    else if (has(from, end) && !has(start, end)) start = from;
  }
  return [start, end];
}

// What a quote says just before its object, or else its last heading.
function leadIn(graph, quote) {
  const excerpt = Excerpt.of(graph, quote);
  const [end] = Array.isArray(quote.object) ? quote.object : quote.span;
  const start = Math.max(excerpt.sentenceAt(end)[0], quote.span[0]);
  const words = excerpt.text(start, end).replace(/\s+/g, " ").trim();
  // A sentence opens with whom it is for, so that is the end to keep.
  const kept = Array.from(words).slice(0, LONGEST_LEAD_IN).join("");
  return /\p{Script=Han}{3}/u.test(kept) ? `“${kept}…”` : (graph.places[quote.place][2].at(-1) ?? "");
}
