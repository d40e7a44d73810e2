// The panel's list of all verdicts: those that wait in this browser, and those that the graph has.
"use strict";

function verdictsPage(panel) {
  const { verdicts } = panel.facts;
  const pending = verdicts.pending().reverse();
  const isConflict = (entry) => conflictOf(verdicts, entry);
  // A correction is stored as two verdicts, and is listed once.
  const isSecondHalf = ({ corrected_from: triple }) =>
    triple && verdicts.storedAt({ triple, side: "fact" })?.corrected_to;
  const stored = [...verdicts.stored.values()].filter((one) => !verdicts.entryAt(one)?.verdict && !isSecondHalf(one));
  const section = (chinese, english, targets) =>
    targets.length > 0 &&
    element(
      "section",
      {},
      element("h3", {}, `${chinese} `, small(`${english} ${counted(targets.length)}`)),
      panel.inParts(english, targets, (target) => verdictRow(panel, target)),
    );
  return [
    panel.heading("审核结果 ", small("Verdicts")),
    hint("保存后运行下面的命令，图谱才会改变。The graph changes once you save the verdicts and run:"),
    element("p", {}, element("code", {}, `kgbuild review ${VERDICT_FILE}`)),
    element("p", {}, reviewerField(verdicts)),
    !pending.length && !stored.length && hint("还没有审核结果。There are none yet."),
    section("冲突", "In conflict", pending.filter(isConflict)),
    section(
      "未入库",
      "Not applied yet",
      pending.filter((entry) => !isConflict(entry)),
    ),
    section("图谱中", "In the graph", stored),
  ];
}

function verdictRow({ graph, router, facts }, { triple, side, note, isStored }) {
  const found = graph.edge(triple);
  const edge = found && isSame(tripleOf(found), triple) && found;
  return element(
    "div",
    { className: "verdict-row" },
    edge
      ? button("name", () => router.openFact(edge), ...facts.triple(edge, side))
      : element("span", { className: "name" }, triple.join(" → ")),
    edge && facts.notes(edge, MOST_LISTED_WAYS),
    !isStored && note && hint(note),
    verdictStatus(facts.verdicts, { triple, side }),
  );
}
