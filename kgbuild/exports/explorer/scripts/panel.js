// The side panel: which page it shows, which rows are open, and where scrolling and the focus go.
"use strict";

const ROWS_AT_ONCE = 200;

class Panel {
  constructor(container, graph, router, facts) {
    Object.assign(this, { container, graph, router, facts });
  }

  show(view, cause) {
    const isFirst = !this.view;
    const isRefiltered = view.filter !== this.view?.filter;
    this.view = view;
    if (cause !== "adjust") {
      this.openRows = new Set(view.edge ? [view.edge] : []);
      this.rowCounts = new Map();
      this.fill();
      this.arrive(cause === "address" && this.rows.get(view.edge), !isFirst);
    } else if (isRefiltered && view.page !== "fact" && view.page !== "verdicts") {
      this.keepingInPlace(view.edge, () => this.fill());
    }
    for (const chip of this.container.querySelectorAll(".chips button[value]")) {
      chip.ariaPressed = chip.value === view.opened.at(-1).group;
    }
  }

  fill() {
    const { page, entity } = this.view;
    const pages = { fact: factPage, disputed: disputedPage, denied: deniedPage, verdicts: verdictsPage };
    this.rows = new Map();
    this.container.replaceChildren(...(pages[page] ?? (entity ? entityPage : overviewPage))(this).filter(Boolean));
  }

  // A new page opens at its top, or at the row that the address names.
  arrive(row, takesFocus) {
    this.container.scrollTop = 0;
    window.scrollTo(0, 0);
    if (row) row.scrollIntoView({ block: "nearest" });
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

  // The rows of `edges`, some at a time. `describe(edge)` gives a row's title, and the nodes that it links to.
  list(key, edges, describe) {
    const list = element("div", {});
    const addRows = (first, next) => {
      this.rowCounts.set(key, next);
      list.append(...edges.slice(first, next).map((edge) => this.row(edge, describe(edge))));
      if (next < edges.length) {
        const more = (event) => {
          event.target.remove();
          addRows(next, next + ROWS_AT_ONCE);
          this.rows.get(edges[next]).firstChild.focus();
        };
        list.append(button("link more", more, `更多 More (${counted(edges.length - next)})`));
      }
    };
    addRows(0, Math.max(this.rowCounts.get(key) ?? ROWS_AT_ONCE, edges.indexOf(this.view.edge) + 1));
    return list;
  }

  row(edge, { title, links }) {
    const row = this.facts.row(edge, title, links, (isOpen) => {
      this.openRows[isOpen ? "add" : "delete"](edge);
      this.router.choose([...this.openRows].at(-1) ?? null);
    });
    this.rows.set(edge, row);
    if (this.openRows.has(edge)) {
      row.fill();
      row.open = true;
    }
    return row;
  }
}
