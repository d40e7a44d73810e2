// What is being looked at, and how an address spells it. Addresses hold names, so they outlast a new export.
"use strict";

const PAGES = ["fact", "disputed", "denied", "verdicts", "queue"];

class View {
  // `opened` has {node, group} for each entity in the drawing, the latest last. None is the overview.
  // `edge` is the chosen fact. `page` is one of PAGES, or empty for the latest entity's list.
  constructor({ opened = [], edge = null, page = "", filter = new Filter() }) {
    Object.assign(this, { opened, edge, page, filter });
  }

  get entity() {
    return this.opened.at(-1)?.node;
  }

  with(changes) {
    return new View({ ...this, ...changes });
  }

  get address() {
    const { opened, edge, page, filter } = this;
    const hasGroups = opened.some(({ group }) => group);
    const fields = {
      entity: opened.map(({ node }) => node.name),
      group: hasGroups ? opened.map(({ group }) => group) : [],
      fact: edge ? tripleOf(edge) : [],
      page: page ? [page] : [],
      hide: filter.hiddenTypes,
      predicate: filter.predicate ? [filter.predicate] : [],
      score: filter.minScore ? [filter.minScore.toFixed(2)] : [],
    };
    return `#${new URLSearchParams(Object.entries(fields).flatMap(([key, values]) => values.map((value) => [key, value])))}`;
  }

  // The view, and what the address names that this graph lacks.
  static parse(address, graph) {
    const fields = new URLSearchParams(address.slice(1));
    const missing = [];
    const found = (thing, name) => thing || void missing.push(name);
    const opened = [...new Set(fields.getAll("entity"))]
      .slice(0, MOST_STARS)
      .map((name, index) => ({ node: found(graph.node(name), name), group: fields.getAll("group")[index] ?? "" }))
      .filter(({ node }) => node);
    const triple = fields.getAll("fact");
    const predicate = fields.get("predicate");
    // The list of verdicts is one browser's own, so a link to a fact in it opens that fact.
    const page = fields.get("page") === "verdicts" && triple.length ? "fact" : fields.get("page");
    const edge = triple.length === 3 ? found(graph.edge(triple), triple.join(" → ")) : null;
    const score = Math.min(1, Number(Number(fields.get("score")).toFixed(2)));
    const filter = new Filter({
      hiddenTypes: graph.types.filter((type) => fields.getAll("hide").includes(type)),
      predicate: predicate && found(graph.predicates.includes(predicate), predicate) ? predicate : "",
      minScore: score > graph.lowestScore ? score : 0,
    });
    const isKnown = PAGES.includes(page) && (page !== "fact" || edge);
    return { view: new View({ opened, edge, filter, page: isKnown ? page : "" }), missing };
  }
}
