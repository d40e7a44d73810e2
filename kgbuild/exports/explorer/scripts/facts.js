// One fact: as a row of a list, and in full, with all its sides and the form for a verdict.
"use strict";

class FactView {
  constructor(graph, verdicts, router) {
    Object.assign(this, { graph, verdicts, router });
    verdicts.onChange(() => {
      for (const follower of document.querySelectorAll("[data-follows-verdicts]")) follower.update();
    });
  }

  // `title` names the fact. The rest is made when the row is first opened.
  row(edge, title, links, onToggle) {
    const summary = element("summary", {}, ...title, ...this.flags(edge), small(this.figures(edge)));
    const row = element("details", {}, summary);
    row.fill = () =>
      row.children.length === 1 && row.append(element("div", { className: "fact" }, ...this.body(edge, links)));
    row.ontoggle = () => row.open && row.fill(); // The browser's own search opens rows too.
    summary.onclick = () => {
      row.fill();
      onToggle(!row.open);
    };
    return row;
  }

  figures(edge) {
    return edge.origin ? "" : `${edge.score.toFixed(2)} ×${edge.support}`;
  }

  triple(edge) {
    const predicate = element(
      "span",
      { className: `predicate ${edge.warning ?? ""}` },
      edge.isDenied && "否定 denied: ",
      ...bilingual(this.graph, edge.predicate),
    );
    return [edge.subject.name, " → ", predicate, " → ", edge.object.name];
  }

  flags(edge) {
    const flag = (className, text) => element("span", { className: `flag ${className}` }, text);
    const also = (role, className, english) => {
      const other = edge.against.find((one) => one.role === role);
      return other !== undefined && flag(className, `又列为${other.predicate} also ${english}`);
    };
    return [
      edge.assertion === "possible" && flag("possible", "可能 possible"),
      edge.assertion === "disputed" && flag("disputed", "有争议 disputed"),
      also("forbids", "forbids", "contraindicated"),
      also("cautions", "cautions", "a caution"),
      edge.against.some((other) => other.role === "treats") && flag("disputed", "又列为治疗 also a treatment"),
      verdictBadge(this.verdicts, edge),
    ];
  }

  body(edge, links) {
    return [
      edge.isDenied &&
        element("p", {}, small("文献否定此事实，它不在图谱中。The documents deny this. It is no edge of the graph.")),
      ...this.evidence(edge),
      ...edge.against.map((other) =>
        element(
          "div",
          { className: "other-side" },
          element("p", {}, "但是 But ", ...this.triple(other), " ", small(this.figures(other))),
          ...this.evidence(other),
          button("link", () => this.router.openFact(other), "审核这一条 Review this side"),
        ),
      ),
      verdictForm(this.verdicts, edge),
      element(
        "p",
        { className: "links" },
        ...links.map((node) => button("link", () => this.router.open(node), `查看 Go to ${node.name}`)),
      ),
    ];
  }

  evidence(edge) {
    const { review, origin } = edge;
    const more = edge.support - edge.evidence.length;
    const done = origin ? "人工添加 Added by a person" : "人工确认 Accepted by a person";
    const file = edge.isDenied ? "denied.jsonl" : "triples.jsonl";
    return [
      review && element("p", { className: "review" }, [done, review.reviewer, review.note].filter(Boolean).join(" · ")),
      ...edge.evidence.map((quote) => quoteBlock(this.graph, quote)),
      more > 0 && element("p", {}, small(`另有 ${more} 条，见 ${file}。${more} more are in ${file}.`)),
    ];
  }
}
