// Finding entities by what is typed.
"use strict";

const MOST_NEAR_NAMES = 6;
const LEAST_LIKENESS = 0.5;

class Search {
  constructor(graph) {
    this.traditional = new Map(Object.entries(graph.traditional));
    this.entries = graph.nodes
      .filter((node) => factsOf(node).length)
      .sort((one, other) => other.edges.length - one.edges.length)
      .map((node) => ({
        node,
        spellings: [node.name, ...node.aliases, ...node.keys].map((name) => this.folded(name)),
        codes: node.codes.map(({ code }) => bareCode(this.folded(code))),
      }));
  }

  // For searching only, where a match too many does no harm.
  folded(text) {
    const plain = text
      .normalize("NFKC")
      .toLowerCase()
      .replace(/[\s()\p{Pd}]/gu, "");
    return plain.replace(/\p{Script=Han}/gu, (character) => this.traditional.get(character) ?? character);
  }

  // `found` has whole names first, then their products, then the starts of codes and parts of names, and their
  // products. `meant` is the entity that Enter opens, if any.
  find(text) {
    const wanted = this.folded(text);
    const code = bareCode(wanted);
    const where = (test) => (wanted ? this.entries.filter(test).map(({ node }) => node) : []);
    const whole = where(({ spellings }) => spellings.includes(wanted));
    const coded = code ? where(({ codes }) => codes.some((one) => one.startsWith(code))) : [];
    const partial = where(({ spellings }) => spellings.some((one) => one.includes(wanted)));
    const withProducts = (nodes) => [...nodes, ...nodes.flatMap((node) => linked(node, "PRODUCT"))];
    const found = [...new Set([...withProducts(whole), ...withProducts([...coded, ...partial])])];
    // Letters inside a longer name, as MS in NMOSD, are seldom about the same thing.
    const isMeant = whole.length || /\p{Script=Han}/u.test(wanted) || (coded.length && /\d/.test(code));
    return { found, meant: isMeant ? found[0] : undefined };
  }

  // Names that share most of their characters with the text, the likest first.
  near(text) {
    const wanted = piecesOf(this.folded(text));
    const likeness = (spelling) => {
      const pieces = piecesOf(spelling);
      return (2 * [...wanted].filter((piece) => pieces.has(piece)).length) / (wanted.size + pieces.size);
    };
    return this.entries
      .map(({ node, spellings }) => ({ node, likeness: Math.max(...spellings.map(likeness)) }))
      .filter((one) => one.likeness >= LEAST_LIKENESS)
      .sort((one, other) => other.likeness - one.likeness)
      .slice(0, MOST_NEAR_NAMES)
      .map(({ node }) => node);
  }
}

const bareCode = (code) => code.replaceAll(".", "");

// Each hanzi, and each pair of other characters: a single letter says too little.
const piecesOf = (text) =>
  new Set(Array.from(text.matchAll(/(?=(\p{Script=Han}|\P{Script=Han}{2}))/gu), (match) => match[1]));
