// The verdicts that were given on this page and have not reached the graph yet.
//
// An entry is {triple, verdict, note, time, isSaved, wasSaved, seen}. It stays after it is saved, so the newest file
// always has them all. It goes when the page comes back with another state of its edge than the one `seen`.
"use strict";

const REVIEWER_KEY = "reviewer";

class Verdicts {
  constructor(graph, shelf) {
    Object.assign(this, { graph, shelf, listeners: [] });
    shelf.onOutsideChange = () => this.changed();
    for (const entry of this.entries()) this.reconcile(entry);
  }

  // The graph may have been written again, and its names merged, since the verdict was given.
  reconcile(entry) {
    const edge = this.graph.edge(entry.triple);
    const seen = stateOf(edge);
    const triple = edge ? tripleOf(edge) : entry.triple;
    const isSettled = entry.isSaved && (seen !== entry.seen || (entry.verdict === "clear" && !edge?.review));
    if (isSettled || String(triple) !== String(entry.triple)) this.shelf.delete(JSON.stringify(entry.triple));
    if (!isSettled) this.put({ ...entry, seen, triple });
  }

  entries() {
    return [...this.shelf.values].filter(([key]) => key !== REVIEWER_KEY).map(([, entry]) => entry);
  }

  // The oldest first. An entry with only a note is no verdict.
  all() {
    return this.entries()
      .filter(({ verdict }) => verdict)
      .sort((one, other) => one.time - other.time);
  }

  get unsaved() {
    return this.all().filter(({ isSaved }) => !isSaved).length;
  }

  get reviewer() {
    return this.shelf.values.get(REVIEWER_KEY) ?? "";
  }

  // The entry, or else what the graph has. Only an entry has a `triple`.
  of(edge) {
    return this.shelf.values.get(JSON.stringify(tripleOf(edge))) ?? storedVerdict(edge);
  }

  // `changes` has a verdict, a note or both. An empty verdict withdraws the present one.
  give(edge, changes) {
    const triple = tripleOf(edge);
    const stored = storedVerdict(edge);
    const entry = { ...this.of(edge), ...changes, triple, time: Date.now(), isSaved: false, seen: stateOf(edge) };
    // The store has a verdict, or may have got one from a saved file. Only a row of the next file can take that back.
    if (!entry.verdict && (stored.verdict || entry.wasSaved)) entry.verdict = "clear";
    if (!entry.wasSaved && entry.verdict === stored.verdict && entry.note === stored.note) return this.forget(triple);
    this.put(entry);
    this.changed();
  }

  forget(triple) {
    this.shelf.delete(JSON.stringify(triple));
    this.changed();
  }

  sign(reviewer) {
    this.shelf.set(REVIEWER_KEY, reviewer);
  }

  // Returns the verdicts, and counts them as saved. One that was saved before keeps the name that it was saved under.
  takeForSaving() {
    for (const entry of this.all()) {
      this.put({
        ...entry,
        reviewer: (entry.isSaved && entry.reviewer) || this.reviewer,
        isSaved: true,
        wasSaved: true,
      });
    }
    this.changed();
    return this.all();
  }

  put(entry) {
    this.shelf.set(JSON.stringify(entry.triple), entry);
  }

  onChange(listener) {
    this.listeners.push(listener);
  }

  changed() {
    this.listeners.forEach((listener) => listener());
  }
}

const storedVerdict = ({ review }) => ({ verdict: review?.verdict ?? "", note: review?.note ?? "" });
const stateOf = (edge) => JSON.stringify(edge ? (edge.review ?? "not reviewed") : "not on the page");
