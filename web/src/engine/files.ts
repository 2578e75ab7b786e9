/** The files that scripts can load: those of the examples, and what the user has brought. */

const EXAMPLES = import.meta.glob<string>("../../../examples/*", { query: "?raw", import: "default", eager: true });

const MOST_BYTES = 200 << 20;

export const files = new Map<string, Uint8Array>();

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

/** Makes a file one that scripts can load, or says why not. */
export async function admit(file: File): Promise<string | undefined> {
  if (file.size > MOST_BYTES) return "This file is too large for a page: the limit is 200 MB.";
  try {
    files.set(file.name, new Uint8Array(await file.arrayBuffer()));
    arrivals.dispatchEvent(new Event("change"));
  } catch {
    return `\`${file.name}\` could not be read. If it is a folder, choose a file in it.`;
  }
}
