// What a view draws: a few stars, each a node with some of its edges. The whole graph is never drawn.
"use strict";

const MOST_STARS = 4;
// For each kind of star: how many edges it has, and up to how many it grows to hold every warning.
const FIRST_STAR = { edges: 24, warnings: 60 };
const LATER_STAR = { edges: 10, warnings: 20 };
const OVERVIEW_STAR = { edges: 8, warnings: 8 };
const ONE_GROUP = { edges: 60, warnings: 60 };

// Each is {centre, groups, edges}. Every group of the centre's facts is there, filtered or not, with the part of it
// that is `drawn`.
function starsOf({ opened, edge: chosen, page, filter }, graph) {
  const centres = opened.length ? opened : filter.hubs(graph, MOST_STARS).map(([node]) => ({ node }));
  const isCentre = (node) => centres.some((star) => star.node === node);
  const stars = centres.map(({ node, group }, index) => {
    const groups = filter.groups(node);
    const stated = groups.filter(({ isDenied }) => !isDenied);
    const asked = groups.filter(({ key }) => key === group);
    const usualSize = !opened.length && centres.length > 1 ? OVERVIEW_STAR : index ? LATER_STAR : FIRST_STAR;
    const sampled = asked.length ? sample(asked, ONE_GROUP) : sample(stated.length ? stated : groups, usualSize);
    const joinsStars = (edge) => opened.length && !edge.isDenied && isCentre(otherEnd(edge, node));
    const extra = groups.flatMap(({ edges }) => edges).filter((edge) => edge === chosen || joinsStars(edge));
    return starOf(node, [...sampled, ...extra], filter);
  });
  // A fact from a list of the whole graph is drawn by itself.
  const isElsewhere = chosen && page && !chosen.isRejected && !stars.some(({ edges }) => edges.has(chosen));
  return isElsewhere ? [starOf(chosen.subject, [chosen], filter)] : stars;
}

function starOf(centre, some, filter) {
  // A treatment is never drawn without the warning against it.
  const edges = new Set(some.flatMap((edge) => [edge, ...edge.against]));
  const groups = filter
    .grouped(factsOf(centre), centre)
    .map((group) => ({ ...group, drawn: group.edges.filter((edge) => edges.has(edge)) }));
  const warnings = COLOURED_ROLES.flatMap((role) => groups.filter(({ warning }) => warning === role));
  return { centre, edges, groups: [...warnings, ...groups.filter(({ warning }) => !warning)] };
}

// Warnings come first. The other groups take turns, so that a long list of drugs does not crowd out the symptoms.
function sample(groups, size) {
  const warnings = COLOURED_ROLES.flatMap((role) => groups.filter(({ warning }) => warning === role))
    .flatMap(({ edges }) => edges)
    .slice(0, size.warnings);
  const others = groups
    .filter(({ warning }) => !warning)
    .flatMap(({ edges }) => edges.slice(0, size.edges).map((edge, turn) => ({ edge, turn })))
    .sort((one, other) => one.turn - other.turn)
    .slice(0, Math.max(size.edges - warnings.length, size.edges / 2));
  return [...warnings, ...others.map(({ edge }) => edge)];
}
