// The verdicts that were given on this page and have not reached the graph yet, over those that the graph has.
//
// A triple has two sides, "fact" and "denial", with a verdict each. An entry is {triple, side, verdict, note, reviewer,
// time, seen, quote, correction, isDownloaded, wasDownloaded}, where `seen` is the triple's state when it was given.
// The page cannot know whether a download worked, so an entry stays until the graph has it.
"use strict";

const REVIEWER_KEY = "reviewer";
const NOTHING_SEEN = "none";
const sideOf = (verdict) => (["confirm", "dismiss"].includes(verdict) ? "denial" : "fact");
const mainSide = (edge) => (edge.isDenied && !edge.isRejected ? "denial" : "fact");
const entryKey = ({ triple, side }) => JSON.stringify([...triple, side]);

class Verdicts {
  constructor(graph, shelf) {
    Object.assign(this, { graph, shelf, listeners: [], latest: 0 });
    const stored = graph.verdicts.map((one) => {
      return { ...one, triple: [one.subject, one.predicate, one.object], side: sideOf(one.verdict), isStored: true };
    });
    this.stored = new Map(stored.map((one) => [entryKey(one), one]));
    shelf.onOutsideChange = () => this.changed();
    reconcile(this);
  }

  entries() {
    return [...this.shelf.values].filter(([key]) => key !== REVIEWER_KEY).map(([, entry]) => entry);
  }

  // The oldest first. An entry with only a note is no verdict.
  pending() {
    return this.entries()
      .filter(({ verdict }) => verdict)
      .sort((one, other) => one.time.localeCompare(other.time));
  }

  get reviewer() {
    return this.shelf.values.get(REVIEWER_KEY) ?? "";
  }

  // A `target` is {triple, side}. Entries and stored verdicts are targets too.
  entryAt(target) {
    return this.shelf.values.get(entryKey(target));
  }

  storedAt(target) {
    return this.stored.get(entryKey(target));
  }

  seenAt(target) {
    return this.graph.edge(target.triple)?.seen ?? this.storedAt(target)?.seen ?? NOTHING_SEEN;
  }

  // The verdict as it will stand: the entry's, or else the graph's.
  at(target) {
    const entry = this.entryAt(target);
    return entry?.verdict ? entry : (this.storedAt(target) ?? { verdict: "" });
  }

  of(edge, side) {
    return this.at({ triple: tripleOf(edge), side });
  }

  // Returns whether it was taken.
  give({ triple, side }, verdict, { quote, correction } = {}) {
    const earlier = this.entryAt({ triple, side });
    const edge = this.graph.edge(triple);
    const [shown] = edge ? quotesOn(edge, side) : [];
    const entry = {
      triple,
      side,
      verdict,
      // A note that went out with one verdict is not about another.
      note: earlier && (!earlier.isDownloaded || earlier.verdict === verdict) ? earlier.note : "",
      seen: this.seenAt({ triple, side }),
      quote: quote ?? (shown && citation(this.graph, shown)),
      correction,
      wasDownloaded: earlier?.wasDownloaded,
    };
    const contrary = contraryEntry(entry, this.pending());
    if (contrary) announce("message", `请先撤销 First undo your verdict on ${contrary.triple.join(" → ")}`);
    else this.decide(entry);
    return !contrary;
  }

  annotate(target, note) {
    const entry = { ...(this.entryAt(target) ?? { ...target, verdict: "" }), note };
    if (entry.verdict || note) this.decide(entry);
    else this.forget(target);
  }

  // Goes back one step: from an entry to what the graph has, and from that to no verdict.
  undo(target) {
    const entry = this.entryAt(target);
    const stored = this.storedAt(target);
    if (entry?.verdict && !entry.wasDownloaded) return this.forget(target);
    // A downloaded file may have been applied, and only a row of the next one can take that back.
    const isOverStored = entry?.verdict && stored && stored.verdict !== entry.verdict;
    this.give(target, isOverStored ? stored.verdict : "clear");
  }

  // Gives the entry again, now in sight of the verdict that it conflicts with.
  insist(entry) {
    const { verdict, quote, correction } = entry;
    if (!this.give(entry, verdict, { quote, correction })) return;
    // A row cannot say what was seen of the edge that it corrects to. With no `seen` it replaces anything.
    if (conflictOf(this, this.entryAt(entry))) this.decide({ ...this.entryAt(entry), seen: "" });
  }

  forget(target) {
    this.shelf.delete(entryKey(target));
    this.changed();
  }

  sign(reviewer) {
    this.shelf.set(REVIEWER_KEY, reviewer.trim().replace(/\s+/g, " "));
    this.changed();
  }

  // Verdicts that were given before the reviewer had a name get it now.
  takeForDownload() {
    for (const entry of this.pending()) {
      this.put({ ...entry, reviewer: entry.reviewer || this.reviewer, isDownloaded: true, wasDownloaded: true });
    }
    this.changed();
    return this.pending();
  }

  decide(entry) {
    this.latest = Math.max(Date.now(), this.latest + 1); // Its time tells an entry from every other.
    this.put({ ...entry, reviewer: this.reviewer, time: new Date(this.latest).toISOString(), isDownloaded: false });
    this.changed();
  }

  put(entry) {
    this.shelf.set(entryKey(entry), entry);
  }

  onChange(listener) {
    this.listeners.push(listener);
  }

  changed() {
    this.listeners.forEach((listener) => listener());
  }
}
