/** @file Requests as shell commands, in which nothing of the user's text is ever expanded. */
import { apiKey } from "./api-key.js";

/** @param {{ name: string, source: string, profile: string }} module */
export function curlForCompile({ name, source, profile }) {
  const output = `${name.replace(/\.ptx$/i, "").replace(/[^\w-]|^-/g, "_")}.spv`;
  return command(`compile?${new URLSearchParams({ profile })}`, `-o ${output}`, source);
}

/** @param {object} request */
export function curlForExecution(request) {
  return command("executions", "-H 'Content-Type: application/json'", JSON.stringify(request));
}

/**
 * @param {string} path
 * @param {string} flags
 * @param {string} body
 */
function command(path, flags, body) {
  const url = new URL(path, location.href).href.replaceAll("'", "%27");
  const key = apiKey() ? ' -H "Authorization: Bearer $PTXPORT_API_KEY"' : "";
  // A terminal would obey control characters in pasted text.
  const text = body.replace(/[^\P{Cc}\t\n]/gu, " ").replace(/\n$/, "");
  let end = "EOF";
  while (text.includes(end)) {
    end += Math.floor(Math.random() * 1e6);
  }
  return `curl --fail-with-body --data-binary @- ${flags}${key} '${url}' <<'${end}'\n${text}\n${end}\n`;
}
