// The dialog in which a fact is corrected or added. Words that are marked in the quote go into its fields.
"use strict";

// A blank between two hanzi is the end of a line in the document.
const WRAP_IN_HANZI = /(?<=\p{Script=Han}) (?=\p{Script=Han})/gu;

class Editor {
  constructor(graph, verdicts) {
    Object.assign(this, { graph, verdicts, dialog: byId("editor") });
  }

  correct(edge, quote, onGiven) {
    const target = { triple: tripleOf(edge), side: "fact" };
    const cited = quote ? citation(this.graph, quote) : {};
    const earlier = this.verdicts.entryAt(target)?.correction;
    const isThis = ({ doc, evidence }) => doc === cited.doc && evidence === cited.evidence;
    const stated = qualifiersOf(quote);
    const start = {
      triple: earlier?.triple ?? target.triple,
      qualifiers: earlier?.quotes.find(isThis)?.qualifiers ?? stated,
    };
    this.open(["更正 ", small("Correct")], quote, start, ({ triple, qualifiers }) => {
      const keepsNames = isSame(triple, target.triple);
      const isRequalified = !isSame(qualifiers, stated);
      // Under the same names, each quote can have a correction of its own.
      const others = keepsNames && isSame(earlier?.triple, triple) ? earlier.quotes.filter((one) => !isThis(one)) : [];
      const quotes = [
        ...others,
        ...(keepsNames && !isRequalified ? [] : [{ ...cited, qualifiers: isRequalified ? qualifiers : undefined }]),
      ];
      const isTaken = quotes.length
        ? this.verdicts.give(target, "correct", { correction: { triple, quotes } })
        : this.verdicts.give(target, "accept");
      return isTaken && (onGiven?.(), true);
    });
  }

  add(edge, quote) {
    const start = { triple: [edge.subject.name, edge.predicate, ""], qualifiers: [] };
    this.open(["补充事实 ", small("Add a fact")], quote, start, (fact) => this.giveAdded(edge, quote, fact));
  }

  // For a sentence that was read as a denial, and states the fact.
  affirm(edge, quote, onGiven) {
    const start = { triple: tripleOf(edge), qualifiers: qualifiersOf(quote) };
    this.open(["删除否定，补充事实 ", small("Drop the denial, and add the fact")], quote, start, (fact) => {
      const isTaken =
        this.giveAdded(edge, quote, fact) && this.verdicts.give({ triple: start.triple, side: "denial" }, "dismiss");
      return isTaken && (onGiven?.(), true);
    });
  }

  giveAdded(edge, quote, { triple, qualifiers }) {
    const words = [triple[0], triple[2], ...qualifiers.map(({ text }) => text)].filter(
      (one) => !tripleOf(edge).includes(one),
    );
    const quotes = [{ ...citation(this.graph, quote, spanWith(this.graph, quote, words)), qualifiers }];
    const isTaken = this.verdicts.give({ triple, side: "fact" }, "add", { correction: { triple, quotes } });
    if (isTaken) announce("message", `${BADGES.add}: ${triple.join(" → ")}`);
    return isTaken;
  }

  // `give` takes the fact that was entered, and returns whether that is done with.
  open(title, quote, start, give) {
    const fields = new FactFields(this.graph, start);
    const block = quote && quoteBlock(this.graph, quote);
    const problem = element("p", { className: "conflict", role: "alert", hidden: true });
    const onsubmit = (event) => {
      event.preventDefault();
      const fault = fields.fault();
      this.dialog.close(); // First, so that the queue can take the focus.
      if (!fault && give(fields.value)) return;
      this.dialog.showModal();
      Object.assign(problem, { textContent: fault || byId("message").textContent, hidden: false });
    };
    const form = element(
      "form",
      { onsubmit },
      element("h2", {}, ...title),
      block,
      block && markingBar(block, fields),
      fields.element,
      problem,
      element(
        "p",
        { className: "dialog-buttons" },
        button("", () => this.dialog.close(), "取消 Cancel"),
        element("button", { className: "primary" }, "确定 Done"),
      ),
    );
    this.dialog.replaceChildren(form);
    this.dialog.showModal();
    if (!narrowScreen.matches) fields.object.focus();
  }
}

const qualifiersOf = (quote) => (quote?.qualifiers ?? []).map(({ kind, text }) => ({ kind, text: tidied(text) }));

// Buttons that put the words which are marked in the quote into a field.
function markingBar(block, fields) {
  let marked = "";
  const uses = fields.uses().map(([title, fill]) => {
    const use = button("", () => fill(marked), ...title);
    use.onpointerdown = (event) => event.preventDefault(); // Or the click would end the selection.
    return Object.assign(use, { disabled: true });
  });
  document.onselectionchange = () => {
    const selection = getSelection();
    if (!block.contains(selection.anchorNode) || !block.contains(selection.focusNode) || selection.isCollapsed) return;
    marked = tidied(selection.toString()).replace(WRAP_IN_HANZI, "");
    for (const use of uses) use.disabled = !marked;
  };
  return element(
    "p",
    { className: "marking" },
    small("选中原文中的词，用作 Mark words in the quote, and use them as "),
    ...uses,
  );
}
