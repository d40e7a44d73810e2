// The controls for verdicts: under a fact, beside its name, and in the header.
"use strict";

const CHOICES = { accept: "✓ 接受 Accept", reject: "✕ 拒绝 Reject" };
// "Accept" would leave it open whether the fact is meant, or its denial.
const CHOICES_ON_DENIAL = {
  accept: "事实成立，加入图谱 It is true: add it",
  reject: "抽取有误，删除 Misread: drop it",
};
const BADGES = { accept: "已接受 accepted", reject: "已拒绝 rejected", clear: "已撤回 withdrawn" };

// `FactView` calls `update` whenever a verdict changes, here or in another tab.
function following(made, update) {
  made.dataset.followsVerdicts = "";
  made.update = update;
  update();
  return made;
}

function verdictBadge(verdicts, edge) {
  const badge = element("span", {});
  return following(badge, () => {
    const { verdict } = verdicts.of(edge);
    Object.assign(badge, {
      className: `flag verdict ${verdict}`,
      textContent: BADGES[verdict] ?? "",
      hidden: !verdict,
    });
  });
}

function verdictForm(verdicts, edge) {
  const buttons = Object.entries(edge.isDenied ? CHOICES_ON_DENIAL : CHOICES).map(([verdict, text]) =>
    element(
      "button",
      {
        className: verdict,
        value: verdict,
        onclick: () => verdicts.give(edge, { verdict: verdicts.of(edge).verdict === verdict ? "" : verdict }),
      },
      text,
    ),
  );
  const note = element("textarea", {
    rows: 1,
    maxLength: 2000,
    placeholder: "备注 Note",
    ariaLabel: "备注 Note",
    oninput: () => verdicts.give(edge, { note: note.value }),
  });
  const status = element("small", { role: "status" });
  const form = element(
    "div",
    { className: "verdict-form", role: "group", ariaLabel: tripleOf(edge).join(" ") },
    edge.against.length > 0 && small(`审核 Your verdict on ${tripleOf(edge).join(" → ")}`),
    ...buttons,
    note,
    status,
  );
  return following(form, () => {
    const entry = verdicts.of(edge);
    for (const choice of buttons) choice.ariaPressed = choice.value === entry.verdict;
    if (note.value !== entry.note) note.value = entry.note;
    status.textContent = !entry.triple
      ? ""
      : !entry.verdict
        ? "接受或拒绝后，备注才会保存。A note is saved only with a verdict."
        : entry.isSaved
          ? "已保存，等待 kgbuild review。Saved, and waiting for kgbuild review."
          : "尚未保存 Not saved yet";
  });
}

function setUpVerdictBar(verdicts, router) {
  const isAtRisk = () => !verdicts.shelf.isLasting && verdicts.unsaved > 0;
  const update = () => {
    const count = verdicts.all().length,
      { unsaved } = verdicts;
    byId("verdict-count").textContent = count || "";
    byId("unsaved").textContent = unsaved ? `${unsaved} 未保存 unsaved` : "";
    byId("save").hidden = !count;
    announce(
      "at-risk",
      isAtRisk()
        ? "浏览器无法暂存审核结果，请在关闭前保存。This browser cannot keep your verdicts: save them before you leave."
        : "",
    );
  };
  byId("verdicts").onclick = () => router.openPage("verdicts");
  byId("save").onclick = () => download(VERDICT_FILE, verdictFile(verdicts.takeForSaving()));
  addEventListener("beforeunload", (event) => isAtRisk() && event.preventDefault());
  verdicts.onChange(update);
  update();
}
