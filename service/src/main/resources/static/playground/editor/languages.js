/** @file Highlighting. It only colours tokens: the service alone judges the syntax. */
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";

/** @typedef {[pattern: RegExp, token: string]} Rule */

const NUMBER = /^-?(0[xXfFdD][\da-fA-F]+(\.[\da-fA-F]*)?(p[-+]?\d+)?|\d+\.?\d*([eE][-+]?\d+)?)U?/;
const STRING = /^"([^"\\]|\\.)*"?/;
const TYPE = /^\.(pred|[bsuf]\d+(x2)?|bf16(x2)?|tf32|u?e\dm\d(x\d)?|v[248])\b/;
const SPECIAL_REGISTER =
  /^%(n?tid|n?ctaid|laneid|n?warpid|n?smid|gridid|lanemask_\w+|clock(64)?|globaltimer)\b(\.[xyz])?/;

export const highlighting = syntaxHighlighting(
  HighlightStyle.define([
    { tag: tags.comment, class: "token-comment" },
    { tag: tags.keyword, class: "token-opcode" },
    { tag: tags.meta, class: "token-directive" },
    { tag: tags.typeName, class: "token-type" },
    { tag: [tags.number, tags.atom], class: "token-number" },
    { tag: tags.string, class: "token-string" },
    { tag: tags.labelName, class: "token-label" },
  ]),
);

export const ptx = StreamLanguage.define({
  languageData: { commentTokens: { line: "//" } },
  startState: () => ({ inComment: false, expectsOpcode: true, inOpcode: false }),
  token(stream, state) {
    if (state.inComment || stream.match("/*")) {
      state.inComment = !stream.match(/^.*?\*\//);
      if (state.inComment) {
        stream.skipToEnd();
      }
      return "comment";
    }
    state.expectsOpcode ||= stream.sol();
    state.inOpcode &&= stream.peek() === ".";
    if (stream.eatSpace()) {
      return null;
    }
    if (stream.match(/^\/\/.*/)) {
      return "comment";
    }
    if (stream.match(/^(@!?[%\w$]+|[\w$]+:(?!:))/)) {
      return "labelName";
    }
    const opensStatement = state.expectsOpcode;
    state.expectsOpcode = stream.peek() === ";";
    if (opensStatement && stream.match(/^[a-z]\w*(?=[.;]|\s+[^\s,]|\s*$)/)) {
      state.inOpcode = true;
      return "keyword";
    }
    return firstMatch(stream, [
      [TYPE, "typeName"],
      [/^\.[\w:]+/, state.inOpcode ? "keyword" : "meta"],
      [SPECIAL_REGISTER, "atom"],
      [NUMBER, "number"],
      [STRING, "string"],
    ]);
  },
});

export const spirv = languageOf([
  [/^;.*/, "comment"],
  [/^OpLabel\b/, "labelName"],
  [/^OpType\w+/, "typeName"],
  [/^Op[A-Z]\w*/, "keyword"],
  [/^[A-Za-z][\w|]*/, "meta"],
  [NUMBER, "number"],
  [STRING, "string"],
]);

export const ir = languageOf([
  [/^(;|\/\/).*/, "comment"],
  [/^b\d+\b/, "labelName"],
  [/^(\.\w+|([if]\d+|bool|(?!to_)\w+_pointer)\b)/, "typeName"],
  [/^[%@&][\w$]+/, "variableName"],
  [/^[a-z][\w$]*(?![\w$(])/, "keyword"],
  [NUMBER, "number"],
  [STRING, "string"],
]);

/** @param {Rule[]} rules */
function languageOf(rules) {
  return StreamLanguage.define({
    token: (stream) => (stream.eatSpace() ? null : firstMatch(stream, rules)),
  });
}

/**
 * @param {import("@codemirror/language").StringStream} stream
 * @param {Rule[]} rules
 */
function firstMatch(stream, rules) {
  const rule = rules.find(([pattern]) => stream.match(pattern));
  if (!rule) {
    stream.match(/^(%?[\w$]+|[^])/);
  }
  return rule?.[1] ?? null;
}
