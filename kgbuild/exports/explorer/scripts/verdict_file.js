// The file that `kgbuild review` reads: CSV that Excel shows as text, with a byte-order mark for the Chinese.
"use strict";

const VERDICT_FILE = "verdicts.csv";

function csvCell(value) {
  let text = value.replace(/[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]/g, "").trim();
  // `kgbuild review` takes off an apostrophe that guards a formula. A space keeps it from taking the user's own.
  if (/^[-=+@＝＋－＠]/.test(text)) text = `'${text}`;
  else if (/^'\s*[-=+@＝＋－＠]/.test(text)) text = ` ${text}`;
  return `"${text.replaceAll('"', '""')}"`;
}

function verdictFile(entries) {
  const rows = [
    ["subject", "predicate", "object", "verdict", "note", "reviewer"],
    ...entries.map(({ triple, verdict, note, reviewer }) => [...triple, verdict, note, reviewer]),
  ];
  return new Blob(["\ufeff", ...rows.map((row) => `${row.map(csvCell).join(",")}\r\n`)], { type: "text/csv" });
}
