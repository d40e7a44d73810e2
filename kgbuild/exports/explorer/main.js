// Puts the parts together. Whatever the user does makes a new view, and every part then shows that view.
"use strict";

const graph = new Graph(JSON.parse(byId("data").textContent));
const verdicts = new Verdicts(graph, new Shelf(`kgbuild ${JSON.stringify([location.pathname, graph.name])} `));
const router = new Router(graph, show);
const canvas = new Canvas(byId("canvas"), graph, verdicts, router);
const panel = new Panel(byId("panel"), graph, router, new FactView(graph, verdicts, router));
const controls = new Controls(graph, router);

function show(view, cause) {
  controls.show(view);
  canvas.show(view);
  panel.show(view, cause);
  document.title = [view.entity?.name, graph.name, "kgbuild"].filter(Boolean).join(" · ");
}

function sayTheSize() {
  const held = graph.edges.length;
  const denied = graph.denied.length;
  const nodes = new Set(graph.edges.flatMap((edge) => [edge.subject, edge.object])).size;
  byId("size").textContent = `${counted(nodes)} 节点 nodes · ${counted(held)} 边 edges`;
  const part = (some, all, chinese, english, file) =>
    some === all
      ? ""
      : `本页只收录 ${counted(all)} 条${chinese}中证据最多的 ${counted(some)} 条。` +
        `This page holds the ${counted(some)} best-supported of ${counted(all)} ${english}; ${file} has them all. `;
  announce(
    "partial",
    part(held, graph.totalEdges, "边", "edges", "triples.jsonl") +
      part(denied, graph.totalDenied, "否定", "denials", "denied.jsonl"),
  );
}

byId("overview").onclick = () => router.overview();
byId("picture").onclick = () => download(`${router.view.entity?.name ?? graph.name}.png`, canvas.picture());
byId("to-drawing").onclick = () => byId("canvas").scrollIntoView();
byId("to-list").onclick = () => window.scrollTo(0, 0);
setUpSearch(graph, router);
setUpVerdictBar(verdicts, router);
sayTheSize();
router.start();
