// Where things go in the drawing. Every fact has a row of its own, with its words on the side away from the lines.
// So no line runs through a node, and no label over another.
"use strict";

const MARGIN = 14;
const ROW_GAP = 5;
const GROUP_GAP = 9;
const STAR_GAP = 30;
const DOT_ROOM = 12;
const CENTRE_ROOM = 114;
const TWO_SIDED_FROM = 620;
const WIDEST_ROW = 300;
const BRANCH_LENGTH = 56;

// `points` are {id, x, y}, with a `label` and its `side` (1 for right of the point, -1 for left, 0 for on it), or the
// `node` that a dot stands for, and the `edge` or `group` that a click opens. `lines` are {from, to, edge}, and
// curve towards their `bend` if they have one. A bare point, and a line with no edge, are scaffolding.
class Layout {
  constructor(graph, stars, width, caveats) {
    Object.assign(this, { graph, width, points: [], lines: [], height: MARGIN });
    const room = width - 2 * MARGIN;
    for (const star of stars) {
      if (width >= TWO_SIDED_FROM) this.fan(star);
      else this.column(star);
      this.caption(omissionLabels(star, room));
      this.height += STAR_GAP;
    }
    this.height -= stars.length ? STAR_GAP : 0;
    this.caption(caveats.map((text) => label("caption", text, room)));
    this.height += MARGIN;
  }

  add(point) {
    this.points.push({ id: `p${this.points.length}`, ...point });
    return this.points.at(-1);
  }

  join(centre, edge, inner, leaf, bend) {
    const [from, to] = leadsFrom(edge, centre) ? [inner, leaf] : [leaf, inner];
    this.lines.push({ edge, from, to, bend });
  }

  // For a wide screen: the centre in the middle, and its facts to the left and the right.
  fan(star) {
    const middle = this.width / 2;
    const reach = Math.max(135, Math.min(200, middle - WIDEST_ROW));
    const rows = this.rowsOf(star, Math.min(WIDEST_ROW, middle - reach - DOT_ROOM - MARGIN));
    const name = centreLabel(star.centre.name, CENTRE_ROOM);
    const sides = halves(rows);
    const height = Math.max(...sides.map(heightOf), name.height + 2 * MARGIN);
    const centre = this.add({ x: middle, y: this.height + height / 2, label: name, side: 0, node: star.centre });
    sides.forEach((some, index) => {
      const side = sides[1].length ? 2 * index - 1 : 1;
      const top = this.height + (height - heightOf(some)) / 2;
      this.place(some, middle + side * reach, top, side, (edge, leaf) => {
        // A steep line would graze the dots on its way, so it curves in to meet its own from the side.
        const isSteep = Math.abs(leaf.y - centre.y) > name.height + MARGIN;
        this.join(star.centre, edge, centre, leaf, isSteep && { x: middle + side * reach * 0.3, y: leaf.y });
      });
    });
    this.height += height;
  }

  // For a phone: the centre on top, and its facts on a trunk below it.
  column(star) {
    const trunk = 2 * MARGIN;
    const name = label("centre", star.centre.name, this.width - 4 * MARGIN);
    const y = this.height + name.height / 2 + ROW_GAP;
    this.add({ x: MARGIN * 1.5 + name.width / 2, y, label: name, side: 0, node: star.centre });
    const rows = this.rowsOf(star, this.width - trunk - BRANCH_LENGTH - DOT_ROOM - MARGIN);
    let above = this.add({ x: trunk, y });
    this.height += name.height + MARGIN;
    this.place(rows, trunk + BRANCH_LENGTH, this.height, 1, (edge, leaf) => {
      const fork = this.add({ x: trunk, y: leaf.y });
      this.lines.push({ from: above, to: fork });
      this.join(star.centre, edge, (above = fork), leaf);
    });
    this.height += heightOf(rows);
  }

  // A row is a fact's labels, and its group's `heading`, which is shown wherever a group starts or goes on.
  rowsOf({ centre, groups }, room) {
    return groups.flatMap((group) => {
      const heading = headingLabel(this.graph, group, room);
      return group.drawn.map((edge) => {
        return { edge, heading, node: otherEnd(edge, centre), labels: factLabels(this.graph, edge, centre, room) };
      });
    });
  }

  place(rows, x, top, side, connect) {
    let y = top;
    const write = (one, item) => {
      this.add({ x: x + side * DOT_ROOM, y: y + one.height / 2, label: one, side, ...item });
      y += one.height;
    };
    rows.forEach(({ edge, heading, node, labels }, index) => {
      if (heading !== rows[index - 1]?.heading) {
        y += GROUP_GAP;
        write(heading);
      }
      const level = y + (labels[0].size * LINE_HEIGHT) / 2;
      connect(edge, this.add({ x, y: level, node }));
      labels.forEach((one, position) => write(one, position ? { edge } : { node, edge }));
      y += ROW_GAP;
    });
  }

  caption(labels) {
    for (const one of labels) {
      this.add({ x: MARGIN, y: this.height + GROUP_GAP + one.height / 2, label: one, side: 1 });
      this.height += GROUP_GAP + one.height;
    }
  }
}

const rowHeight = ({ heading, labels }, previous) =>
  labels.reduce((sum, { height }) => sum + height, ROW_GAP) +
  (heading === previous?.heading ? 0 : GROUP_GAP + heading.height);
const heightOf = (rows) => rows.reduce((sum, row, index) => sum + rowHeight(row, rows[index - 1]), 0);

// Two runs of rows, as even in height as can be. A group is cut only where that gains much.
function halves(rows) {
  const cuts = rows.map((row, index) => {
    const sides = [rows.slice(0, index + 1), rows.slice(index + 1)];
    return { sides, cost: Math.max(...sides.map(heightOf)) + (row.heading === rows[index + 1]?.heading ? 50 : 0) };
  });
  return cuts.sort((one, other) => one.cost - other.cost)[0]?.sides ?? [[], []];
}
