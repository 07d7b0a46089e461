/** @file The calls that the page makes. */
import { apiKey, askForKey } from "./api-key.js";

/** @import { Device, Diagnostic, Execution, IrFunction, Module, Translation } from "./types.js" */

/**
 * @typedef {object} Translated
 * @property {Translation} result
 * @property {string} assembly with a line table
 * @property {number} serverMilliseconds
 * @property {string} [cacheTier] the one that answered
 */

const POLL_INTERVAL_MS = 1000;

/** The service's problem document. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {{ detail?: string, diagnostics?: Diagnostic[] }} problem
   */
  constructor(status, problem) {
    super(problem.detail ?? `The service answered ${status}.`);
    this.diagnostics = problem.diagnostics ?? [];
  }
}

/**
 * @param {Module} module
 * @param {AbortSignal} signal
 * @returns {Promise<Translated>}
 */
export async function translate({ source, profile }, signal) {
  const path = `compile?${new URLSearchParams({ profile, lineTable: "true" })}`;
  const body = new TextEncoder().encode(source);
  const reply = await send(path, { body, signal });
  const [result, assembly] = await Promise.all([
    reply.json(),
    // The first call has filled the cache, so this one only disassembles.
    send(path, { body, signal, accept: "text/plain" }).then((text) => text.text()),
  ]);
  const timing = reply.headers.get("Server-Timing") ?? "";
  const cacheStatus = reply.headers.get("Cache-Status") ?? "";
  return {
    result,
    assembly,
    serverMilliseconds: Number(/total;\s*dur=([\d.]+)/.exec(timing)?.[1] ?? 0),
    cacheTier: /\bhit\b.*?detail=(\w+)/.exec(cacheStatus)?.[1],
  };
}

/** @param {{ source: string | Blob, profile: string }} module */
export async function compileToBinary({ source, profile }) {
  const path = `compile?${new URLSearchParams({ profile })}`;
  return (await send(path, { body: source, accept: "application/octet-stream" })).blob();
}

/** @returns {Promise<string[]>} */
export async function stages() {
  return (await (await send("inspect/stages")).json()).stages;
}

/**
 * @param {Module} module
 * @param {string} stage
 * @param {AbortSignal} signal
 * @returns {Promise<IrFunction[]>}
 */
export async function inspect({ source, profile }, stage, signal) {
  const path = `inspect?${new URLSearchParams({ profile, stage })}`;
  return (await (await send(path, { body: source, signal })).json()).functions;
}

/** @returns {Promise<{ devices: Device[], message?: string }>} */
export async function devices() {
  return (await send("devices")).json();
}

/**
 * @param {object} request
 * @param {AbortSignal} signal
 * @returns {Promise<Execution>}
 */
export async function execute(request, signal) {
  const body = JSON.stringify(request);
  let reply = await send("executions", { body, signal, type: "application/json" });
  let execution = await reply.json();
  while (execution.status === "queued" || execution.status === "running") {
    await new Promise((resolve) => setTimeout(resolve, POLL_INTERVAL_MS));
    reply = await send(`executions/${encodeURIComponent(execution.id)}`, { signal });
    execution = await reply.json();
  }
  return execution;
}

/**
 * @param {string} path
 * @param {{ body?: BodyInit, type?: string, accept?: string, signal?: AbortSignal }} request
 */
async function send(path, { body, signal, type = "text/plain", accept = "application/json" } = {}) {
  const headers = new Headers({ Accept: accept });
  if (body !== undefined) {
    headers.set("Content-Type", type);
  }
  if (apiKey()) {
    headers.set("Authorization", `Bearer ${apiKey()}`);
  }
  const method = body === undefined ? "GET" : "POST";
  const reply = await fetch(path, { method, headers, body, signal }).catch((cause) => {
    throw new Error("The service cannot be reached.", { cause });
  });
  if (reply.ok) {
    return reply;
  }
  const refusal = new Refusal(reply.status, await reply.json().catch(() => ({})));
  if (reply.status === 401) {
    askForKey(apiKey() ? "The service does not know this key." : "The service asks for a key.");
  }
  throw refusal;
}
