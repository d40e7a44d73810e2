// The fields of the editor: two names, a predicate, and any qualifiers.
"use strict";

const tidied = (text) => text.trim().replace(/\s+/g, " ");
const SUBJECT_TITLE = () => ["主语 ", small("Subject")];
const OBJECT_TITLE = () => ["宾语 ", small("Object")];

class FactFields {
  constructor(graph, { triple: [subject, predicate, object], qualifiers }) {
    this.graph = graph;
    const name = (value) => element("input", { value, required: true, maxLength: 200 });
    // Those that this graph uses come first.
    const predicates = [...new Set([...graph.predicates, ...graph.meanings.keys()])];
    this.subject = name(subject);
    this.object = name(object);
    this.predicate = choice(predicates, predicate, (one) => `${one} ${graph.english.get(one) ?? ""}`);
    this.qualifiers = element("div", { className: "qualifiers" });
    qualifiers.forEach(({ kind, text }) => this.addQualifier(kind, text));
    const swap = () => ([this.subject.value, this.object.value] = [this.object.value, this.subject.value]);
    const addBlank = () => this.addQualifier([...graph.kinds.keys()][0], "").focus();
    this.element = element(
      "div",
      { className: "fields" },
      element("label", {}, ...SUBJECT_TITLE(), this.subject),
      element("label", {}, "关系 ", small("Predicate"), this.predicate),
      element("label", {}, ...OBJECT_TITLE(), this.object),
      this.qualifiers,
      element(
        "p",
        { className: "links" },
        graph.kinds.size > 0 && button("link", addBlank, "+ 限定 Add a qualifier"),
        button("link", swap, "⇄ 对调 Swap the names"),
      ),
    );
  }

  addQualifier(kind, text) {
    const kinds = choice([...this.graph.kinds.keys()], kind, (one) => `${kindName(this.graph, one)} ${one}`);
    const words = element("input", { value: text, maxLength: 100, ariaLabel: "限定 Qualifier" });
    const row = element(
      "p",
      {},
      Object.assign(kinds, { ariaLabel: "类别 Kind" }),
      words,
      button("link", () => row.remove(), "删除 Remove"),
    );
    this.qualifiers.append(row);
    return words;
  }

  // Each is a title, and a function that takes marked words.
  uses() {
    return [
      [SUBJECT_TITLE(), (words) => (this.subject.value = words)],
      [OBJECT_TITLE(), (words) => (this.object.value = words)],
      ...[...this.graph.kinds.keys()].map((kind) => [
        [`${kindName(this.graph, kind)} `, small(kind)],
        (words) => this.addQualifier(kind, words),
      ]),
    ];
  }

  get value() {
    const rows = Array.from(this.qualifiers.children, ({ children: [kind, words] }) => ({
      kind: kind.value,
      text: tidied(words.value),
    }));
    return {
      triple: [tidied(this.subject.value), this.predicate.value, tidied(this.object.value)],
      qualifiers: rows.filter(({ text }) => text),
    };
  }

  // What `kgbuild review` would refuse the whole file for, if anything.
  fault() {
    const { triple, qualifiers } = this.value;
    const [subject, predicate, object] = triple;
    const identity = (name) =>
      (this.graph.node(name)?.name ?? name).normalize("NFKC").toLowerCase().replaceAll(" ", "");
    const unfit = qualifiers.find(
      ({ kind }) => !(this.graph.kinds.get(kind)?.predicates ?? [predicate]).includes(predicate),
    );
    if (!subject || !object || identity(subject) === identity(object))
      return "需要两个不同的名称。A fact needs two different names.";
    if (unfit) return `${predicate} 不能有 cannot have: ${kindName(this.graph, unfit.kind)} ${unfit.kind}`;
    if (qualifiers.some(({ text }) => /[;；].*[:：]|\|/.test(text)))
      return "请把含 ; 或 | 的限定拆开。Split the qualifier at its ; or |.";
    return "";
  }
}

function choice(values, chosen, titleOf) {
  return element(
    "select",
    {},
    ...values.map((value) => element("option", { value, selected: value === chosen }, titleOf(value))),
  );
}
