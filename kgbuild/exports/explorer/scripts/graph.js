// The data, with its numbers turned into references, and finding things in it by name.
"use strict";

// No strong red or amber: those are for warnings.
const PALETTE = [
  "#2e86de",
  "#e27fb0",
  "#1b998b",
  "#e0b040",
  "#8e5ea2",
  "#f08a5d",
  "#6a994e",
  "#4cc3d9",
  "#8d6e63",
  "#7f8c9d",
  "#b5b832",
  "#25306b",
  "#a8557a",
];

// Each is also the class that styles its edges.
const COLOURED_ROLES = ["forbids", "cautions"];

// For searching only, where a match too many does no harm.
const folded = (text) =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s()\p{Pd}]/gu, "");
const tripleOf = (edge) => [edge.subject.name, edge.predicate, edge.object.name];
const otherEnd = (edge, node) => (edge.subject === node ? edge.object : edge.subject);

// The largest group first.
function groupedBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return new Map([...groups].sort((one, other) => other[1].length - one[1].length));
}

class Graph {
  constructor(data) {
    Object.assign(this, data);
    this.english = new Map(Object.entries(data.english));
    this.nodes.forEach((node, number) => {
      const { aliases = [], keys = [], codes = [], products = [] } = node;
      const spellings = [node.name, ...aliases, ...keys].map(folded);
      Object.assign(node, { id: `n${number}`, edges: [], aliases, codes, spellings, ingredients: [] });
      node.products = products.map((product) => this.nodes[product]);
    });
    for (const node of this.nodes) node.products.forEach((product) => product.ingredients.push(node));
    const meanings = new Map(Object.entries(data.meanings));
    for (const edge of data.edges) Object.assign(edge, meanings.get(edge.predicate));
    data.edges.forEach((edge, number) =>
      Object.assign(edge, {
        id: `e${number}`,
        subject: this.nodes[edge.subject],
        object: this.nodes[edge.object],
        score: Number(edge.score.toFixed(2)), // Filters must go by what is shown.
        isDenied: edge.assertion === "negated",
        warning: edge.assertion !== "negated" && COLOURED_ROLES.includes(edge.role) ? edge.role : undefined,
        against: (edge.against ?? []).map((other) => data.edges[other]),
      }),
    );
    const facts = [...data.edges].sort((one, other) => other.support - one.support || other.score - one.score);
    for (const edge of facts) [edge.subject, edge.object].forEach((node) => node.edges.push(edge));
    this.edges = facts.filter((edge) => !edge.isDenied);
    this.denied = facts.filter((edge) => edge.isDenied);
    this.disputed = this.edges.filter((edge) => edge.assertion === "disputed" || edge.against.length);
    this.types = [
      ...groupedBy(
        this.nodes.flatMap((node) => node.types),
        (type) => type,
      ).keys(),
    ];
    this.predicates = [...groupedBy(facts, (edge) => edge.predicate).keys()];
    this.lowestScore = Math.floor(this.minScore * 100 + 1e-6) / 100;
    this.byName = new Map(this.nodes.map((node) => [node.name, node]));
  }

  colour(type) {
    const index = this.types.indexOf(type);
    return PALETTE[index] ?? `hsl(${(index * 137) % 360}, 50%, 55%)`;
  }

  // Also by an alias, if only one node has it: a link may be older than a merge.
  node(name) {
    if (this.byName.has(name)) return this.byName.get(name);
    const found = this.nodes.filter((node) => node.aliases.includes(name));
    return found.length === 1 ? found[0] : undefined;
  }

  edge([subjectName, predicate, objectName]) {
    const subject = this.node(subjectName);
    const object = this.node(objectName);
    return subject?.edges.find(
      (edge) => edge.subject === subject && edge.predicate === predicate && edge.object === object,
    );
  }

  // Whole names first, then their products, then parts of names and the starts of codes, and their products.
  search(text) {
    const wanted = folded(text);
    if (!wanted) return [];
    const found = this.nodes.filter(
      (node) =>
        node.spellings.some((spelling) => spelling.includes(wanted)) ||
        node.codes.some(({ code }) => folded(code).startsWith(wanted)),
    );
    found.sort((one, other) => other.edges.length - one.edges.length);
    const exact = found.filter((node) => node.spellings.includes(wanted));
    const products = (nodes) => nodes.flatMap((node) => node.products);
    return [...new Set([...exact, ...products(exact), ...found, ...products(found)])];
  }
}
