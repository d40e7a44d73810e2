// Puts the parts together. Whatever the user does makes a new view, and every part then shows that view.
"use strict";

const graph = new Graph(JSON.parse(byId("data").textContent));
const verdicts = new Verdicts(graph, new Shelf(`kgbuild ${JSON.stringify([location.pathname, graph.name])} `));
const router = new Router(graph, show, () => panel.place);
const canvas = new Canvas(byId("canvas"), graph, verdicts, router);
const facts = new FactView(graph, verdicts, new Editor(graph, verdicts), router);
const panel = new Panel(byId("panel"), graph, router, facts, new Queue(graph, verdicts, router));
const controls = new Controls(graph, router);

function show(view, cause, place) {
  document.body.dataset.page = view.page;
  // On a phone the list and the drawing take turns. Only adding a neighbour keeps the drawing in front.
  if (cause === "move" && (view.page || view.opened.length < 2)) showPane("list");
  byId("all-groups").hidden = !view.opened.at(-1)?.group;
  controls.show(view);
  canvas.show(view);
  panel.show(view, cause, place);
  document.title = [view.entity?.name, graph.name, "kgbuild"].filter(Boolean).join(" · ");
}

function showPane(pane) {
  document.body.dataset.pane = pane;
  for (const tab of byId("panes").children) tab.ariaPressed = tab.value === pane;
}

async function copyLink() {
  // The head of the queue moves on, so a link to it names the fact.
  const edge = router.view.page === "queue" ? panel.queue.item?.edge : router.view.edge;
  const link = new URL(router.view.with({ edge }).address, location.href).href;
  try {
    await navigator.clipboard.writeText(link);
    announce("message", "链接已复制 The link is copied");
  } catch {
    announce("message", `请复制 Copy this link: ${link}`);
  }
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
byId("queue").onclick = () => router.openQueue(null);
byId("verdicts").onclick = () => router.openPage("verdicts");
byId("copy-link").onclick = copyLink;
byId("all-groups").onclick = () => router.toggleGroup(router.view.opened.at(-1).group);
for (const tab of byId("panes").children) {
  tab.onclick = () => {
    showPane(tab.value);
    canvas.show(router.view);
  };
}
addEventListener("pointerdown", ({ target }) => target === byId("message") || announce("message", ""));
showPane("list");
setUpSearch(graph, router);
setUpSaving(verdicts);
sayTheSize();
router.start();
