/** A text as a string in a script. */
export function quoted(text: string): string {
  return `"${text.replace(/["\\{]/g, "\\$&").replace(/[\r\n]/g, "\\n")}"`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function sentence(text: string): string {
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}${/[.?]$/.test(text) ? "" : "."}`;
}

/** Some words as the name of a file, less its extension. */
export function fileStem(words: string): string {
  const parts = words.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["maze"];
  return parts.slice(0, 8).join("-");
}
