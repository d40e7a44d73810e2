// Where things go in the drawing. A layout is {points, lines}: a point is {id, node, x, y, isCentre, isAbove}, a line
// {edge, from, to} with the ids of two points. A point with no node and a line with no edge are scaffolding.
"use strict";

const STAR_GAP = 110;
const ROW_HEIGHT = 42;
const TRUNK_X = 24;
const LEAF_X = 178;

// For a wide screen. A node that several stars share stays with the first.
function ringLayout(stars, aspect) {
  const seen = new Set(stars.map((star) => star.centre));
  const rings = stars.map(({ centre, edges }) => {
    const leaves = edges.map((edge) => otherEnd(edge, centre)).filter((node) => !seen.has(node));
    leaves.forEach((node) => seen.add(node));
    return { centre, leaves, radius: Math.max(stars.length > 1 ? 160 : 220, 110 + leaves.length * 7) };
  });
  const points = centresOf(
    rings.map(({ radius }) => radius),
    aspect,
  ).flatMap((place, index) => ring(rings[index], place));
  const edges = [...new Set(stars.flatMap((star) => star.edges))];
  return { points, lines: edges.map((edge) => ({ edge, from: edge.subject.id, to: edge.object.id })) };
}

// `leaves` has a node once for each of its edges, and each edge gets an equal share of the ring.
function ring({ centre, leaves, radius }, { x, y }) {
  const nodes = [...new Set(leaves)];
  const isCrowded = leaves.length > 14;
  const shares = leaves.length + (isCrowded ? nodes.length % 2 : 0); // A gap, where two outer nodes would meet.
  const first = nodes.length > 2 ? -Math.PI / 2 : -Math.PI / nodes.length;
  let taken = 0;
  return [
    { id: centre.id, node: centre, x, y, isCentre: true },
    ...nodes.map((node, turn) => {
      const share = leaves.filter((leaf) => leaf === node).length;
      const angle = first + (2 * Math.PI * (taken + share / 2)) / shares;
      taken += share;
      // Every other node steps inwards, or their names would overlap.
      const reach = isCrowded && turn % 2 ? radius * 0.76 : radius;
      return {
        id: node.id,
        node,
        x: x + reach * Math.cos(angle),
        y: y + reach * Math.sin(angle),
        isAbove: Math.sin(angle) < -0.1,
      };
    }),
  ];
}

// Two rings lie along the canvas's diagonal, and more in two rows.
function centresOf(radii, aspect) {
  const apart = (one, other) =>
    Math.max(...one.map((index) => radii[index] ?? 0)) + Math.max(...other.map((index) => radii[index] ?? 0));
  if (radii.length === 2) {
    const distance = apart([0], [1]) + STAR_GAP / 2;
    const angle = Math.atan(1 / aspect ** 2);
    return [
      { x: 0, y: 0 },
      { x: distance * Math.cos(angle), y: distance * Math.sin(angle) },
    ];
  }
  const width = apart([0, 2], [1, 3]) + STAR_GAP;
  const height = apart([0, 1], [2, 3]) + STAR_GAP / 2;
  return radii.map((_, index) => ({ x: (index % 2) * width, y: Math.floor(index / 2) * height }));
}

// For a phone: a row an edge, under its centre. It grows downwards, so names never have to shrink.
function columnLayout(stars) {
  const points = [];
  const lines = [];
  const seen = new Set();
  let y = 0;
  for (const { centre, edges } of stars) {
    points.push({ id: centre.id, node: centre, x: TRUNK_X, y: (y += ROW_HEIGHT), isCentre: true });
    let above = centre.id;
    for (const edge of edges.filter((one) => !seen.has(one))) {
      seen.add(edge);
      const [fork, leaf] = [`${edge.id}-fork`, `${edge.id}-leaf`];
      y += ROW_HEIGHT;
      points.push({ id: fork, x: TRUNK_X, y }, { id: leaf, node: otherEnd(edge, centre), x: LEAF_X, y });
      lines.push(
        { from: above, to: fork },
        edge.subject === centre ? { edge, from: fork, to: leaf } : { edge, from: leaf, to: fork },
      );
      above = fork;
    }
  }
  return { points, lines, height: y + ROW_HEIGHT };
}
