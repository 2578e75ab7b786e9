/** The user's scripts. Each has a key of its own, so that two tabs lose none of each other's. */

const PREFIX = "maze script ";
const CURRENT = "maze current";

/** Where the browser will keep nothing, scripts last as long as the page. */
const unsaved = new Map<string, string>();

function stored<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

export function read(key: string): string | undefined {
  return unsaved.get(key) ?? stored(() => localStorage.getItem(key)) ?? undefined;
}

/** False if it will be lost when the page is closed. */
export function write(key: string, text: string): boolean {
  unsaved.set(key, text);
  stored(() => {
    localStorage.setItem(key, text);
    unsaved.delete(key);
  });
  return !unsaved.has(key);
}

export function remove(key: string): void {
  unsaved.delete(key);
  stored(() => localStorage.removeItem(key));
}

/** The latest first. */
export function keys(): string[] {
  const all = new Set([...(stored(() => Object.keys(localStorage)) ?? []), ...unsaved.keys()]);
  return [...all]
    .filter((key) => key.startsWith(PREFIX))
    .sort()
    .reverse();
}

/** The key of a script with just this text, which is added if there is none. */
export function add(text: string): string {
  const key = keys().find((key) => read(key) === text) ?? `${PREFIX}${Date.now()} ${Math.random()}`;
  write(key, text);
  return key;
}

/** The one that this tab had open, or else the one that any tab had. */
export function current(): string | undefined {
  const all = keys();
  return [stored(() => sessionStorage.getItem(CURRENT)), read(CURRENT), all[0]]
    .map((wanted) => all.find((key) => key === wanted))
    .find(Boolean);
}

export function choose(key: string): void {
  stored(() => sessionStorage.setItem(CURRENT, key));
  write(CURRENT, key);
}

export function title(key: string): string {
  return (
    read(key)
      ?.trim()
      .split("\n")[0]
      .replace(/^#\s*|\s*[.{]$/g, "")
      .slice(0, 48) || "Empty script"
  );
}

export function link(text: string): string {
  return `${location.href.split("#")[0]}#${new URLSearchParams({ script: text })}`;
}

/** The script in the address, which is taken out of it, so that a reload shows later edits. */
export function takeLinked(): string | null {
  const text = new URLSearchParams(location.hash.slice(1)).get("script");
  if (text !== null) history.replaceState(null, "", "#write");
  return text;
}
