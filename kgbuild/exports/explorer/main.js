// What is being looked at, and the controls that change it.
"use strict";

const OVERVIEW_HUBS = 4, OVERVIEW_EDGES = 10, LISTED_HUBS = 40, STAR_EDGES = 28, MOST_STARS = 4, MOST_MATCHES = 12;

const byId = (id) => document.getElementById(id);
const graph = new Graph(JSON.parse(byId("data").textContent));
const canvas = new Canvas(byId("canvas"), graph, expand, (edge) => { canvas.mark(edge); panel.showEdge(edge); });
const panel = new Panel(byId("panel"), graph, { focus: focusOn, drawGroup, choose });

// The nodes that the user has opened, the latest last. None is the overview.
let opened = [];

function drawStars(stars) {
  const drawn = canvas.draw(stars);
  const all = new Set(stars.flatMap((star) => star.centre.edges.filter((edge) => graph.passes(edge)))).size;
  byId("drawn").textContent = drawn < all ? `已画出 ${drawn} / ${all} 条边 ${drawn} of their ${all} edges are drawn` : "";
}

function refresh() {
  const hubs = opened.length ? [] : graph.hubs(LISTED_HUBS);
  const centres = opened.length ? opened : hubs.slice(0, OVERVIEW_HUBS).map(([node]) => node);
  const count = centres.length > 1 ? OVERVIEW_EDGES : STAR_EDGES;
  const linking = (node) => node.edges.filter(
    (edge) => graph.passes(edge) && centres.includes(edge.subject) && centres.includes(edge.object));
  drawStars(centres.map((centre) => ({ centre, edges: [...graph.sample(centre, count), ...linking(centre)] })));
  if (opened.length) panel.showNode(opened.at(-1));
  else panel.showHubs(hubs);
}

function focusOn(node) {
  opened = [node];
  byId("matches").replaceChildren();
  refresh();
}

function expand(node) {
  if (opened.includes(node)) return focusOn(node);
  opened = [...opened, node].slice(-MOST_STARS);
  refresh();
}

function drawGroup(centre, group) {
  opened = [centre];
  drawStars([{ centre, edges: group.edges.slice(0, STAR_EDGES) }]);
}

function choose(centre, edge) {
  if (canvas.cy.getElementById(edge.id).empty()) {
    const group = graph.facts(centre).find(({ edges }) => edges.includes(edge));
    drawGroup(centre, { edges: [...new Set([edge, ...group.edges])] });
  }
  canvas.mark(edge);
}

function setUpSearch() {
  const search = byId("search"), matches = byId("matches");
  search.oninput = () => {
    const text = search.value.trim(), found = text ? graph.search(text, MOST_MATCHES) : [];
    matches.replaceChildren(...found.map((node) => element("button", { onclick: () => focusOn(node) },
      panel.dot(node.types[0]), node.name, " ", small(node.aliases.join("、")))));
    if (text && !found.length) matches.append(element("p", {}, small("没有找到 No match")));
  };
  byId("finder").onkeydown = (event) => {
    if (event.isComposing) return; // An input method uses these keys itself.
    const stops = [search, ...matches.querySelectorAll("button")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) stops[stops.indexOf(event.target) + step]?.focus();
    else if (event.key === "Enter" && event.target === search) stops[1]?.click();
    else if (event.key === "Escape") matches.replaceChildren();
    if (step) event.preventDefault();
  };
  document.addEventListener("pointerdown", (event) => {
    if (event.target === search) search.oninput();
    else if (!matches.contains(event.target)) matches.replaceChildren();
  }, true);
}

function setUpFilters() {
  const { filter } = graph, score = byId("score");
  for (const type of graph.types) {
    const onchange = (event) => { filter.hiddenTypes[event.target.checked ? "delete" : "add"](type); refresh(); };
    byId("legend").append(element("label", {},
      element("input", { type: "checkbox", checked: true, onchange }), " ", panel.dot(type), ...panel.label(type)));
  }
  for (const value of graph.predicates) {
    byId("predicate").append(element("option", { value }, `${value} ${graph.english.get(value) ?? ""}`));
  }
  byId("predicate").onchange = (event) => { filter.predicate = event.target.value; refresh(); };
  score.value = score.min = Math.floor(graph.minScore * 100 + 1e-6) / 100;
  score.oninput = () => {
    filter.minScore = Number(score.value);
    byId("lowest").value = filter.minScore.toFixed(2);
    refresh();
  };
  byId("lowest").value = graph.minScore.toFixed(2);
}

function sayTheSize() {
  const [nodes, held, total] = [graph.nodes.length, graph.edges.length, graph.totalEdges].map((n) => n.toLocaleString("en"));
  byId("size").textContent = `${nodes} 节点 nodes · ${held} 边 edges`;
  byId("partial").hidden = held === total;
  byId("partial").textContent = `本页只收录 ${total} 条边中证据最多的 ${held} 条。`
    + `This page holds the ${held} best-supported of ${total} edges; triples.jsonl has them all.`;
}

byId("overview").onclick = () => { opened = []; refresh(); };
setUpSearch();
setUpFilters();
sayTheSize();
refresh();
