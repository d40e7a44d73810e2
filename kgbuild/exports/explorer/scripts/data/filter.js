// Which facts are shown, and in what groups.
"use strict";

// Names the edges of a node that share a predicate and a direction. It is part of the address.
const groupKey = (edge, node) =>
  `${edge.isDenied ? "denied-" : ""}${leadsFrom(edge, node) ? "to" : "from"}-${edge.predicate}`;
const leadsFrom = (edge, node) => edge.subject === ownEnd(edge, node);

class Filter {
  constructor({ hiddenTypes = [], predicate = "", minScore = 0 } = {}) {
    Object.assign(this, { hiddenTypes, predicate, minScore });
  }

  get isActive() {
    return Boolean(this.hiddenTypes.length || this.predicate || this.minScore);
  }

  // The commonest of the node's types that is not hidden.
  shownType(node) {
    return node.types.find((type) => !this.hiddenTypes.includes(type));
  }

  // Types apply to the neighbours of `centre`, never to the centre itself.
  passes(edge, centre) {
    return (
      (edge.score >= this.minScore || Boolean(edge.isReviewed)) &&
      (!this.predicate || edge.predicate === this.predicate) &&
      this.shownType(otherEnd(edge, centre)) !== undefined
    );
  }

  groups(node) {
    return this.grouped(
      factsOf(node).filter((edge) => this.passes(edge, node)),
      node,
    );
  }

  grouped(facts, node) {
    const groups = [...groupedBy(facts, (edge) => groupKey(edge, node))].map(([key, edges]) => {
      const { predicate, isDenied, warning, order } = edges[0];
      return { key, edges, predicate, isDenied, warning, order, leads: leadsFrom(edges[0], node) };
    });
    return groups.sort(
      (one, other) => one.isDenied - other.isDenied || one.order - other.order || other.leads - one.leads,
    );
  }

  // [node, the edges that it leads], for the nodes with the most.
  hubs(graph, count) {
    const passing = graph.edges.filter((edge) => this.passes(edge, edge.subject));
    return [...groupedBy(passing, (edge) => edge.subject)].slice(0, count);
  }
}
