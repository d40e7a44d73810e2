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

const tripleOf = (edge) => [edge.subject.name, edge.predicate, edge.object.name];
const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

// The end of a fact that stands for `node`: the node itself, or a name whose facts it shares.
const ownEnd = ({ subject, object }, node) =>
  [node, ...node.sameNames].find((one) => one === subject || one === object);
const otherEnd = (edge, node) => (edge.subject === ownEnd(edge, node) ? edge.object : edge.subject);
const factsOf = (node) => [...new Set([node, ...node.sameNames].flatMap((one) => one.edges))];
const linked = (node, kind) => node.links.filter((link) => link.kind === kind).map((link) => link.node);

// Whether all that one edge has against the other is limited to other patients.
const isExceptionTo = (edge, other) =>
  edge.exceptions.some((one) => one.edge === other) && !edge.disputedBy.includes(other);
const opponentsOf = (edge) => edge.against.filter((one) => !isExceptionTo(edge, one) && !isExceptionTo(one, edge));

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
    for (const name of ["english", "meanings", "kinds"]) this[name] = new Map(Object.entries(data[name]));
    this.nodes.forEach((node, number) => this.setUpNode(node, number));
    data.edges.forEach((edge, number) => this.setUpEdge(edge, number, data.edges));
    this.queue = data.queue.map(([position, reason, against, isDone]) => {
      return { edge: data.edges[position], reason, against: against.map((other) => data.edges[other]), isDone };
    });
    const facts = [...data.edges].sort((one, other) => other.support - one.support || other.score - one.score);
    for (const edge of facts) {
      for (const node of [edge.subject, edge.object]) (edge.isRejected ? node.rejected : node.edges).push(edge);
    }
    const standing = facts.filter((edge) => !edge.isRejected);
    this.rejectedCount = facts.length - standing.length;
    this.edges = standing.filter((edge) => !edge.isDenied);
    this.denied = standing.filter((edge) => edge.isDenied);
    this.disputed = this.edges.filter((edge) => edge.assertion === "disputed" || opponentsOf(edge).length);
    const commonestFirst = (names) => [...groupedBy(names, (name) => name).keys()];
    this.types = commonestFirst(this.nodes.flatMap((node) => node.types));
    this.predicates = commonestFirst(standing.map((edge) => edge.predicate));
    this.lowestScore = Math.floor(this.minScore * 100 + 1e-6) / 100;
    this.byName = new Map(this.nodes.map((node) => [node.name, node]));
  }

  setUpNode(node, number) {
    const { aliases = [], keys = [], codes = [] } = node;
    const links = (node.links ?? []).map(([kind, other]) => ({ kind, node: this.nodes[other] }));
    const sameNames = links.filter(({ kind }) => this.linkKinds[kind].sharesFacts).map((link) => link.node);
    Object.assign(node, { id: `n${number}`, edges: [], rejected: [], aliases, keys, codes, links, sameNames });
  }

  setUpEdge(edge, number, edges) {
    const { role, order } = this.meanings.get(edge.predicate);
    const isDenied = edge.assertion === "negated";
    Object.assign(edge, {
      id: `e${number}`,
      subject: this.nodes[edge.subject],
      object: this.nodes[edge.object],
      score: Number(edge.score.toFixed(2)), // Filters must go by what is shown.
      role,
      order,
      isDenied,
      warning: !isDenied && COLOURED_ROLES.includes(role) ? role : undefined,
      ways: edge.ways ?? [],
      against: (edge.against ?? []).map((other) => edges[other]),
      disputedBy: (edge.disputedBy ?? []).map((other) => edges[other]),
      exceptions: (edge.exceptions ?? []).map(({ way, edge: other }) => ({ way, edge: edges[other] })),
    });
    for (const quote of edge.evidence) quote.qualifiers ??= [];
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

  // Also a denied or rejected one.
  edge([subjectName, predicate, objectName]) {
    const subject = this.node(subjectName);
    const object = this.node(objectName);
    const isIt = (edge) => edge.subject === subject && edge.predicate === predicate && edge.object === object;
    return subject?.edges.find(isIt) ?? subject?.rejected.find(isIt);
  }
}
