import { make } from "./dom";
import { consult } from "./write/assistance";

/** Adds the library's kinds of puzzle to a list, unless it has them. */
export async function offerKinds(list: HTMLSelectElement): Promise<void> {
  const { result: kinds = [] } = await consult("kinds", null);
  if (list.length === 1) list.append(...kinds.map(({ name, title }) => make("option", { value: name }, title)));
}
