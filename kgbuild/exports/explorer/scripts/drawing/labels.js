// The words of the drawing, broken into lines. A label is {kind, text, size, width, height}.
"use strict";

const LABEL_SIZES = { centre: 16, name: 14, heading: 12, note: 12, caption: 12 };
const LINE_HEIGHT = 1.3;
const MOST_DRAWN_WAYS = 2;
const MOST_NAMED_GROUPS = 6;
const FONT_FAMILY = "sans-serif";
const ruler = new OffscreenCanvas(1, 1).getContext("2d");

// What a line never breaks inside: a word in letters, or a number with its unit, as in 12.5～25mg and 1次/日.
// Closing punctuation stays with it.
const UNBROKEN =
  /[（“]?(?:(?:[^\p{Script=Han}\s，。、；：（）“”]+(?:(?<=[\d/])\p{Script=Han}{1,2})?)+|.)[，。、；：）”]*/gsu;

function label(kind, text, room, style = "") {
  const size = LABEL_SIZES[kind];
  ruler.font = `${kind === "centre" || kind === "heading" ? "bold " : ""}${size}px ${FONT_FAMILY}`;
  const widthOf = (words) => ruler.measureText(words).width;
  const pieces = (text.match(UNBROKEN) ?? []).flatMap((piece) => (widthOf(piece) > room ? [...piece] : [piece]));
  const lines = [""];
  for (const piece of pieces) {
    if (widthOf(lines.at(-1) + piece.trimEnd()) > room) lines.push(piece.trimStart());
    else lines[lines.length - 1] += piece;
  }
  const width = Math.max(...lines.map(widthOf));
  return { kind, style, text: lines.join("\n"), size, width, height: lines.length * size * LINE_HEIGHT };
}

// Its lines are of about one length.
function centreLabel(name, room) {
  const whole = label("centre", name, Infinity);
  return whole.width <= room
    ? whole
    : label("centre", name, Math.min(room, whole.width / Math.ceil(whole.width / room) + whole.size * 0.9));
}

// A group's heading says how much of the group is drawn.
function headingLabel(graph, group, room) {
  const { drawn, edges, predicate } = group;
  const count = drawn.length < edges.length ? `${drawn.length}/${edges.length}` : "";
  const words = [groupName(group), graph.english.get(predicate), count];
  return label("heading", words.filter(Boolean).join(" "), room, groupClass(group));
}

const groupName = ({ isDenied, leads, predicate }) =>
  `${isDenied ? "否定 denied: " : ""}${leads ? "" : "← "}${predicate}`;

// The neighbour's name, and under it whatever limits the fact.
function factLabels(graph, edge, centre, room) {
  const notes = [...notesOn(graph, edge, edge.isConditional ? MOST_DRAWN_WAYS : 1), ...linkNotes(edge, centre)];
  if (edge.assertion in ASSERTION_FLAGS && !edge.isDenied) {
    notes.unshift({ kind: edge.assertion, text: ASSERTION_FLAGS[edge.assertion] });
  }
  return [
    label("name", otherEnd(edge, centre).name, room),
    ...notes.map((note) => label("note", [note.label, note.text].filter(Boolean).join(" "), room, note.kind)),
  ];
}

// Under each star, so that a saved picture never passes for all that is known.
function omissionLabels({ groups }, room) {
  const leftOut = (some) => some.reduce((sum, { edges, drawn }) => sum + edges.length - drawn.length, 0);
  const listed = (some) =>
    some.filter((group) => leftOut([group])).map((group) => `${groupName(group)} ${leftOut([group])}`);
  const warnings = listed(groups.filter(({ warning }) => warning));
  const others = groups
    .filter(({ warning, isDenied }) => !warning && !isDenied)
    .sort((one, other) => leftOut([other]) - leftOut([one]));
  const unnamed = leftOut(others.slice(MOST_NAMED_GROUPS));
  const denied = leftOut(groups.filter(({ isDenied }) => isDenied));
  const rest = [
    ...listed(others.slice(0, MOST_NAMED_GROUPS)),
    unnamed && `其余 others ${unnamed}`,
    denied && `否定 denied ${denied}`,
  ].filter(Boolean);
  return [
    warnings.length > 0 && label("caption", `未画出的警示 Warnings not drawn: ${warnings.join("、")}`, room, "forbids"),
    rest.length > 0 && label("caption", `未画出 Not drawn: ${rest.join("、")}`, room),
  ].filter(Boolean);
}
