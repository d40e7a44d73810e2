// How the drawing looks. Its colours are those of page.css.
"use strict";

function cssColour(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

function canvasStyle() {
  const ink = (name) => ({ color: cssColour(name) });
  const line = (name, more) => {
    const colour = cssColour(name);
    return { "line-color": colour, "target-arrow-color": colour, "mid-target-arrow-color": colour, ...more };
  };
  return Object.entries({
    node: { width: 1, height: 1, "background-opacity": 0 },
    "node[colour]": { width: 12, height: 12, "background-color": "data(colour)", "background-opacity": 1 },
    "node[label]": {
      ...ink("text"),
      label: "data(label)",
      "font-size": "data(size)",
      "font-family": FONT_FAMILY,
      "line-height": LINE_HEIGHT,
      "text-valign": "center",
      "text-wrap": "wrap",
      "text-max-width": 10_000, // The lines are broken already.
      "text-events": "yes",
    },
    "node.right": { "text-halign": "right" },
    "node.left": { "text-halign": "left" },
    "node.centre": {
      shape: "round-rectangle",
      width: "data(width)",
      height: "data(height)",
      padding: 7,
      "background-color": "#fff",
      "border-color": "data(colour)",
      "border-width": 3,
      "font-weight": "bold",
    },
    "node.heading": { "font-weight": "bold" },
    "node.heading, node.note, node.caption": ink("faint"),
    "node.condition": ink("condition"),
    "node.linked": ink("link"),
    "node.disputed": ink("disputed"),
    "node.forbids, node.exception": ink("forbids"),
    "node.cautions": ink("cautions"),
    edge: line("edge", { width: 1.5, "curve-style": "straight" }),
    "edge[along]": {
      "curve-style": "unbundled-bezier",
      "edge-distances": "node-position",
      "control-point-weights": "data(along)",
      "control-point-distances": "data(across)",
    },
    "edge.fact": { "mid-target-arrow-shape": "triangle", "arrow-scale": 0.9 },
    "edge.conditional": line("condition"),
    "edge.possible": { "line-style": "dashed" },
    "edge.disputed": line("disputed", { width: 2 }),
    "edge.forbids": line("forbids", { width: 2, "target-arrow-shape": "tee" }),
    "edge.cautions": line("cautions", { width: 2, "target-arrow-shape": "diamond" }),
    "edge.negated": line("faint", { "line-style": "dotted", "mid-target-arrow-fill": "hollow" }),
    ".dropped": { opacity: 0.3 },
    "edge.chosen": { "underlay-color": cssColour("link"), "underlay-opacity": 0.22, "underlay-padding": 5 },
  }).map(([selector, style]) => ({ selector, style }));
}
