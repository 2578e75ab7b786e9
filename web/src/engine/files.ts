/** The files that scripts can load: those of the examples, and what the user has brought. */

import { del, entries, set } from "idb-keyval";
import { notify } from "../notices";

const EXAMPLES = import.meta.glob<string>("../../../examples/*", { query: "?raw", import: "default", eager: true });

const MOST_BYTES = 200 << 20;

export const files = new Map<string, Uint8Array>();

/** The user's own files, and whether the browser keeps each for another day. */
const brought = new Map<string, { bytes: Uint8Array; isKept: boolean }>();

/** Has the event `change` when the user brings a file, which may alter what any script means. */
export const arrivals = new EventTarget();

export function example(name: string): string | undefined {
  return EXAMPLES[`../../../examples/${name}`];
}

// An example names a file beside it, and the manual names it by its folder.
for (const [path, text] of Object.entries(EXAMPLES)) {
  const name = path.slice(path.lastIndexOf("/") + 1);
  const bytes = new TextEncoder().encode(text);
  files.set(name, bytes).set(`examples/${name}`, bytes);
}

/** Settles once the files that were kept are here again. */
export const restored = restore();

async function restore(): Promise<void> {
  try {
    for (const [name, bytes] of await entries<string, Uint8Array>()) {
      if (!brought.has(name)) put(name, bytes, true);
    }
  } catch {
    // This browser keeps nothing, as `keepOnly` will tell.
  }
}

function put(name: string, bytes: Uint8Array, isKept: boolean): void {
  files.set(name, bytes);
  brought.set(name, { bytes, isKept });
}

/** Has the browser keep those of the user's files that are needed, and forget the rest when the page is closed. */
export async function keepOnly(isNeeded: (name: string) => boolean): Promise<void> {
  for (const [name, file] of brought) {
    if (file.isKept === isNeeded(name)) continue;
    file.isKept = !file.isKept;
    try {
      await (file.isKept ? set(name, file.bytes) : del(name));
    } catch {
      if (file.isKept) notify(`This browser will not keep \`${name}\`. After a reload, bring it again.`);
    }
  }
}

/** Files that are pasted or photographed have the same name each time, and must not replace one another. */
export function namedAnew(file: File | undefined): File | undefined {
  return file && new File([file], file.name.replace(/(?=\.\w+$)/, `-${Date.now().toString(36)}`));
}

/** Makes a file one that scripts can load, or says why not. */
export async function admit(file: File): Promise<string | undefined> {
  if (file.size > MOST_BYTES) return "This file is too large for a page: the limit is 200 MB.";
  try {
    put(file.name, new Uint8Array(await file.arrayBuffer()), false);
    arrivals.dispatchEvent(new Event("change"));
  } catch {
    return `\`${file.name}\` could not be read. If it is a folder, choose a file in it.`;
  }
}
