// The side panel. Documents' text reaches the page only through `element`, as text nodes.
"use strict";

const ROWS_AT_ONCE = 200;
const FLAGS = { possible: "可能 possible", disputed: "有争议 disputed", negated: "否定 negated" };

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

const small = (text) => element("small", {}, text);
const flag = (assertion) => FLAGS[assertion] && element("span", { className: "flag" }, FLAGS[assertion]);
const marked = ([text, roles]) => (roles ? element("mark", { className: roles }, text) : text);

class Panel {
  // `actions` has focus(node), drawGroup(node, group) and choose(node, edge).
  constructor(container, graph, actions) {
    Object.assign(this, { container, graph, actions });
  }

  label(name) {
    const english = this.graph.english.get(name);
    return english ? [name, " ", small(english)] : [name];
  }

  dot(type) {
    return element("i", { className: "dot", style: `background: ${this.graph.colour(type)}` });
  }

  fill(...children) {
    this.container.replaceChildren(...children.filter(Boolean));
    this.container.scrollTop = 0;
  }

  showHubs(hubs) {
    this.fill(
      element("h2", {}, "主要实体 ", small("Main entities")),
      element("p", {}, small(hubs.length
        ? "点击节点看邻居，点击边看证据。Click a node for its neighbours, and an edge for its evidence."
        : "没有可显示的边。There are no edges to show.")),
      ...hubs.map(([node, edges]) => element("button", { className: "hub", onclick: () => this.actions.focus(node) },
        this.dot(node.types[0]), node.name, small(String(edges.length)))));
  }

  showNode(node) {
    const groups = this.graph.facts(node);
    const sections = groups.map((group) => this.section(node, group));
    const chips = groups.map((group, index) => element("button", {
      onclick: () => { sections[index].scrollIntoView(); this.actions.drawGroup(node, group); },
    }, `${group.leads ? "" : "← "}${group.predicate} ${group.edges.length}`));
    this.fill(
      element("h2", {}, this.dot(node.types[0]), node.name),
      element("p", {}, ...node.types.flatMap((type) => [...this.label(type), "　"])),
      node.aliases.length > 0 && element("p", {}, "别名 ", small("also written "), node.aliases.join("、")),
      groups.length ? element("p", { className: "chips" }, ...chips)
        : element("p", {}, small("筛选条件隐藏了所有的边。The filters hide all of its edges.")),
      ...sections);
  }

  section(node, group) {
    const title = element("button", { onclick: () => this.actions.drawGroup(node, group) },
      group.leads ? "" : "← ", ...this.label(group.predicate));
    const section = element("section", {}, element("h3", {}, title));
    const addRows = (first) => {
      const next = first + ROWS_AT_ONCE;
      section.append(...group.edges.slice(first, next).map((edge) => this.row(node, edge)));
      if (next < group.edges.length) {
        const onclick = (event) => { event.target.remove(); addRows(next); };
        section.append(element("button", { className: "link", onclick }, "更多 More"));
      }
    };
    addRows(0);
    return section;
  }

  row(node, edge) {
    const other = edge.subject === node ? edge.object : edge.subject;
    const summary = element("summary", {}, this.dot(other.types[0]), other.name, flag(edge.assertion),
      small(`${edge.score.toFixed(2)} ×${edge.support}`));
    const row = element("details", {}, summary);
    summary.onclick = () => {
      if (row.children.length === 1) row.append(...this.evidence(edge), this.link(other));
      if (!row.open) this.actions.choose(node, edge);
    };
    return row;
  }

  showEdge(edge) {
    this.fill(
      element("h2", {}, `${edge.subject.name} → ${edge.object.name}`),
      element("p", {}, ...this.label(edge.predicate), flag(edge.assertion), small(`　得分 score ${edge.score.toFixed(2)}`)),
      element("h3", {}, "证据 ", small("Evidence")),
      ...this.evidence(edge), this.link(edge.subject), "　", this.link(edge.object));
  }

  link(node) {
    return element("button", { className: "link", onclick: () => this.actions.focus(node) }, `查看 Go to ${node.name}`);
  }

  evidence(edge) {
    const quotes = edge.evidence.map((quote) => element("blockquote", { className: quote.assertion },
      element("p", {}, ...quote.heading.flatMap((name) => ["【", marked(name), "】"]), ...quote.parts.map(marked),
        flag(quote.assertion)),
      element("p", { className: "place" },
        [quote.doc, quote.page && `第 ${quote.page} 页 p. ${quote.page}`, ...quote.section].filter(Boolean).join(" › "))));
    const more = edge.support - quotes.length;
    if (more) quotes.push(element("p", {}, small(`另有 ${more} 条，见 triples.jsonl。${more} more are in triples.jsonl.`)));
    return [...this.review(edge), ...quotes, ...(edge.opposed_by ?? []).map((other) => this.opposition(other))];
  }

  review({ review, origin }) {
    if (!review) return [];
    const done = origin ? "人工添加 Added by a person" : "人工确认 Accepted by a person";
    return [element("p", { className: "review" }, [done, review.reviewer, review.note].filter(Boolean).join(" · "))];
  }

  opposition(other) {
    return element("blockquote", { className: "negated" },
      element("p", {}, `但是 But ${other.subject} → `, ...this.label(other.predicate), ` → ${other.object}`),
      element("p", {}, other.text ?? "人工添加 Added by a person"),
      other.doc && element("p", { className: "place" }, other.doc));
  }
}
