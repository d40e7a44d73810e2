// The side panel: which page it shows, which rows are open, and where scrolling and the focus go.
"use strict";

const ROWS_AT_ONCE = 200;

class Panel {
  constructor(container, graph, router, facts, queue) {
    Object.assign(this, { container, graph, router, facts, queue });
  }

  // `place` is where the user was when they last left this view.
  show(view, cause, place) {
    const isFirst = !this.view;
    const isRefiltered = view.filter !== this.view?.filter;
    this.view = view;
    if (cause !== "adjust") {
      this.openRows = new Set(place?.openRows ?? (view.edge ? [view.edge] : []));
      this.rowCounts = new Map(place?.rowCounts);
      this.fill();
      this.arrive(cause === "address" && this.rows.get(view.edge), !isFirst, place);
    } else if (isRefiltered && !["fact", "verdicts", "queue"].includes(view.page)) {
      this.keepingInPlace(view.edge, () => this.fill());
    }
    for (const chip of this.container.querySelectorAll(".chips button[value]")) {
      chip.ariaPressed = chip.value === view.opened.at(-1).group;
    }
  }

  get place() {
    return { openRows: [...this.openRows], rowCounts: [...this.rowCounts], top: this.container.scrollTop, scrollY };
  }

  fill() {
    const { page, entity } = this.view;
    const pages = {
      fact: factPage,
      disputed: disputedPage,
      denied: deniedPage,
      verdicts: verdictsPage,
      queue: () => this.queue.page(this),
    };
    this.rows = new Map();
    this.container.replaceChildren(...(pages[page] ?? (entity ? entityPage : overviewPage))(this).filter(Boolean));
  }

  // A page opens where it was left, or at the row that the address names, or else at its top.
  arrive(row, takesFocus, place) {
    this.container.scrollTop = place?.top ?? 0;
    window.scrollTo(0, place?.scrollY ?? 0);
    if (row && !place) row.scrollIntoView({ block: "nearest" });
    if (takesFocus) (row ? row.firstChild : this.container.querySelector("h2")).focus({ preventScroll: true });
  }

  keepingInPlace(edge, change) {
    const top = () => this.rows.get(edge)?.getBoundingClientRect().top;
    const before = top(),
      { scrollTop } = this.container;
    change();
    this.container.scrollTop = scrollTop;
    this.container.scrollTop += top() - before || 0;
  }

  heading(...children) {
    return element("h2", { tabIndex: -1 }, ...children);
  }

  hiddenNote(shown, all) {
    const showAll = () => {
      this.router.setFilter(new Filter());
      this.container.querySelector("h2").focus();
    };
    return (
      shown < all &&
      element(
        "p",
        {},
        small(`筛选隐藏了 ${all - shown} 条。The filters hide ${all - shown} of ${all} facts. `),
        button("link", showAll, "全部显示 Show all"),
      )
    );
  }

  // The rows of `edges`. `describe(edge)` gives a row's title, and the nodes that it links to.
  list(key, edges, describe) {
    return this.inParts(key, edges, (edge) => this.row(edge, describe(edge)));
  }

  // A long list, some rows at a time.
  inParts(key, items, rowOf) {
    const list = element("div", {});
    const addRows = (first, next) => {
      this.rowCounts.set(key, next);
      list.append(...items.slice(first, next).map(rowOf));
      if (next < items.length) {
        const more = (event) => {
          event.target.remove();
          addRows(next, next + ROWS_AT_ONCE);
          list.children[next].firstChild.focus();
        };
        list.append(button("link more", more, `更多 More (${counted(items.length - next)})`));
      }
    };
    addRows(0, Math.max(this.rowCounts.get(key) ?? ROWS_AT_ONCE, items.indexOf(this.view.edge) + 1));
    return list;
  }

  row(edge, description) {
    const row = this.facts.row(edge, description, (isOpen) => {
      const openRows = [...this.openRows].filter((one) => one !== edge).concat(isOpen ? [edge] : []);
      this.router.choose(openRows.at(-1) ?? null); // First, so that Back finds the rows as they were.
      this.openRows = new Set(openRows);
    });
    this.rows.set(edge, row);
    if (this.openRows.has(edge)) {
      row.fill();
      row.open = true;
    }
    return row;
  }
}
