/**
 * @file Lays a control-flow graph out in rows. An edge that passes a row gets an empty node there,
 * a lane, so that it crosses no block. A back edge's lanes run up beside its loop.
 */

/** @typedef {{ width: number, height: number, successors: number[] }} Box */
/** @typedef {{ x: number, y: number }} Point */

/**
 * @typedef {object} Node
 * @property {number} x of its middle
 * @property {number} y of its top
 * @property {number} width
 * @property {number} height
 * @property {Node[]} above the nodes that it should sit under
 * @property {Node} [beside] the loop header that it should sit to the right of
 */

/** @typedef {{ from: Node, to: Node, lanes: Node[], back: boolean, branch: number }} Edge */

const COLUMN_GAP = 26;
const ROW_GAP = 44;
const MARGIN = 36;

/** @param {Box[]} boxes with the entry first */
export function layOut(boxes) {
  const ranks = rank(boxes);
  /** @type {Node[][]} */
  const rows = Array.from({ length: Math.max(...ranks) + 1 }, () => []);
  /** @type {(row: number, width: number, height: number, above: Node[]) => Node} */
  const add = (row, width, height, above) => {
    const node = { x: 0, y: 0, width, height, above };
    rows[row].push(node);
    return node;
  };
  const nodes = boxes.map(({ width, height }, index) => add(ranks[index], width, height, []));

  /** @type {Edge[]} */
  const edges = boxes.flatMap(({ successors }, from) =>
    successors.map((to, branch) => {
      const back = ranks[to] <= ranks[from];
      const [first, last] = back ? [ranks[to], ranks[from]] : [ranks[from] + 1, ranks[to] - 1];
      const chain = back ? [] : [nodes[from]];
      for (let row = first; row <= last; row++) {
        chain.push(add(row, 0, 0, chain.slice(-1)));
      }
      if (back) {
        chain[0].beside = nodes[to];
      } else {
        nodes[to].above.push(chain[chain.length - 1]);
      }
      const lanes = back ? chain.reverse() : chain.slice(1);
      return { from: nodes[from], to: nodes[to], lanes, back, branch };
    }),
  );

  let y = MARGIN;
  for (const row of rows) {
    const height = Math.max(...row.map((node) => node.height));
    placeAcross(row);
    row.forEach((node) => Object.assign(node, { y, height: node.height || height }));
    y += height + ROW_GAP;
  }
  const all = rows.flat();
  const left = all.reduce((least, node) => Math.min(least, node.x - node.width / 2), 0) - MARGIN;
  all.forEach((node) => (node.x -= left));
  const width = all.reduce((most, node) => Math.max(most, node.x + node.width / 2), 0) + MARGIN;
  return { nodes, edges, width, height: y - ROW_GAP + MARGIN };
}

/**
 * Each block's row: its longest path from the entry, not counting back edges.
 *
 * @param {Box[]} boxes
 */
function rank(boxes) {
  /** @type {number[]} */
  const order = [];
  const seen = new Set();
  /** @param {number} block */
  const visit = (block) => {
    if (!seen.has(block)) {
      seen.add(block);
      boxes[block].successors.forEach(visit);
      order.unshift(block);
    }
  };
  boxes.forEach((_, block) => visit(block));

  const ranks = boxes.map(() => 0);
  order.forEach((block, position) => {
    for (const next of boxes[block].successors) {
      if (order.indexOf(next) > position) {
        ranks[next] = Math.max(ranks[next], ranks[block] + 1);
      }
    }
  });
  return ranks;
}

/**
 * Puts each node as near to its place as its neighbours allow. Nodes that would overlap move as one
 * group, centred on what its members want.
 *
 * @param {Node[]} row
 */
function placeAcross(row) {
  for (const node of row) {
    node.x = node.beside
      ? node.beside.x + node.beside.width / 2 + COLUMN_GAP
      : mean(node.above.map(({ x }) => x));
  }
  row.sort((a, b) => a.x - b.x);

  /** @type {{ members: number[], shift: number }[]} */
  const groups = [];
  let end = 0;
  const packed = row.map(({ width }) => (end += width + COLUMN_GAP) - width / 2);
  row.forEach((node, index) => {
    let group = { members: [index], shift: node.x - packed[index] };
    while (groups.length > 0 && groups[groups.length - 1].shift > group.shift) {
      const members = [...groups.splice(-1)[0].members, ...group.members];
      group = { members, shift: mean(members.map((member) => row[member].x - packed[member])) };
    }
    groups.push(group);
  });
  for (const { members, shift } of groups) {
    members.forEach((member) => (row[member].x = packed[member] + shift));
  }
}

/** @param {number[]} values */
function mean(values) {
  return values.reduce((sum, value) => sum + value, 0) / Math.max(1, values.length);
}
