/** @file Diagnostics, underlined in place and listed under the editor. */
import { setDiagnostics } from "@codemirror/lint";
import { byId, element } from "../page/dom.js";

/** @import { Text } from "@codemirror/state" */
/** @import { EditorView } from "@codemirror/view" */
/** @import { Diagnostic } from "../service/types.js" */

/**
 * @param {EditorView} editor
 * @param {Diagnostic[]} diagnostics
 */
export function showDiagnostics(editor, diagnostics) {
  const { doc } = editor.state;
  const marks = diagnostics.map((diagnostic) => ({
    from: offsetOf(doc, diagnostic.line, diagnostic.column),
    to: offsetOf(doc, diagnostic.endLine, diagnostic.endColumn),
    severity: diagnostic.severity,
    message: diagnostic.message,
    renderMessage: () => describe(diagnostic),
  }));
  editor.dispatch(setDiagnostics(editor.state, marks));

  const list = byId("problems", HTMLElement);
  list.hidden = diagnostics.length === 0;
  list.replaceChildren(...diagnostics.map((diagnostic) => listItem(editor, diagnostic)));
}

/**
 * @param {EditorView} editor
 * @param {Diagnostic} diagnostic
 */
function listItem(editor, diagnostic) {
  const { line, column, severity } = diagnostic;
  const onclick = () => {
    const anchor = offsetOf(editor.state.doc, line, column);
    editor.dispatch({ selection: { anchor }, scrollIntoView: true });
    editor.focus();
  };
  const place = element("span", { className: severity }, `${severity} ${line}:${column}`);
  return element("li", {}, element("button", { onclick }, place, describe(diagnostic)));
}

/** @param {Diagnostic} diagnostic */
function describe({ message, code, help }) {
  const hint = help ? [element("span", { className: "help" }, "help: ", ...quoted(help))] : [];
  const label = element("span", { className: "hint" }, ` [${code}]`);
  return element("span", { className: "diagnostic" }, ...quoted(message), label, ...hint);
}

/** @param {string} text with code between backticks */
function quoted(text) {
  return text.split("`").map((part, index) => (index % 2 ? element("code", {}, part) : part));
}

/**
 * The service counts columns in code points, and the editor in UTF-16 units.
 *
 * @param {Text} doc
 * @param {number} lineNumber
 * @param {number} column
 */
function offsetOf(doc, lineNumber, column) {
  const { from, text } = doc.line(Math.min(lineNumber, doc.lines));
  let units = 0;
  for (let at = 1; at < column && units < text.length; at++) {
    units += (text.codePointAt(units) ?? 0) > 0xffff ? 2 : 1;
  }
  return from + units;
}
