/** @file Draws a function's control-flow graph as SVG. */
import { element, svg } from "../page/dom.js";
import { layOut } from "./graph-layout.js";

/** @import { Block, IrFunction } from "../service/types.js" */
/** @import { Edge, Node } from "./graph-layout.js" */

const MAX_BLOCKS = 400;
const MAX_LINES = 12;
const MAX_COLUMNS = 44;
const CHARACTER_WIDTH = 6.7;
const LINE_HEIGHT = 15;
const PADDING = 10;
const PORT_GAP = 12;
const LOOP_BEND = 26;

/** @param {IrFunction} irFunction */
export function drawGraph({ name, blocks }) {
  if (blocks.length === 0 || blocks.length > MAX_BLOCKS) {
    const message = `This function has ${blocks.length} blocks. Up to ${MAX_BLOCKS} are drawn.`;
    return element("p", { className: "notice" }, message);
  }
  const indices = new Map(blocks.map(({ label }, index) => [label, index]));
  const texts = blocks.map(excerpt);
  const { nodes, edges, width, height } = layOut(
    blocks.map(({ successors }, index) => ({
      width: Math.max(...texts[index].map((line) => line.length)) * CHARACTER_WIDTH + 2 * PADDING,
      height: texts[index].length * LINE_HEIGHT + 1.5 * PADDING,
      successors: [...new Set(successors)].flatMap((label) => indices.get(label) ?? []),
    })),
  );
  const marker = { id: "arrow", viewBox: "0 0 8 8", refX: 7, refY: 4, orient: "auto" };
  return svg(
    "svg",
    { class: "graph", width, height, role: "img", "aria-label": `Control flow of ${name}` },
    svg(
      "marker",
      { ...marker, markerWidth: 5, markerHeight: 5 },
      svg("path", { d: "M0 0L8 4L0 8z", fill: "context-stroke" }),
    ),
    ...edges.map((edge) => drawEdge(edge, edges, endsInBranch(blocks[nodes.indexOf(edge.from)]))),
    ...nodes.map((node, index) => drawBlock(node, blocks[index], texts[index])),
  );
}

/** @param {Block} block */
function endsInBranch({ instructions }) {
  return instructions.at(-1)?.startsWith("branch") ?? false;
}

/** @param {Block} block */
function excerpt({ label, instructions }) {
  const omitted = instructions.length - MAX_LINES + 1;
  const shown =
    omitted > 1
      ? instructions.toSpliced(MAX_LINES - 3, omitted, `⋮ ${omitted} more`)
      : instructions;
  return [label, ...shown].map((line) =>
    line.length > MAX_COLUMNS ? `${line.slice(0, MAX_COLUMNS - 1)}…` : line,
  );
}

/**
 * @param {Node} node
 * @param {Block} block
 * @param {string[]} lines
 */
function drawBlock({ x, y, width, height }, block, lines) {
  return svg(
    "g",
    { class: "block", transform: `translate(${x - width / 2} ${y})` },
    svg("title", {}, block.instructions.join("\n")),
    svg("rect", { width, height, rx: 6 }),
    ...lines.map((line, index) =>
      svg("text", { x: PADDING, y: (index + 1) * LINE_HEIGHT + PADDING / 4 }, line),
    ),
  );
}

/**
 * @param {Edge} edge
 * @param {Edge[]} edges
 * @param {boolean} conditional whether it leaves a two-way branch, and not a switch
 */
function drawEdge(edge, edges, conditional) {
  const { from, to, lanes, back } = edge;
  const leaving = edges.filter((other) => other.from === from);
  const arriving = edges.filter((other) => other.to === to);
  let x = port(from, edge, leaving, (other) => other.lanes[0] ?? other.to);
  let y = from.y + from.height;
  let d = `M${x} ${y}`;
  /** @type {(toX: number, toY: number, bend?: number) => void} */
  const curve = (toX, toY, bend) => {
    const turn = bend ? Math[bend > 0 ? "max" : "min"](y, toY) + bend : (y + toY) / 2;
    d += `C${x} ${turn} ${toX} ${turn} ${toX} ${toY}`;
    [x, y] = [toX, toY];
  };
  lanes.forEach((lane, index) => {
    const [enter, leave] = back ? [lane.y + lane.height, lane.y] : [lane.y, lane.y + lane.height];
    curve(lane.x, enter, back && index === 0 ? LOOP_BEND : 0);
    y = leave;
    d += `V${y}`;
  });
  const arrival = port(to, edge, arriving, (other) => other.lanes.at(-1) ?? other.from);
  curve(arrival, to.y - 1, back ? -LOOP_BEND : 0);

  const kind = conditional && leaving.length === 2 ? ["taken", "not-taken"][edge.branch] : "";
  return svg("path", {
    d,
    class: `edge ${kind} ${back ? "back" : ""}`,
    "marker-end": "url(#arrow)",
  });
}

/**
 * Where an edge meets a block: near its other end, and apart from its siblings.
 *
 * @param {Node} node
 * @param {Edge} edge
 * @param {Edge[]} siblings
 * @param {(edge: Edge) => Node} otherEnd
 */
function port(node, edge, siblings, otherEnd) {
  const place = siblings.toSorted((a, b) => otherEnd(a).x - otherEnd(b).x).indexOf(edge);
  const gap = Math.min(PORT_GAP, node.width / (siblings.length + 1));
  const least = node.x - node.width / 2 + gap * (place + 1);
  const most = node.x + node.width / 2 - gap * (siblings.length - place);
  const aim = edge.lanes.length > 0 ? otherEnd(edge).x : (edge.from.x + edge.to.x) / 2;
  const wanted = aim + gap * (place - (siblings.length - 1) / 2);
  return Math.min(Math.max(wanted, least), most);
}
