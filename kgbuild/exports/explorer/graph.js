// The data, and the questions that the page asks of it.
"use strict";

const PALETTE = ["#d1495b", "#2e86de", "#edae49", "#1b998b", "#8e5ea2", "#f07f3c",
                 "#6a994e", "#e27fb0", "#4cc3d9", "#8d6e63", "#7f8c9d", "#b5b832", "#25306b"];

const folded = (text) => text.normalize("NFKC").toLowerCase().replace(/\s/g, "");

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
    Object.assign(this, data, { english: new Map(Object.entries(data.english)) });
    this.nodes.forEach((node, number) => {
      const spellings = [node.name, ...node.aliases, ...node.listed].map(folded);
      Object.assign(node, { id: `n${number}`, edges: [], spellings });
    });
    this.edges.sort((one, other) => other.support - one.support || other.score - one.score);
    this.edges.forEach((edge, number) => {
      Object.assign(edge, { id: `e${number}`, subject: this.nodes[edge.subject], object: this.nodes[edge.object] });
      edge.subject.edges.push(edge);
      edge.object.edges.push(edge);
    });
    this.types = [...groupedBy(this.nodes, (node) => node.types[0]).keys()];
    this.predicates = [...groupedBy(this.edges, (edge) => edge.predicate).keys()];
    this.filter = { hiddenTypes: new Set(), predicate: "", minScore: this.minScore };
  }

  colour(type) {
    const index = this.types.indexOf(type);
    return PALETTE[index] ?? `hsl(${(index * 137) % 360}, 50%, 55%)`;
  }

  passes(edge) {
    const { hiddenTypes, predicate, minScore } = this.filter;
    return (edge.score >= minScore || Boolean(edge.review)) && (!predicate || edge.predicate === predicate)
      && !hiddenTypes.has(edge.subject.types[0]) && !hiddenTypes.has(edge.object.types[0]);
  }

  // The node's edges by predicate and direction, those that it leads first.
  facts(node) {
    const edges = node.edges.filter((edge) => this.passes(edge));
    return [true, false].flatMap((leads) => {
      const groups = groupedBy(edges.filter((edge) => (edge.subject === node) === leads), (edge) => edge.predicate);
      return [...groups].map(([predicate, members]) => ({ predicate, leads, edges: members }));
    });
  }

  // The groups take turns, so that a long list of drugs does not crowd out the symptoms.
  sample(node, count) {
    const groups = this.facts(node);
    const turns = groups.flatMap((group) => group.edges.slice(0, count).map((edge, turn) => ({ edge, turn })));
    const chosen = new Set(turns.sort((one, other) => one.turn - other.turn).slice(0, count).map(({ edge }) => edge));
    return groups.flatMap((group) => group.edges.filter((edge) => chosen.has(edge)));
  }

  // [node, the edges that it leads], for the nodes with the most.
  hubs(count) {
    return [...groupedBy(this.edges.filter((edge) => this.passes(edge)), (edge) => edge.subject)].slice(0, count);
  }

  search(text, count) {
    const wanted = folded(text);
    const rank = (node) => (node.spellings.includes(wanted) ? 0 : 1);
    return this.nodes
      .filter((node) => node.spellings.some((spelling) => spelling.includes(wanted)))
      .sort((one, other) => rank(one) - rank(other) || other.edges.length - one.edges.length)
      .slice(0, count);
  }
}
