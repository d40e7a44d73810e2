// The drawing. It is as tall as it needs to be, and scrolls, so that its words never shrink.
"use strict";

const DROPPING_VERDICTS = ["reject", "correct", "dismiss"];

class Canvas {
  constructor(container, graph, verdicts, router) {
    Object.assign(this, { container, graph, verdicts });
    this.cy = cytoscape({
      container,
      style: canvasStyle(),
      pixelRatio: Math.min(2, devicePixelRatio), // Or a tall drawing would pass the size that a phone allows a canvas.
      userPanningEnabled: false,
      userZoomingEnabled: false,
      autoungrabify: true,
      autounselectify: true,
      boxSelectionEnabled: false,
    });
    this.cy.on("tap", "*", ({ target }) => {
      const { node, edge } = target.scratch();
      if (node) router.expand(node);
      else if (edge) router.openFact(edge);
    });
    // Cytoscape would hold on to a swipe or a turn of the wheel. Without touches it still gets a tap, as a click.
    for (const type of ["touchstart", "wheel"]) {
      container.parentElement.addEventListener(type, (event) => event.stopPropagation(), {
        capture: true,
        passive: true,
      });
    }
    new ResizeObserver(() => requestAnimationFrame(() => this.show(this.view))).observe(container.parentElement);
    verdicts.onChange(() => this.mark());
  }

  show(view) {
    this.view = view;
    const width = this.container.clientWidth;
    if (!width) return; // Hidden, behind the queue or a phone's list.
    const stars = starsOf(view, this.graph);
    const ids = stars.map(({ centre, edges }) => [centre.id, ...Array.from(edges, ({ id }) => id)]);
    const picture = JSON.stringify([width, view.filter.hiddenTypes, ids]);
    if (picture !== this.drawn) this.draw(stars, width);
    this.drawn = picture;
    this.mark();
  }

  draw(stars, width) {
    const caveats = ["caveat", "partial"].map((id) => byId(id).textContent).filter(Boolean);
    const { points, lines, height } = new Layout(this.graph, stars, width, caveats);
    this.container.style.height = `${height}px`;
    this.cy.elements().remove();
    this.cy.add([...points.map((point) => this.pointElement(point)), ...lines.map(lineElement)]);
    this.cy.resize();
    // An entity that was just added is at the end.
    const latest = this.view.opened.length > 1 && points.findLast((point) => point.side === 0);
    const frame = this.container.parentElement;
    frame.scrollTop = latest ? latest.y - frame.clientHeight / 2 : 0;
  }

  pointElement({ id, x, y, label: words, side, node, edge }) {
    const colour = node && !side && this.graph.colour(this.view.filter.shownType(node) ?? node.types[0]);
    const { text, size, width, height, kind, style } = words ?? {};
    return {
      data: { id, ...(colour && { colour }), ...(words && { label: text, size, width, height }) },
      classes: [kind, style, side > 0 && "right", side < 0 && "left"].filter(Boolean),
      scratch: { node, edge },
      position: { x, y },
    };
  }

  mark() {
    for (const part of this.cy.elements()) {
      const { edge } = part.scratch();
      if (!edge) continue;
      const { verdict } = this.verdicts.of(edge, mainSide(edge));
      part.toggleClass("chosen", edge === this.view.edge).toggleClass("dropped", DROPPING_VERDICTS.includes(verdict));
    }
  }

  picture() {
    return this.cy.png({ output: "blob", scale: 2, bg: cssColour("paper") });
  }
}

// Cytoscape places a curve's control point along the line between its ends, and across it.
function controlPoint(from, to, bend) {
  const [line, pull] = [to, bend].map(({ x, y }) => ({ x: x - from.x, y: y - from.y }));
  const length = Math.hypot(line.x, line.y);
  return {
    along: (pull.x * line.x + pull.y * line.y) / length ** 2,
    across: (pull.y * line.x - pull.x * line.y) / length,
  };
}

function lineElement({ from, to, edge, bend }) {
  const look = edge && (edge.warning ?? (opponentsOf(edge).length > 0 && "disputed"));
  return {
    data: { source: from.id, target: to.id, ...(bend && controlPoint(from, to, bend)) },
    classes: edge ? ["fact", edge.assertion, edge.isConditional && "conditional", look].filter(Boolean) : [],
    scratch: { edge },
  };
}
