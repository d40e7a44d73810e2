// The drawing: a few stars, each a node with some of its edges. The whole graph is never drawn.
"use strict";

const STAR_GAP = 60;

const CANVAS_STYLE = [
  { selector: "node", style: {
    "label": "data(label)", "background-color": "data(colour)", "width": 16, "height": 16, "font-size": 14,
    "color": "#1c2430", "text-valign": "bottom", "text-margin-y": 3, "text-max-width": 112, "text-wrap": "ellipsis",
    "text-outline-color": "#f8fafc", "text-outline-width": 2, "text-events": "yes" } },
  { selector: "node.centre", style: { "width": 32, "height": 32, "font-size": 17, "font-weight": "bold", "text-max-width": 180 } },
  { selector: "edge", style: {
    "label": "data(label)", "font-size": 10, "color": "#5d6878", "text-rotation": "autorotate", "text-events": "yes",
    "text-outline-color": "#f8fafc", "text-outline-width": 2, "curve-style": "bezier", "width": 1.5,
    "line-color": "#b9c2ce", "target-arrow-color": "#b9c2ce", "target-arrow-shape": "triangle" } },
  { selector: "edge.possible", style: { "line-style": "dashed" } },
  { selector: "edge.disputed", style: { "line-color": "#c5221f", "target-arrow-color": "#c5221f" } },
  { selector: "edge.chosen", style: { "width": 4, "line-color": "#0b57d0", "target-arrow-color": "#0b57d0" } },
];

class Canvas {
  constructor(container, graph, onNode, onEdge) {
    this.graph = graph;
    this.cy = cytoscape({ container, style: CANVAS_STYLE, minZoom: 0.1, maxZoom: 2, autounselectify: true });
    this.cy.on("tap", "node", (event) => onNode(event.target.scratch("item")));
    this.cy.on("tap", "edge", (event) => onEdge(event.target.scratch("item")));
    this.cy.on("resize", () => this.fit());
  }

  // `stars` are {centre, edges}. They are set out in rows, and a node that several share stays with the first.
  draw(stars) {
    const places = new Map(), centres = new Set(stars.map((star) => star.centre)), seen = new Set(centres);
    const rings = stars.map(({ edges }) => {
      const leaves = [...new Set(edges.flatMap((edge) => [edge.subject, edge.object]))].filter((node) => !seen.has(node));
      leaves.forEach((node) => seen.add(node));
      return { leaves, radius: Math.max(150, 70 + leaves.length * 8) };
    });
    const cell = 2 * Math.max(0, ...rings.map((ring) => ring.radius)) + STAR_GAP;
    const columns = Math.ceil(Math.sqrt(stars.length));
    rings.forEach(({ leaves, radius }, index) => {
      const x = (index % columns) * (cell + STAR_GAP), y = Math.floor(index / columns) * cell;
      places.set(stars[index].centre, { x, y });
      leaves.forEach((node, turn) => {
        // On a crowded ring every other node steps inwards, or their names would overlap.
        const reach = leaves.length > 12 && turn % 2 ? radius * 0.72 : radius;
        const angle = (2 * Math.PI * (turn + 0.5)) / leaves.length;
        places.set(node, { x: x + reach * Math.cos(angle), y: y + reach * Math.sin(angle) });
      });
    });
    const edges = [...new Set(stars.flatMap((star) => star.edges))];
    this.cy.elements().remove();
    this.cy.add([...places].map(([node, position]) => ({
      data: { id: node.id, label: node.name, colour: this.graph.colour(node.types[0]) },
      classes: centres.has(node) ? "centre" : "", scratch: { item: node }, position,
    })));
    this.cy.add(edges.map((edge) => ({
      data: { id: edge.id, source: edge.subject.id, target: edge.object.id, label: edge.predicate },
      classes: edge.assertion, scratch: { item: edge },
    })));
    this.fit();
    return edges.length;
  }

  fit() {
    this.cy.fit(undefined, 36);
    if (this.cy.zoom() > 1.2) this.cy.zoom(1.2).center();
  }

  mark(edge) {
    this.cy.edges().removeClass("chosen");
    this.cy.getElementById(edge.id).addClass("chosen");
  }
}
