// The panel's other pages: the overview, one fact, and lists from the whole graph.
"use strict";

const LISTED_HUBS = 40;
const hint = (text) => element("p", {}, small(text));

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

function verdictsPage(panel) {
  const {
      graph,
      facts: { verdicts },
    } = panel,
    entries = verdicts.all();
  const gone = entries.filter(({ triple }) => !graph.edge(triple));
  const reviewer = element("input", {
    value: verdicts.reviewer,
    maxLength: 100,
    oninput: () => verdicts.sign(reviewer.value),
  });
  const goneRow = ({ triple, verdict }) =>
    element(
      "p",
      {},
      `${triple.join(" → ")}: ${verdict} `,
      button(
        "link",
        (event) => {
          verdicts.forget(triple);
          event.target.parentElement.remove();
        },
        "删除 Delete",
      ),
    );
  return [
    panel.heading("审核结果 ", small("Your verdicts")),
    hint(
      "打开一条事实，点“接受”或“拒绝”。保存后运行下面的命令，图谱才会改变。" +
        "Open a fact, and accept or reject it. The graph changes once you save the verdicts and run:",
    ),
    element("p", {}, element("code", {}, `kgbuild review ${VERDICT_FILE}`)),
    element("p", {}, element("label", {}, "审核人 ", small("Reviewer "), reviewer)),
    factList(panel, [...new Set(entries.map(({ triple }) => graph.edge(triple)).filter(Boolean))]),
    gone.length > 0 && element("h3", {}, "已不在本页，仍会保存 ", small("No longer on this page, and still saved")),
    ...gone.map(goneRow),
  ];
}
