// The panel's page for one entity: its names, codes and products, and its facts by predicate.
"use strict";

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
          router.drawGroup(group.key);
          sections[index].scrollIntoView();
          sections[index].querySelector("button").focus({ preventScroll: true });
        },
      },
      ...groupTitle(graph, group),
      ` ${group.edges.length}`,
    ),
  );
  const related = (chinese, english, nodes) =>
    nodes.length > 0 &&
    element(
      "p",
      { className: "related" },
      `${chinese} `,
      small(english),
      ...nodes.flatMap((other) => [" ", button("link", () => router.open(other), other.name)]),
    );
  return [
    panel.heading(dot(graph.colour(node.types[0])), node.name),
    element("p", {}, ...node.types.flatMap((type) => [...bilingual(graph, type), "　"])),
    node.aliases.length > 0 && element("p", {}, "别名 ", small("also written "), node.aliases.join("、")),
    ...node.codes.map(({ system, code, name }) =>
      element("p", { className: "code" }, small(`${system} `), element("code", {}, code), ` ${name}`),
    ),
    related("制剂", "products, with facts of their own", node.products),
    related("成分", "ingredient", node.ingredients),
    element("p", { className: "chips" }, ...chips),
    panel.hiddenNote(groups.flatMap((group) => group.edges).length, node.edges.length),
    ...sections,
  ];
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
    };
  };
  return element(
    "section",
    { className: groupClass(group) },
    element(
      "h3",
      {},
      button("", () => router.drawGroup(group.key), ...groupTitle(graph, group)),
    ),
    panel.list(group.key, group.edges, describe),
  );
}
