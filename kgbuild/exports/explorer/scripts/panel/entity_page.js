// The panel's page for one entity: its names and codes, the names that it leads to, and its facts by predicate.
"use strict";

const LINK_TITLES = {
  FULL_NAME: "全称",
  SHORT_NAME: "简称",
  SAME_GROUP: "同类人群",
  PRODUCT: "制剂",
  INGREDIENT: "成分",
  CLASS: "类别",
  MEMBER: "成员",
  NEAR: "相近名称",
};
const LISTED_LINKS = 8;

function entityPage(panel) {
  const { graph, router } = panel;
  const { entity: node, filter } = panel.view;
  const groups = filter.groups(node);
  const sections = groups.map((group) => groupSection(panel, node, group));
  const chips = groups.map((group, index) =>
    element(
      "button",
      {
        className: groupClass(group),
        value: group.key,
        onclick: () => {
          if (!router.toggleGroup(group.key)) return;
          sections[index].scrollIntoView();
          sections[index].querySelector("button").focus({ preventScroll: true });
        },
      },
      ...groupTitle(graph, group),
      ` ${group.edges.length}`,
    ),
  );
  return [
    panel.heading(dot(graph.colour(node.types[0])), node.name),
    element("p", {}, ...node.types.flatMap((type) => [...bilingual(graph, type), "　"])),
    node.aliases.length > 0 && element("p", {}, "别名 ", small("also written "), node.aliases.join("、")),
    ...node.codes.map(({ system, code, name }) =>
      element("p", { className: "code" }, small(`${system} `), element("code", {}, code), ` ${name}`),
    ),
    ...Object.keys(graph.linkKinds).map((kind) => linkLine(panel, kind, linked(node, kind))),
    element("p", { className: "chips" }, ...chips),
    panel.hiddenNote(groups.flatMap((group) => group.edges).length, factsOf(node).length),
    ...sections,
    node.rejected.length > 0 && rejectedSection(panel, node),
  ];
}

function linkLine({ graph, router }, kind, nodes) {
  const { english, sharesFacts } = graph.linkKinds[kind];
  const links = (some) => some.flatMap((other) => [" ", button("link", () => router.open(other), other.name)]);
  const rest = nodes.slice(LISTED_LINKS);
  const more = button("link", () => more.replaceWith(...links(rest)), `+${rest.length}`);
  return (
    nodes.length > 0 &&
    element(
      "p",
      { className: "related" },
      `${LINK_TITLES[kind] ?? ""} `,
      small(english),
      ...links(nodes.slice(0, LISTED_LINKS)),
      rest.length > 0 && more,
      sharesFacts && small(" 其事实已列入 facts included"),
    )
  );
}

// Folded, so that what a person rejected is not read as a fact.
function rejectedSection({ facts, router }, node) {
  return element(
    "details",
    { className: "rejected" },
    element("summary", {}, "已拒绝 ", small(`Rejected ${node.rejected.length}`)),
    ...node.rejected.map((edge) => button("hub", () => router.openFact(edge), element("s", {}, ...facts.triple(edge)))),
  );
}

const groupClass = (group) => (group.isDenied ? "denied" : (group.warning ?? ""));

function groupTitle(graph, { isDenied, leads, predicate }) {
  return [isDenied && "文献否定 Denied: ", !leads && "← ", ...bilingual(graph, predicate)];
}

function groupSection(panel, node, group) {
  const { graph, router } = panel;
  const { filter } = panel.view;
  const describe = (edge) => {
    const other = otherEnd(edge, node);
    return {
      title: [dot(graph.colour(filter.shownType(other))), element("span", { className: "name" }, other.name)],
      links: [other],
      node,
    };
  };
  return element(
    "section",
    { className: groupClass(group) },
    element(
      "h3",
      {},
      button("", () => router.toggleGroup(group.key), ...groupTitle(graph, group)),
    ),
    panel.list(group.key, group.edges, describe),
  );
}
