// What a view draws: a few stars, each a node with some of its edges. The whole graph is never drawn.
"use strict";

const MOST_STARS = 4;
const FIRST_STAR_EDGES = 28;
const LATER_STAR_EDGES = 10;
const OVERVIEW_EDGES = 8;

// Each is {centre, edges, available}: the edges that are drawn, and those that the filter lets through.
function starsOf({ opened, edge: chosen, page, filter }, graph) {
  const isElsewhere = chosen && page && !opened.some(({ node }) => node === chosen.subject || node === chosen.object);
  const hubs = opened.length ? [] : filter.hubs(graph, MOST_STARS).map(([node]) => ({ node }));
  const centres = opened.length ? opened : hubs;
  const isCentre = (node) => centres.some((star) => star.node === node);
  const stars = centres.map(({ node, group }, index) => {
    const groups = filter.groups(node);
    const stated = groups.filter(({ isDenied }) => !isDenied);
    const asked = groups.filter(({ key }) => key === group);
    const usual = stated.length ? stated : groups;
    const count = hubs.length > 1 ? OVERVIEW_EDGES : index && !asked.length ? LATER_STAR_EDGES : FIRST_STAR_EDGES;
    const extra = groups
      .flatMap(({ edges }) => edges)
      .filter((edge) => edge === chosen || (isCentre(otherEnd(edge, node)) && !edge.isDenied));
    // A treatment is never drawn without the warning against it.
    const edges = [...sample(asked.length ? asked : usual, count), ...extra].flatMap((edge) => [
      edge,
      ...edge.against.filter((other) => filter.passes(other, node)),
    ]);
    return { centre: node, edges: [...new Set(edges)], available: [...usual.flatMap((one) => one.edges), ...edges] };
  });
  // A fact from a list of the whole graph is drawn by itself.
  if (isElsewhere && !stars.some((star) => star.edges.includes(chosen))) {
    const edges = [chosen, ...chosen.against];
    return [{ centre: chosen.subject, edges, available: edges }];
  }
  return stars;
}

// The groups take turns, so that a long list of drugs does not crowd out the symptoms.
function sample(groups, count) {
  const turns = groups.flatMap((group) => group.edges.slice(0, count).map((edge, turn) => ({ edge, turn })));
  const chosen = new Set(
    turns
      .sort((one, other) => one.turn - other.turn)
      .slice(0, count)
      .map(({ edge }) => edge),
  );
  return groups.flatMap((group) => group.edges.filter((edge) => chosen.has(edge)));
}
