// The header's count of verdicts, and downloading them under the reviewer's name.
"use strict";

function setUpSaving(verdicts) {
  const count = (test) => verdicts.pending().filter(test).length;
  const isAtRisk = () => !verdicts.shelf.isLasting && verdicts.pending().length > 0;
  const save = () => {
    download(VERDICT_FILE, verdictFile(verdicts.takeForDownload()));
    announce(
      "message",
      `请确认浏览器已下载 ${VERDICT_FILE}，再运行 Check that the browser downloaded it, then run: kgbuild review ${VERDICT_FILE}`,
    );
  };
  const update = () => {
    const pending = count(() => true);
    const conflicts = count((entry) => conflictOf(verdicts, entry));
    byId("save").hidden = !pending;
    byId("unapplied").textContent = `${pending} 未入库 not applied`;
    byId("conflicts").textContent = conflicts ? `${conflicts} 冲突 in conflict` : "";
    const risk =
      "浏览器无法暂存审核结果，关闭前请确认已下载。This browser cannot keep your verdicts: make sure that they are downloaded before you leave.";
    announce("at-risk", isAtRisk() ? risk : "");
  };
  byId("save").onclick = () => (verdicts.reviewer ? save() : byId("signing").showModal());
  byId("signing").onsubmit = () => {
    verdicts.sign(byId("signature").value);
    save();
  };
  byId("cancel-signing").onclick = () => byId("signing").close();
  addEventListener("beforeunload", (event) => isAtRisk() && event.preventDefault());
  verdicts.onChange(update);
  update();
}

function reviewerField(verdicts) {
  const input = element("input", {
    value: verdicts.reviewer,
    maxLength: 100,
    size: 10,
    oninput: () => verdicts.sign(input.value),
  });
  return element("label", {}, "审核人 ", small("Reviewer "), input);
}
