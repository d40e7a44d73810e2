// The panel's other pages: the overview, one fact, and lists from the whole graph.
"use strict";

const LISTED_HUBS = 40;

function overviewPage(panel) {
  const { graph, router } = panel;
  const hubs = panel.view.filter.hubs(graph, LISTED_HUBS);
  const chip = (page, title, edges) =>
    edges.length > 0 && button(page, () => router.openPage(page), `${title} ${counted(edges.length)}`);
  return [
    panel.heading("主要实体 ", small("Main entities")),
    hint(
      hubs.length
        ? "点击节点看邻居，点击边看证据。Click a node for its neighbours, and an edge for its evidence."
        : "没有可显示的边。There are no edges to show.",
    ),
    element(
      "p",
      { className: "chips" },
      chip("disputed", "有争议 Disputed", graph.disputed),
      chip("denied", "文献否定 Denied", graph.denied),
    ),
    ...hubs.map(([node, edges]) =>
      button("hub", () => router.open(node), dot(graph.colour(node.types[0])), node.name, small(String(edges.length))),
    ),
  ];
}

function factPage(panel) {
  const { facts } = panel;
  const { edge } = panel.view;
  return [
    panel.heading(...facts.triple(edge)),
    facts.notes(edge),
    element("p", {}, !edge.origin && small(`得分 score ${facts.figures(edge)}`), ...facts.flags(edge)),
    element("h3", {}, "证据 ", small("Evidence")),
    ...facts.body(edge, [edge.subject, edge.object]),
  ];
}

function factList(panel, edges) {
  return panel.list("", edges, (edge) => ({
    title: [element("span", { className: "name" }, ...panel.facts.triple(edge))],
    links: [edge.subject, edge.object],
  }));
}

function filteredList(panel, edges) {
  const passing = edges.filter((edge) => panel.view.filter.passes(edge, edge.subject));
  return [panel.hiddenNote(passing.length, edges.length), factList(panel, passing)];
}

function disputedPage(panel) {
  return [
    panel.heading("有争议 ", small("Disputed")),
    hint(
      "另有原文或另一条边与之矛盾，建议先审核。A passage or another edge speaks against each of these. Review them first.",
    ),
    ...filteredList(panel, panel.graph.disputed),
  ];
}

function deniedPage(panel) {
  return [
    panel.heading("文献否定 ", small("Denied")),
    hint("文献只否定这些事实，它们不在图谱中。The documents only deny these. They are no edges of the graph."),
    ...filteredList(panel, panel.graph.denied),
  ];
}
