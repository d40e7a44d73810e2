// The filters. They hold no state of their own: `show` sets them from the view.
"use strict";

class Controls {
  constructor(graph, router) {
    this.graph = graph;
    const hide = (isHidden) => router.setFilter({ hiddenTypes: graph.types.filter(isHidden) });
    this.boxes = new Map(
      graph.types.map((type) => [
        type,
        element("input", {
          type: "checkbox",
          autocomplete: "off",
          onchange: () => hide((one) => !this.boxes.get(one).checked),
        }),
      ]),
    );
    for (const [type, box] of this.boxes) {
      byId("legend").append(
        element(
          "div",
          {},
          element("label", {}, box, " ", dot(graph.colour(type)), ...bilingual(graph, type)),
          button("link", () => hide((one) => one !== type), "仅 only"),
        ),
      );
    }
    for (const value of graph.predicates) {
      byId("predicate").append(element("option", { value }, `${value} ${graph.english.get(value) ?? ""}`));
    }
    byId("predicate").onchange = (event) => router.setFilter({ predicate: event.target.value });
    const score = byId("score");
    const chosen = () => ({ minScore: score.valueAsNumber > graph.lowestScore ? score.valueAsNumber : 0 });
    score.min = graph.lowestScore;
    score.oninput = () => router.previewFilter(chosen());
    score.onchange = () => router.setFilter(chosen(), "score");
    byId("reset").onclick = () => router.setFilter(new Filter());
    const foldOnPhone = () => {
      byId("filters").open = !narrowScreen.matches;
    };
    narrowScreen.addEventListener("change", foldOnPhone);
    foldOnPhone();
  }

  show({ filter }) {
    const lowest = filter.minScore || this.graph.lowestScore;
    for (const [type, box] of this.boxes) box.checked = !filter.hiddenTypes.includes(type);
    byId("predicate").value = filter.predicate;
    byId("score").value = lowest;
    byId("lowest").value = lowest.toFixed(2);
    byId("filtering").hidden = !filter.isActive;
  }
}
