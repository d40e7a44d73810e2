// How the drawing looks. The key in page.html shows the same colours.
"use strict";

const CANVAS_BACKGROUND = "#f8fafc";
const NAME_SIZE = 14;
const SMALLEST_NAME = 11.5;
const MOST_NAME_LINES = 2;

// Cytoscape breaks lines only at blanks, or else also between the halves of a rare character such as 𬌗.
function wrappedName(point) {
  const lines = [""];
  let width = 0;
  for (const character of point.data("label")) {
    const advance = character < "\u2000" ? NAME_SIZE * 0.6 : NAME_SIZE;
    if ((width += advance) > point.data("room")) {
      if (lines.length === MOST_NAME_LINES) return `${lines.join("\n")}…`;
      lines.push("");
      width = advance;
    }
    lines[lines.length - 1] += character;
  }
  return lines.join("\n");
}

function canvasStyle() {
  const outlined = { "text-outline-color": CANVAS_BACKGROUND, "text-outline-width": 2, "text-events": "yes" };
  const line = (colour, more) => ({ "line-color": colour, "target-arrow-color": colour, color: colour, ...more });
  return Object.entries({
    node: { width: 1, height: 1, "background-color": "#b9c2ce" },
    edge: { width: 1.5, "curve-style": "straight", "line-color": "#b9c2ce" },
    "node[label]": {
      ...outlined,
      label: wrappedName,
      "background-color": "data(colour)",
      width: 16,
      height: 16,
      "font-size": NAME_SIZE,
      color: "#1c2430",
      "text-valign": "bottom",
      "text-margin-y": 3,
      "text-wrap": "wrap",
    },
    "node.above": { "text-valign": "top", "text-margin-y": -3 },
    "node.centre": { width: 32, height: 32, "font-size": 17, "font-weight": "bold" },
    "node.column[label]": { "text-valign": "center", "text-halign": "right", "text-margin-x": 5, "text-margin-y": 0 },
    "edge[label]": {
      ...outlined,
      label: "data(label)",
      "font-size": 10,
      "line-height": 1.2,
      color: "#5d6878",
      "text-wrap": "wrap",
      "text-rotation": "autorotate",
      "curve-style": "bezier",
      "control-point-step-size": 56,
      "target-arrow-color": "#b9c2ce",
      "target-arrow-shape": "triangle",
    },
    "edge.column[label]": { "font-size": 11.5, "line-height": 1.4 },
    "edge.possible": { "line-style": "dashed" },
    "edge.disputed": line("#8430ce", { width: 2 }),
    "edge.forbids": line("#c5221f", { width: 3, "target-arrow-shape": "tee", "font-weight": "bold" }),
    "edge.cautions": line("#b06000", { width: 3, "target-arrow-shape": "diamond", "font-weight": "bold" }),
    "edge.negated": line("#5d6878", { "line-style": "dotted", "target-arrow-fill": "hollow" }),
    "edge.reject": { opacity: 0.3 },
    "edge.chosen": { "underlay-color": "#0b57d0", "underlay-opacity": 0.22, "underlay-padding": 6 },
  }).map(([selector, style]) => ({ selector, style }));
}
