/** @file Colours each PTX line like the SPIR-V that came of it, and marks the two together. */
import { RangeSetBuilder } from "@codemirror/state";
import { Decoration, EditorView, ViewPlugin } from "@codemirror/view";

/** @import { ViewUpdate } from "@codemirror/view" */

/** As many as editor.css defines. */
const COLOURS = 6;

/**
 * Takes the line table out of a disassembly.
 *
 * @param {string} assembly
 * @returns {{ text: string, sourceLines: number[] }} the PTX line, or 0, for each line of the text
 */
export function withoutLineTable(assembly) {
  const kept = [];
  const sourceLines = [];
  let current = 0;
  for (const line of assembly.split("\n")) {
    const directive = /^\s*(?:OpNoLine|OpLine \S+ (\d+))/.exec(line);
    if (directive) {
      current = Number(directive[1] ?? 0);
      continue;
    }
    // An OpLine reaches no further than the end of its block.
    if (/\b(OpLabel|OpFunctionEnd)$/.test(line)) {
      current = 0;
    }
    kept.push(line);
    sourceLines.push(current);
  }
  return { text: kept.join("\n"), sourceLines };
}

/** Install `source` and `output` in the two editors, then `connect` them after each translation. */
export class LineLinks {
  /** @type {number[]} */
  #sourceLines = [];
  /** @type {Map<number, number>} */
  #colours = new Map();
  /** @type {Map<EditorView, (line: number) => number>} */
  #sourceLineIn = new Map();
  #marked = 0;

  source = this.#extension((line) => line);
  output = this.#extension((line) => this.#sourceLines[line - 1] ?? 0);

  /** @param {number[]} sourceLines */
  connect(sourceLines) {
    this.#sourceLines = sourceLines;
    const linked = [...new Set(sourceLines)].filter(Boolean).sort((a, b) => a - b);
    this.#colours = new Map(linked.map((line, index) => [line, index % COLOURS]));
    this.#redraw();
  }

  /**
   * Scrolls past the declarations that every module starts with.
   *
   * @param {EditorView} output
   */
  revealFirstLink(output) {
    const line = output.state.doc.line(Math.max(1, this.#sourceLines.findIndex(Boolean) + 1));
    const yMargin = output.scrollDOM.clientHeight / 2;
    output.dispatch({ effects: EditorView.scrollIntoView(line.from, { y: "start", yMargin }) });
  }

  /** @param {(line: number) => number} sourceLineOf */
  #extension(sourceLineOf) {
    /** @param {EditorView} view @param {number} position */
    const sourceLineAt = (view, position) => sourceLineOf(view.state.doc.lineAt(position).number);
    return [
      ViewPlugin.define((view) => {
        this.#sourceLineIn.set(view, sourceLineOf);
        return {};
      }),
      EditorView.decorations.of((view) => this.#decorate(view, sourceLineOf)),
      EditorView.domEventHandlers({
        mousemove: (event, view) => {
          const block = view.lineBlockAtHeight(event.clientY - view.documentTop);
          this.#mark(sourceLineAt(view, block.from));
        },
        mouseleave: () => this.#mark(0),
      }),
      EditorView.updateListener.of((/** @type {ViewUpdate} */ { view, transactions }) => {
        if (transactions.some((transaction) => transaction.isUserEvent("select"))) {
          this.#mark(sourceLineAt(view, view.state.selection.main.head));
          this.#revealOpposite(view);
        }
      }),
    ];
  }

  /**
   * Only the visible lines are decorated, so a module's size costs nothing here.
   *
   * @param {EditorView} view
   * @param {(line: number) => number} sourceLineOf
   */
  #decorate({ state: { doc }, viewport }, sourceLineOf) {
    /** @type {RangeSetBuilder<Decoration>} */
    const lines = new RangeSetBuilder();
    const last = doc.lineAt(viewport.to).number;
    for (let number = doc.lineAt(viewport.from).number; number <= last; number++) {
      const sourceLine = sourceLineOf(number);
      const colour = this.#colours.get(sourceLine);
      if (colour !== undefined) {
        const marked = sourceLine === this.#marked ? " marked" : "";
        const { from } = doc.line(number);
        lines.add(from, from, Decoration.line({ class: `linked linked-${colour}${marked}` }));
      }
    }
    return lines.finish();
  }

  /** @param {number} sourceLine */
  #mark(sourceLine) {
    if (sourceLine !== this.#marked) {
      this.#marked = sourceLine;
      this.#redraw();
    }
  }

  #redraw() {
    for (const view of this.#sourceLineIn.keys()) {
      view.dispatch({});
    }
  }

  /** @param {EditorView} origin */
  #revealOpposite(origin) {
    for (const [view, sourceLineOf] of this.#sourceLineIn) {
      if (view === origin || !this.#colours.has(this.#marked)) {
        continue;
      }
      const { doc } = view.state;
      let number = 1;
      while (number < doc.lines && sourceLineOf(number) !== this.#marked) {
        number++;
      }
      view.dispatch({
        effects: EditorView.scrollIntoView(doc.line(number).from, { yMargin: 120 }),
      });
    }
  }
}
