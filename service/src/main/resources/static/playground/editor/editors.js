/** @file The CodeMirror set-ups. Tab is left to move the focus. */
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, indentUnit } from "@codemirror/language";
import { lintGutter, lintKeymap } from "@codemirror/lint";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import { EditorState } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { highlighting, ptx } from "./languages.js";

/** @import { Extension } from "@codemirror/state" */

const nonce = document.querySelector("script")?.nonce ?? "";

/**
 * @param {HTMLElement} parent
 * @param {Extension} extra
 * @param {() => void} onEdit
 */
export function createSourceEditor(parent, extra, onEdit) {
  return create(parent, "PTX source", [
    ptx,
    extra,
    history(),
    lintGutter(),
    bracketMatching(),
    indentUnit.of("    "),
    keymap.of([...historyKeymap, ...lintKeymap]),
    EditorView.updateListener.of((update) => update.docChanged && onEdit()),
  ]);
}

/**
 * @param {HTMLElement} parent
 * @param {string} label
 * @param {Extension} extra
 */
export function createViewer(parent, label, extra) {
  return create(parent, label, [extra, EditorState.readOnly.of(true)]);
}

/**
 * Changes only what lies between the common start and end, so that the scroll position holds.
 *
 * @param {EditorView} view
 * @param {string} replacement
 */
export function replaceText(view, replacement) {
  const old = view.state.doc.toString();
  const text = replacement.replace(/\r\n?/g, "\n");
  const shorter = Math.min(old.length, text.length);
  let from = 0;
  while (from < shorter && old.charCodeAt(from) === text.charCodeAt(from)) {
    from++;
  }
  let kept = 0;
  while (
    kept < shorter - from &&
    old.charCodeAt(old.length - 1 - kept) === text.charCodeAt(text.length - 1 - kept)
  ) {
    kept++;
  }
  const insert = text.slice(from, text.length - kept);
  view.dispatch({ changes: { from, to: old.length - kept, insert } });
}

/**
 * @param {HTMLElement} parent
 * @param {string} label
 * @param {Extension} extra
 */
function create(parent, label, extra) {
  const extensions = [
    extra,
    highlighting,
    lineNumbers(),
    highlightActiveLineGutter(),
    highlightSpecialChars(),
    highlightSelectionMatches({ highlightWordAroundCursor: true, wholeWords: true }),
    keymap.of([...defaultKeymap, ...searchKeymap]),
    EditorView.contentAttributes.of({ "aria-label": label }),
    EditorView.cspNonce.of(nonce),
  ];
  return new EditorView({ parent, extensions });
}
