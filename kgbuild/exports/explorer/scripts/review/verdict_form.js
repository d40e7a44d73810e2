// The buttons and the note for one side of a fact: the fact itself, or its denials.
"use strict";

// The first of each pair agrees with what was extracted.
const CHOICES = {
  fact: { accept: "✓ 接受 Accept", reject: "✕ 拒绝 Reject" },
  denial: { confirm: "✓ 确是否定 Denial is right", dismiss: "✕ 误读，删除 Misread: drop it" },
};

const quotesOn = (edge, side) =>
  edge.evidence.filter(({ assertion }) => (assertion === "negated") === (side === "denial"));

// `onGiven` is called after each verdict that is given here.
function verdictForm(verdicts, editor, edge, side, onGiven = () => {}) {
  const target = { triple: tripleOf(edge), side };
  const buttons = Object.entries(CHOICES[side]).map(([value, text]) => {
    const onclick = once(() => verdicts.give(target, value) && onGiven());
    return element("button", { className: value, value, onclick }, text);
  });
  const [quote] = quotesOn(edge, side);
  const correct =
    side === "fact"
      ? button("correct", () => editor.correct(edge, quote, onGiven), "更正 Correct")
      : edge.isDenied && button("correct", () => editor.affirm(edge, quote, onGiven), "原文是肯定 It states the fact…");
  const note = element("textarea", {
    rows: 1,
    maxLength: 2000,
    placeholder: "备注 Note",
    ariaLabel: "备注 Note",
    oninput: () => verdicts.annotate(target, note.value),
  });
  const form = element(
    "div",
    { className: "verdict-form", role: "group", ariaLabel: target.triple.join(" ") },
    ...buttons,
    correct,
    note,
    verdictStatus(verdicts, target),
  );
  return following(form, () => {
    for (const choice of buttons) choice.ariaPressed = choice.value === verdicts.at(target).verdict;
    const own = verdicts.entryAt(target)?.note ?? "";
    if (note.value !== own) note.value = own;
  });
}
