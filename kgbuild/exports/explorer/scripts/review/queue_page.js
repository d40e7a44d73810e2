// The queue: one fact at a time, the likeliest harm first, with every side of it on one screen.
"use strict";

const REASON_WORDS = {
  disputed: "有争议",
  again: "（审核后新增）",
  doubtful: "存疑的",
  treatment: "治疗",
  dose: "剂量",
  denial: "否定",
  fact: "事实",
  reviewed: "已审核",
};
const QUEUE_KEYS =
  "A 接受 accept · R 拒绝 reject · C 更正 correct · M 备注 note · N 下一条 next · P 上一条 previous · U 撤销 undo";

class Queue {
  constructor(graph, verdicts, router) {
    Object.assign(this, { graph, verdicts, router, given: [] });
    document.addEventListener("keydown", (event) => this.press(event));
  }

  // Each is {edge, side}: the fact, its denials, and the edges that contradict it.
  sidesOf({ edge, against }) {
    const own = edge.isDenied ? ["denial"] : quotesOn(edge, "denial").length ? ["fact", "denial"] : ["fact"];
    return [...own.map((side) => ({ edge, side })), ...against.map((other) => ({ edge: other, side: "fact" }))];
  }

  // An old acceptance does not answer what has come against it since.
  isDecided({ edge, side }) {
    const { verdict, isStored } = this.verdicts.of(edge, side);
    return Boolean(verdict) && verdict !== "clear" && !(isStored && side === "fact" && edge.assertion === "disputed");
  }

  isDone(item) {
    return this.isDecided({ edge: item.edge, side: mainSide(item.edge) });
  }

  itemOf(edge) {
    return this.graph.queue.find((item) => item.edge === edge) ?? this.graph.queue.find((item) => !this.isDone(item));
  }

  // The next one that is not done, going round to those that were skipped.
  goOn() {
    const { queue } = this.graph;
    const at = queue.indexOf(this.item);
    const next = [...queue.slice(at + 1), ...queue.slice(0, at + 1)].find((item) => !this.isDone(item));
    this.router.openQueue(next?.edge ?? null);
  }

  goBack() {
    const { queue } = this.graph;
    this.router.openQueue((this.item ? queue[Math.max(0, queue.indexOf(this.item) - 1)] : queue.at(-1))?.edge ?? null);
  }

  afterVerdict(item, { edge, side }) {
    this.given.push({ item, target: { triple: tripleOf(edge), side } });
    if (this.sidesOf(item).every((one) => this.isDecided(one))) this.goOn();
    else this.router.openQueue(item.edge);
  }

  undoLast() {
    const last = this.given.pop();
    if (!last) return;
    if (this.verdicts.entryAt(last.target)?.verdict) this.verdicts.undo(last.target);
    this.router.openQueue(last.item.edge);
  }

  press(event) {
    const isTyping = event.target.matches("input, textarea, select");
    const isModified = event.ctrlKey || event.metaKey || event.altKey;
    if (this.router.view.page !== "queue" || document.querySelector("dialog[open]") || isModified) return;
    if (isTyping) return void (event.key === "Escape" && !event.isComposing && event.target.blur());
    const current = (selector) => document.querySelector(`.side.current .verdict-form > ${selector}`);
    const action = {
      a: () => current(":is(.accept, .confirm)")?.click(),
      r: () => current(":is(.reject, .dismiss)")?.click(),
      c: () => current(".correct")?.click(),
      m: () => current("textarea")?.focus(),
      n: () => this.goOn(),
      p: () => this.goBack(),
      u: () => this.undoLast(),
    }[event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    if (!event.repeat) action(); // A key that is held down must not judge facts unseen.
  }

  page(panel) {
    const item = (this.item = this.itemOf(panel.view.edge));
    if (!item)
      return [this.bar(), panel.heading("已全部审核 ", small("Nothing is left to review")), this.lastVerdict()];
    const sides = this.sidesOf(item);
    const current = sides.find((one) => !this.isDecided(one)) ?? sides[0];
    const reason = item.reason.split(" ").map((word) => REASON_WORDS[word] ?? "");
    return [
      this.bar(),
      panel.heading(`${reason.join("")} `, small(item.reason)),
      element(
        "div",
        { className: "sides" },
        ...sides.map((one) => this.side(panel.facts, item, one, one === current)),
        sides.length === 1 && this.sameQuote(panel.facts, item),
      ),
      this.lastVerdict(),
    ];
  }

  side(facts, item, { edge, side }, isCurrent) {
    const onGiven = () => this.afterVerdict(item, { edge, side });
    const isCaution = (other) => edge === item.edge && side === "fact" && !item.against.includes(other);
    return element(
      "article",
      { className: `side ${isCurrent ? "current" : ""}` },
      element(
        "h3",
        {},
        ...facts.triple(edge, side),
        " ",
        side === mainSide(edge) && small(facts.figures(edge)),
        ...(side === "fact" ? facts.flags(edge) : []),
      ),
      side === mainSide(edge) && facts.notes(edge, MOST_LISTED_WAYS),
      facts.form(edge, side, onGiven),
      ...facts.evidence(edge, side, { isRoomy: !narrowScreen.matches, onGiven }),
      ...edge.against.filter(isCaution).map((other) => facts.otherSide(other)),
    );
  }

  // A sentence that was misread once is often misread again, and need not be read twice.
  sameQuote(facts, item) {
    const [quote] = item.edge.evidence;
    const isThere = ({ evidence: [other, ...more] }) =>
      other && !more.length && other.excerpt === quote.excerpt && isSame(other.span, quote.span);
    const others = quote ? this.graph.queue.filter((one) => one !== item && isThere(one.edge)) : [];
    const row = ({ edge }) =>
      element(
        "div",
        { className: "verdict-row" },
        element("p", {}, ...facts.triple(edge), ...facts.flags(edge), facts.notes(edge)),
        facts.form(edge, mainSide(edge)),
      );
    const heading = element("h3", {}, "同一句的其他事实 ", small("Other facts from this quote"));
    return others.length > 0 && element("section", { className: "same-quote" }, heading, ...others.map(row));
  }

  bar() {
    const { queue, rejectedCount } = this.graph;
    const total = queue.length + rejectedCount; // Rejected edges leave the queue, and still count as work done.
    const progress = element("progress", { max: total || 1, ariaLabel: "进度 Progress" });
    const count = element("b", { id: "progress" });
    const bar = element(
      "div",
      { className: "queue-bar" },
      button("", () => this.goBack(), "‹ 上一条 Previous"),
      button("", () => this.goOn(), "下一条 Next ›"),
      progress,
      count,
      element("small", { className: "keys" }, QUEUE_KEYS),
    );
    return following(bar, () => {
      progress.value = queue.filter((item) => this.isDone(item)).length + rejectedCount;
      count.textContent = `${counted(progress.value)} / ${counted(total)}`;
    });
  }

  lastVerdict() {
    const { target } = this.given.at(-1) ?? {};
    const verdict = target && this.verdicts.entryAt(target)?.verdict;
    const undo = button(
      "undo",
      once(() => this.undoLast()),
      "撤销 Undo",
    );
    return (
      verdict &&
      element(
        "p",
        { className: "last-verdict" },
        element("span", {}, `${BADGES[verdict]}: ${target.triple.join(" → ")}`),
        undo,
      )
    );
  }
}
