// The file that `kgbuild review` reads: CSV that Excel shows as text, with a byte-order mark for the Chinese.
"use strict";

const VERDICT_FILE = "verdicts.csv";
const VERDICT_COLUMNS = [
  ...["subject", "predicate", "object", "verdict", "note", "reviewer"],
  ...["new subject", "new predicate", "new object", "new qualifiers", "doc", "evidence", "time", "seen"],
];

function csvCell(value) {
  let text = value.replace(/[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]/g, "").trim();
  // `kgbuild review` takes off an apostrophe that guards a formula. A space keeps it from taking the user's own.
  if (/^[-=+@＝＋－＠]/.test(text)) text = `'${text}`;
  else if (/^'\s*[-=+@＝＋－＠]/.test(text)) text = ` ${text}`;
  return `"${text.replaceAll('"', '""')}"`;
}

// A correction has a row for each quote that it changes.
function verdictRows({ triple, side, verdict, note, reviewer, seen = "", time = "", quote, correction }) {
  const word = verdict === "clear" ? `clear ${side}` : verdict === "add" ? "accept" : verdict;
  const newNames = triple.map((name, index) =>
    correction && correction.triple[index] !== name ? correction.triple[index] : "",
  );
  return (correction?.quotes ?? [quote ?? {}]).map(({ doc = "", evidence = "", qualifiers }) => {
    const worded = qualifiers ? qualifiers.map(({ kind, text }) => `${kind}: ${text}`).join("; ") || "none" : "";
    return [...triple, word, note, reviewer, ...newNames, worded, doc, evidence, time, seen];
  });
}

function verdictFile(entries) {
  const rows = [VERDICT_COLUMNS, ...entries.flatMap(verdictRows)];
  return new Blob(["\ufeff", ...rows.map((row) => `${row.map(csvCell).join(",")}\r\n`)], { type: "text/csv" });
}
