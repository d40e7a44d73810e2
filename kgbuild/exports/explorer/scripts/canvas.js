// The drawing.
"use strict";

class Canvas {
  constructor(container, graph, verdicts, router) {
    Object.assign(this, { container, graph, verdicts });
    this.cy = cytoscape({
      container,
      style: canvasStyle(),
      minZoom: 0.1,
      maxZoom: 2,
      autounselectify: true,
      boxSelectionEnabled: false,
    });
    this.cy.on("tap", "node[label]", (event) => router.expand(event.target.scratch("item")));
    this.cy.on("tap", "edge[label]", (event) => router.openFact(event.target.scratch("item")));
    this.cy.on("resize", () => this.fit());
    // Cytoscape would hold on to a swipe that starts on a name. Without touches it still gets a tap, as a click.
    const leaveToThePage = (event) => narrowScreen.matches && event.stopPropagation();
    container.parentElement.addEventListener("touchstart", leaveToThePage, { capture: true, passive: true });
    narrowScreen.addEventListener("change", () => this.show(this.view));
    verdicts.onChange(() => this.mark());
  }

  show(view) {
    this.view = view;
    const stars = starsOf(view, this.graph);
    // The same picture is left as the user has dragged and zoomed it.
    const picture = JSON.stringify([
      narrowScreen.matches,
      view.filter.hiddenTypes,
      stars.map(({ centre, edges }) => [centre.id, edges.map((edge) => edge.id)]),
    ]);
    if (picture !== this.drawn) this.draw(stars);
    this.drawn = picture;
    this.mark();
    const [some, all] = ["edges", "available"].map((key) => new Set(stars.flatMap((star) => star[key])).size);
    byId("drawn").textContent =
      some < all ? `已画出 ${some} / ${all} 条边 ${some} of their ${all} edges are drawn` : "";
  }

  draw(stars) {
    const { cy, container } = this;
    const isColumn = narrowScreen.matches;
    const shape = isColumn ? "column" : "ring";
    container.style.height = "";
    const { points, lines, height } = isColumn
      ? columnLayout(stars)
      : ringLayout(stars, container.clientWidth / (container.clientHeight || 1) || 1);
    if (isColumn) container.style.height = `${height}px`;
    cy.userPanningEnabled(!isColumn).userZoomingEnabled(!isColumn).autoungrabify(isColumn);
    // The width for a name. A centre's is set larger, so fewer of its characters fit a phone.
    const room = (x, isCentre) =>
      isColumn ? (container.clientWidth - x - 40) * (isCentre ? 0.75 : 1) : isCentre ? 170 : 112;
    cy.elements().remove();
    cy.add(
      points.map(({ id, node, x, y, isCentre, isAbove }) => ({
        data: { id, ...(node && { label: node.name, colour: this.colour(node), room: room(x, isCentre) }) },
        classes: [shape, isCentre ? "centre" : "leaf", isAbove ? "above" : "below"],
        scratch: { item: node },
        position: { x, y },
      })),
    );
    cy.add(
      lines.map(({ edge, from, to }) => ({
        data: { source: from, target: to, ...(edge && { id: edge.id, label: this.label(edge) }) },
        classes: edge ? [shape, edge.assertion, edge.warning ?? (edge.against.length ? "disputed" : "plain")] : [],
        scratch: { item: edge },
      })),
    );
    cy.resize();
  }

  colour(node) {
    return this.graph.colour(this.view.filter.shownType(node) ?? node.types[0]);
  }

  label({ predicate, isDenied }) {
    const english = this.graph.english.get(predicate) ?? "";
    return (isDenied ? `否定：${predicate}\ndenied: ${english}` : `${predicate}\n${english}`).trim();
  }

  fit() {
    const { cy } = this;
    const leaves = cy.nodes("[label].leaf");
    if (narrowScreen.matches) return cy.viewport({ zoom: 1, pan: { x: 0, y: 0 } });
    cy.nodes().removeStyle();
    cy.fit(undefined, 30);
    if (cy.zoom() > 1.2) cy.zoom(1.2).center();
    // A large drawing shrinks, but its names stay legible.
    const size = SMALLEST_NAME / cy.zoom();
    if (size > NAME_SIZE) {
      leaves.style({ "font-size": size });
      cy.nodes(".centre").style({ "font-size": size * 1.2 });
    }
  }

  mark() {
    this.cy.edges("[label]").forEach((line) => {
      const edge = line.scratch("item");
      line
        .toggleClass("chosen", edge === this.view.edge)
        .toggleClass("reject", this.verdicts.of(edge).verdict === "reject");
    });
  }

  picture() {
    return this.cy.png({ output: "blob", full: this.cy.nodes().nonempty(), scale: 2, bg: CANVAS_BACKGROUND });
  }
}
