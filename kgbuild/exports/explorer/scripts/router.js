// The ways from one view to the next, and the browser's history of them.
"use strict";

class Router {
  // `show(view, cause, place)` draws a view. The cause is "address", "move" (to something else) or "adjust" (the same
  // thing). `placeNow()` tells how far the user has scrolled, which `show` is given back when they return.
  constructor(graph, show, placeNow) {
    Object.assign(this, { graph, show, placeNow, places: new Map() });
  }

  start() {
    history.scrollRestoration = "manual";
    addEventListener("popstate", () => this.readAddress());
    this.readAddress();
  }

  readAddress() {
    const { view, missing } = View.parse(location.hash, this.graph);
    announce("message", missing.length ? `本图谱中没有 Not in this graph: ${missing.join("、")}` : "");
    this.lastStep = "";
    if (!history.state) history.replaceState(Math.random(), "");
    this.leaveEntry();
    this.show((this.view = view), "address", this.places.get(this.entry));
  }

  // Each entry of the history has a number as its state.
  leaveEntry() {
    if (this.entry) this.places.set(this.entry, this.placeNow());
    this.entry = history.state;
  }

  // Steps of one name that follow each other make one entry in the history, so Back does not retrace a slider.
  go(changes, cause, step = "") {
    this.view = this.view.with(changes);
    const { address } = this.view;
    if (address !== (location.hash || "#")) {
      history[step && step === this.lastStep ? "replaceState" : "pushState"](Math.random(), "", address);
      this.leaveEntry();
      this.lastStep = step;
    }
    announce("message", "");
    this.show(this.view, cause);
  }

  overview() {
    this.go({ opened: [], edge: null, page: "" }, "move");
  }

  open(node) {
    this.go({ opened: [{ node, group: "" }], edge: null, page: "" }, "move");
  }

  // Adds the node to the drawing. One that is already open is left alone in it.
  expand(node) {
    const { opened } = this.view;
    if (opened.some((star) => star.node === node)) return this.open(node);
    // When there is no more room, the first one stays: it is where the user set out from.
    const kept = opened.length < MOST_STARS ? opened : [opened[0], ...opened.slice(2)];
    this.go({ opened: [...kept, { node, group: "" }], edge: null, page: "" }, "move");
  }

  openPage(page) {
    this.go({ page, edge: null }, "move");
  }

  openFact(edge) {
    this.go({ edge, page: "fact" }, "move");
  }

  openQueue(edge) {
    this.go({ page: "queue", edge }, "move", "queue");
  }

  // Draws one group of the entity's facts or, if it is drawn already, all of them again. Returns which.
  toggleGroup(group) {
    const isNew = group !== this.view.opened.at(-1).group;
    this.go({ opened: this.withGroup(isNew ? group : ""), edge: null }, "adjust");
    return isNew;
  }

  // For a row of a list. If the drawing lacks the edge, it turns to the edge's group.
  choose(edge) {
    const { entity, page, opened } = this.view;
    const isDrawn = () => starsOf(this.view.with({ edge: null }), this.graph).some((star) => star.edges.has(edge));
    const stays = !edge || page || !entity || isDrawn();
    this.go({ edge, opened: stays ? opened : this.withGroup(groupKey(edge, entity)) }, "adjust", "row");
  }

  withGroup(group) {
    return [...this.view.opened.slice(0, -1), { node: this.view.entity, group }];
  }

  setFilter(changes, step) {
    this.go({ filter: new Filter({ ...this.view.filter, ...changes }) }, "adjust", step);
  }

  // Shows a filter and leaves the address alone: browsers refuse a hundred changes of it in a row.
  previewFilter(changes) {
    this.show(this.view.with({ filter: new Filter({ ...this.view.filter, ...changes }) }), "adjust");
  }
}
