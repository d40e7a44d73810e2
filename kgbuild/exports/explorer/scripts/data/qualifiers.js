// What must be said beside a fact. The lists and the drawing both take it from here.
"use strict";

// Each is {kind, label, english, text}: a line for each way in which the fact is stated, and for each exception.
// `kind` is also the class that styles it.
function notesOn(graph, edge, mostWays = Infinity) {
  const ways = edge.ways.map((way) => wayNote(graph, way, edge.isConditional));
  // "Also when" implies the plain way. Beside a grade it must be said, or an outright ban would look like a relative one.
  const general = ways.some(({ kind, text }) => kind === "general" && text)
    ? ways.filter(({ kind }) => kind === "general")
    : [];
  const shown = [...general, ...ways.filter(({ kind }) => kind !== "general")];
  const room = Math.max(mostWays, general.length);
  if (shown.length > room + 1) {
    const more = shown.splice(room).length;
    shown.push({ kind: "general", label: `另有 ${more} 种情形`, english: `${more} more cases`, text: "" });
  }
  return [...doseNotes(graph, edge), ...shown, ...edge.exceptions.map((one) => exceptionNote(graph, edge, one))];
}

const limits = (graph, kind) => Boolean(graph.kinds.get(kind)?.limits);
const kindName = (graph, kind) => graph.kinds.get(kind)?.chinese || kind;

// Such as "合并糖尿病 + 老年（级别：首选）". All the conditions of one way hold together.
function wordedWay(graph, way) {
  const entries = Object.entries(way);
  const conditions = entries.filter(([kind]) => limits(graph, kind)).flatMap(([, texts]) => texts);
  const others = entries.filter(([kind]) => !limits(graph, kind));
  const remarks = others.map(([kind, texts]) => `${kindName(graph, kind)}：${texts.join("、")}`).join("；");
  return conditions.length && remarks ? `${conditions.join(" + ")}（${remarks}）` : conditions.join(" + ") || remarks;
}

function wayNote(graph, way, isConditional) {
  const text = wordedWay(graph, way);
  if (!Object.keys(way).some((kind) => limits(graph, kind))) {
    return { kind: "general", text, ...(!text && { label: "一般情况", english: "in general" }) };
  }
  return {
    kind: "condition",
    text,
    ...(isConditional ? { label: "仅限", english: "only when" } : { label: "亦见于", english: "also when" }),
  };
}

function exceptionNote(graph, edge, { way, edge: other }) {
  const what = other === edge ? "文献否定" : (other?.predicate ?? "");
  return { kind: "exception", label: "例外", english: "except", text: `${wordedWay(graph, way)}：${what}` };
}

// A dose means little without whom it is for. Where the model found no condition, the text may still show it.
function doseNotes(graph, edge) {
  const isBare = graph.doseTypes.includes(edge.object.types[0]) && edge.evidence.length && !edge.isConditional;
  const quote = isBare && edge.evidence.find((one) => !one.qualifiers.some(({ kind }) => limits(graph, kind)));
  const text = quote && leadIn(graph, quote);
  return text ? [{ kind: "general", label: "原文", english: "text", text }] : [];
}

// For a fact that an entity's page took from a linked name.
function linkNotes(edge, node) {
  const own = ownEnd(edge, node);
  return own === node ? [] : [{ kind: "linked", label: "文中称", english: "under", text: own.name }];
}
