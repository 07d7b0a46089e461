/** @file The user's work, as a link's fragment or as a draft that outlives a reload. */
import { checkedLaunch } from "../run/launch.js";

/** @import { Launch } from "../run/launch.js" */

/**
 * @typedef {object} Workspace
 * @property {string} name
 * @property {string} source
 * @property {string} profile
 * @property {string} view
 * @property {Launch} [launch]
 */

export const MAX_SOURCE_BYTES = 32 << 20;

const DRAFT_KEY = "ptxport.draft";
const FRAGMENT_PREFIX = "#v1=";

/** Chromium opens no longer address. */
const MAX_LINK_LENGTH = 2_000_000;

/**
 * Browsers send no fragment to the server, so the link shares the source with its reader alone.
 *
 * @param {Workspace} workspace
 */
export async function linkTo(workspace) {
  const json = new Blob([JSON.stringify(workspace)]).stream();
  const packed = await new Response(json.pipeThrough(new CompressionStream("deflate"))).bytes();
  const text = packed.toBase64({ alphabet: "base64url", omitPadding: true });
  if (text.length > MAX_LINK_LENGTH) {
    throw new Error("This module is too large for a link.");
  }
  return new URL(FRAGMENT_PREFIX + text, location.href).href;
}

/** @param {Workspace} workspace */
export function keepDraft(workspace) {
  // If the new draft exceeds the browser's quota, an older one must not return in its place.
  sessionStorage.removeItem(DRAFT_KEY);
  sessionStorage.setItem(DRAFT_KEY, JSON.stringify(workspace));
}

/** @returns {Promise<Workspace | undefined>} what the address holds, or else this tab's draft */
export async function restore() {
  if (!location.hash.startsWith(FRAGMENT_PREFIX)) {
    const draft = sessionStorage.getItem(DRAFT_KEY);
    return draft ? checked(JSON.parse(draft)) : undefined;
  }
  const fragment = location.hash.slice(FRAGMENT_PREFIX.length);
  // A reload should bring back the edits made since, not the link's state.
  history.replaceState(null, "", location.pathname);
  try {
    return checked(await unpack(fragment));
  } catch (cause) {
    throw new Error("This link is cut short, damaged or too large.", { cause });
  }
}

/** @param {string} fragment */
function unpack(fragment) {
  let size = 0;
  const limit = new TransformStream({
    transform(chunk, next) {
      size += chunk.length;
      if (size > MAX_SOURCE_BYTES) {
        throw new RangeError("too large");
      }
      next.enqueue(chunk);
    },
  });
  const packed = new Blob([Uint8Array.fromBase64(fragment, { alphabet: "base64url" })]).stream();
  const json = packed.pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit);
  return new Response(json).json();
}

/**
 * @param {any} untrusted
 * @returns {Workspace}
 */
function checked({ name, source, profile, view, launch }) {
  return {
    name: String(name),
    source: String(source),
    profile: profile === "subgroup32" ? profile : "portable",
    view: String(view),
    launch: launch && checkedLaunch(launch),
  };
}
