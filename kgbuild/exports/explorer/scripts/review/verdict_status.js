// How a verdict stands: as a badge beside its fact, and in full, with Undo and any conflict.
"use strict";

const BADGES = {
  accept: "已接受 accepted",
  reject: "已拒绝 rejected",
  correct: "已更正 corrected",
  add: "已补充 added",
  confirm: "否定无误 denial confirmed",
  dismiss: "否定已删除 denial dismissed",
  clear: "已撤回 withdrawn",
};

// `FactView` calls `update` whenever a verdict changes, here or in another tab.
function following(made, update) {
  made.dataset.followsVerdicts = "";
  made.update = update;
  update();
  return made;
}

function verdictBadges(verdicts, edge) {
  const badges = element("span", {});
  return following(badges, () => {
    const given = ["fact", "denial"].map((side) => verdicts.of(edge, side)).filter(({ verdict }) => verdict);
    badges.replaceChildren(
      ...given.map((one) => flag(`verdict ${one.verdict}`, BADGES[badgeOf(one)])),
      ...given.filter((one) => !one.isStored && conflictOf(verdicts, one)).map(() => flag("forbids", "冲突 conflict")),
    );
  });
}

const badgeOf = (one) => (one.corrected_to ? "correct" : one.verdict);
const signed = (one) =>
  [BADGES[badgeOf(one)], one.reviewer, one.time?.slice(0, 10), one.note].filter(Boolean).join(" · ");

function verdictStatus(verdicts, target) {
  const status = element("div", { className: "verdict-status", role: "status" });
  return following(status, () => {
    // Left alone while it says the same, or a click on Undo that ends a note would lose its button.
    const entry = verdicts.entryAt(target);
    const state = JSON.stringify([entry && { ...entry, note: "", time: "" }, conflictOf(verdicts, entry)]);
    if (state !== status.state) status.replaceChildren(...statusLines(verdicts, target).filter(Boolean));
    status.state = state;
  });
}

function statusLines(verdicts, target) {
  const entry = verdicts.entryAt(target);
  const stored = verdicts.storedAt(target);
  const conflict = conflictOf(verdicts, entry);
  const undo = button(
    "undo",
    once(() => verdicts.undo(target)),
    "撤销 Undo",
  );
  const line = (className, ...children) => element("p", { className }, ...children);
  if (conflict) {
    return [
      line(
        "conflict",
        `冲突 Conflict. 你的 Yours: ${BADGES[entry.verdict]}. 图谱中已是 The graph now has: ${signed(conflict)} `,
        button(
          "undo",
          once(() => verdicts.insist(entry)),
          "坚持我的 Keep mine",
        ),
        button(
          "undo",
          once(() => verdicts.forget(entry)),
          "采用对方的 Take theirs",
        ),
      ),
    ];
  }
  const isPending = entry?.verdict;
  const corrected = stored?.corrected_to ? ` → ${stored.corrected_to.join(" → ")}` : "";
  return [
    stored && line("", small("图谱中 In the graph: "), signed(stored), corrected, !isPending && undo),
    entry && !isPending && line("", small("给出结论后，备注才会保存。A note is saved only with a verdict.")),
    entry?.correction && line("correction", wordedCorrection(verdicts.graph, entry)),
    isPending &&
      line(
        "",
        `${BADGES[entry.verdict]} `,
        small(
          entry.isDownloaded
            ? "已请求下载，尚未入库 Download requested, not applied yet"
            : "尚未下载 Not downloaded yet",
        ),
        (stored || entry.verdict !== "clear") && undo,
      ),
  ];
}

function wordedCorrection(graph, { correction }) {
  const ways = correction.quotes
    .filter(({ qualifiers }) => qualifiers)
    .map(
      ({ qualifiers }) =>
        qualifiers.map(({ kind, text }) => `${kindName(graph, kind)}：${text}`).join("；") || "无限定 no qualifiers",
    );
  return correction.triple.join(" → ") + ways.map((way) => `（${way}）`).join("");
}
