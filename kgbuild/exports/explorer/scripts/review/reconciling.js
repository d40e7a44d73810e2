// Comparing the browser's entries with a graph that may have been written again since they were made.
"use strict";

function reconcile(verdicts) {
  const { graph, shelf } = verdicts;
  const applied = new Set(graph.appliedTimes);
  for (const [key, kept] of [...shelf.values]) {
    if (key === REVIEWER_KEY) continue;
    const entry = followed(graph, kept.side ? kept : upgraded(kept, verdicts));
    const hasArrived = entry.verdict && (applied.has(entry.time) || isAgreed(verdicts, entry));
    // Only what changes is written, or another tab's newer entry could be overwritten.
    if (hasArrived || entry !== kept) shelf.delete(key);
    if (!hasArrived && entry !== kept) verdicts.put(entry);
  }
}

// The entry under its edge's present names. A short name can come to mean something else, so the quote must be there.
function followed(graph, entry) {
  const edge = graph.edge(entry.triple);
  if (!edge || entry.correction || isSame(tripleOf(edge), entry.triple)) return entry;
  const hasQuote = !entry.quote || edge.evidence.some((quote) => isSame(citation(graph, quote), entry.quote));
  return hasQuote ? { ...entry, triple: tripleOf(edge) } : entry;
}

// Whether a target's verdict has changed since `seen`, which opens with "v", and a digest for each side.
function hasChanged(verdicts, target, seen) {
  const digest = (state) => state.match(/^v(\w*)\.(\w*)/)?.[target.side === "fact" ? 1 : 2] ?? "";
  const now = digest(verdicts.seenAt(target));
  return Boolean(now) && now !== digest(seen);
}

// Whether the graph says what the entry says, although its row was not stored as it stands.
function isAgreed(verdicts, entry) {
  const stored = verdicts.storedAt(entry);
  if (entry.verdict === "clear") return !stored;
  if (!stored || !hasChanged(verdicts, entry, entry.seen)) return false;
  const isOwn = stored.reviewer === entry.reviewer;
  if (entry.correction) return !entry.seen && !stored.time && isOwn && entry.isDownloaded;
  return stored.verdict === entry.verdict && !(isOwn && stored.time) && (!entry.note || entry.note === stored.note);
}

// The verdict that came without the entry's reviewer seeing it. `kgbuild review` would not store the entry over it.
function conflictOf(verdicts, entry) {
  if (!entry?.verdict || !entry.seen) return undefined;
  const unseenAt = (target, seen) => {
    const stored = verdicts.storedAt(target) ?? { verdict: "clear" };
    const isOwnOlder =
      stored.reviewer === (entry.reviewer || verdicts.reviewer) && stored.time && stored.time < entry.time;
    return hasChanged(verdicts, target, seen) && !isOwnOlder ? stored : undefined;
  };
  const triple = entry.correction?.triple ?? entry.triple;
  const onNewTriple = isSame(triple, entry.triple) ? undefined : unseenAt({ triple, side: "fact" }, NOTHING_SEEN);
  return unseenAt(entry, entry.seen) ?? onNewTriple;
}

// Another entry that says the opposite of some triple, as a correction can. A file with both would be refused.
function contraryEntry(entry, others) {
  const effects = ({ triple, side, verdict, correction }) =>
    new Map([
      [entryKey({ triple, side }), correction ? "reject" : verdict],
      ...(correction ? [[entryKey({ triple: correction.triple, side }), "accept"]] : []),
    ]);
  const own = effects(entry);
  const contradicts = (other) => [...effects(other)].some(([key, verdict]) => (own.get(key) ?? verdict) !== verdict);
  return others.find((other) => entryKey(other) !== entryKey(entry) && contradicts(other));
}

// Pages of kgbuild 0.3 kept entries with no side, and the edge's verdict as JSON in `seen`.
function upgraded({ triple, verdict, note, reviewer = "", time, seen, isSaved, wasSaved }, verdicts) {
  const edge = verdicts.graph.edge(triple);
  if (verdict === "reject" && edge?.isDenied && !edge.isRejected) verdict = "dismiss"; // Its button said "Misread".
  const entry = { triple, side: sideOf(verdict), verdict, note, reviewer, time: new Date(time).toISOString() };
  const stored = verdicts.storedAt(entry);
  const review = JSON.parse(seen);
  const wasSeen = stored && ["verdict", "reviewer", "note"].every((name) => review[name] === stored[name]);
  return { ...entry, seen: wasSeen ? stored.seen : NOTHING_SEEN, isDownloaded: isSaved, wasDownloaded: wasSaved };
}
