// One fact: as a row of a list, and in full, with all its sides and the forms for verdicts.
"use strict";

const MOST_LISTED_WAYS = 3;
const LISTED_QUOTES = 2;
const ORIGINS = { added: "人工添加 Added by a person", corrected: "人工更正 Corrected by a person" };

class FactView {
  constructor(graph, verdicts, editor, router) {
    Object.assign(this, { graph, verdicts, editor, router });
    verdicts.onChange(() => {
      for (const follower of document.querySelectorAll("[data-follows-verdicts]")) follower.update();
    });
  }

  // `title` names the fact, on the page of `node` if there is one. The rest is made when the row is first opened.
  row(edge, { title, links, node }, onToggle) {
    const notes = this.notes(edge, MOST_LISTED_WAYS, node);
    const summary = element("summary", {}, small(this.figures(edge)), ...title, ...this.flags(edge), notes);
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

  triple(edge, side = mainSide(edge)) {
    const predicate = element(
      "span",
      { className: `predicate ${side === "denial" ? "denied" : (edge.warning ?? "")}` },
      side === "denial" && "否定 denied: ",
      ...bilingual(this.graph, edge.predicate),
    );
    return [edge.subject.name, " → ", predicate, " → ", edge.object.name];
  }

  // Its conditions and exceptions, and the name that it came under if that is not the `node`'s own.
  notes(edge, mostWays, node) {
    const notes = [...notesOn(this.graph, edge, mostWays), ...(node ? linkNotes(edge, node) : [])];
    const line = ({ kind, label, english, text }) =>
      element(
        "span",
        { className: `note ${kind}` },
        label && element("b", {}, `${label} ${english}`),
        label && " ",
        text,
      );
    return notes.length > 0 && element("span", { className: "notes" }, ...notes.map(line));
  }

  flags(edge) {
    const opponents = opponentsOf(edge);
    const also = (role, english) => {
      const other = opponents.find((one) => one.role === role);
      return other !== undefined && flag(role, `又列为${other.predicate} also ${english}`);
    };
    return [
      !edge.isDenied && edge.assertion in ASSERTION_FLAGS && flag(edge.assertion, ASSERTION_FLAGS[edge.assertion]),
      also("forbids", "contraindicated"),
      also("cautions", "a caution"),
      opponents.some((other) => other.role === "treats") && flag("disputed", "又列为治疗 also a treatment"),
      verdictBadges(this.verdicts, edge),
    ];
  }

  body(edge, links) {
    const isDeniedToo = mainSide(edge) === "fact" && quotesOn(edge, "denial").length > 0;
    const sideOfIt = (side) => [...this.evidence(edge, side), this.form(edge, side)];
    return [
      edge.isRejected && hint("此事实已被拒绝，它不在图谱中。This was rejected. It is no edge of the graph."),
      mainSide(edge) === "denial" &&
        hint("文献否定此事实，它不在图谱中。The documents deny this. It is no edge of the graph."),
      ...sideOfIt(mainSide(edge)),
      isDeniedToo &&
        element(
          "div",
          { className: "other-side" },
          element("p", {}, "但是 But ", ...this.triple(edge, "denial")),
          ...sideOfIt("denial"),
        ),
      ...edge.against.map((other) => this.otherSide(other)),
      element(
        "p",
        { className: "links" },
        ...links.map((node) => button("link", () => this.router.open(node), `查看 Go to ${node.name}`)),
      ),
    ];
  }

  otherSide(edge) {
    return element(
      "div",
      { className: "other-side" },
      element(
        "p",
        {},
        "但是 But ",
        ...this.triple(edge),
        " ",
        small(this.figures(edge)),
        this.notes(edge, MOST_LISTED_WAYS),
      ),
      ...this.evidence(edge, "fact"),
      button("link", () => this.router.openFact(edge), "审核这一条 Review this side"),
    );
  }

  form(edge, side, onGiven) {
    return verdictForm(this.verdicts, this.editor, edge, side, onGiven);
  }

  // The queue has room for every quote, and for more text around a few. A list keeps its buttons near.
  evidence(edge, side, { isRoomy = false, onGiven } = {}) {
    const quotes = quotesOn(edge, side);
    const more = side === mainSide(edge) && !edge.isRejected ? edge.support - edge.evidence.length : 0;
    const file = edge.isDenied ? "denied.jsonl" : "triples.jsonl";
    const actions = (quote) => [
      side === "fact" &&
        quotes.length > 1 &&
        button("link", () => this.editor.correct(edge, quote, onGiven), "更正此句 Correct this one"),
      button("link", () => this.editor.add(edge, quote), "补充事实 Add a fact"),
    ];
    const context = isRoomy && quotes.length <= LISTED_QUOTES ? ROOMY_CONTEXT : SHORT_CONTEXT;
    const blocks = quotes.map((quote) => quoteBlock(this.graph, quote, actions(quote), context));
    const folded = isRoomy ? [] : blocks.splice(LISTED_QUOTES);
    const unfold = button("link", () => unfold.replaceWith(...folded), `其余 ${folded.length} 处原文 Further quotes`);
    return [
      side === "fact" && edge.origin && element("p", { className: "origin" }, ORIGINS[edge.origin.split(" ")[0]]),
      ...blocks,
      folded.length > 0 && unfold,
      more > 0 && hint(`另有 ${more} 条，见 ${file}。${more} more are in ${file}.`),
    ];
  }
}
