/** The pages of `docs`, cut into sections. It is fetched only when help is first asked for. */

import { marked, type Token } from "marked";
import MiniSearch from "minisearch";
import readme from "../../../README.md?raw";

const TEXTS = import.meta.glob<string>("../../../docs/*.md", { query: "?raw", import: "default", eager: true });
const IMAGES = import.meta.glob<string>("../../../docs/**/*.{svg,png}", {
  query: "?url",
  import: "default",
  eager: true,
});

export interface Section {
  page: Page;
  heading: string;
  /** As in a link to it. */
  anchor: string;
  tokens: Token[];
  text: string;
}

export interface Page {
  name: string;
  sections: Section[];
}

function pageOf(path: string, text: string): Page {
  const page: Page = { name: path.slice(path.lastIndexOf("/") + 1, -".md".length), sections: [] };
  for (const token of marked.lexer(text)) {
    if (token.type === "heading") {
      const heading = token.text.replaceAll("`", "");
      const anchor = heading
        .toLowerCase()
        .replace(/[^\p{L}\p{N} _-]/gu, "")
        .replaceAll(" ", "-");
      page.sections.push({ page, heading, anchor, tokens: [], text: "" });
    }
    const section = page.sections.at(-1);
    section?.tokens.push(token);
    if (section && token.type !== "heading") section.text += token.raw;
  }
  return page;
}

const FIRST = "browser";
/** A search puts these low, since they are of no use in the page. */
const ELSEWHERE = ["architecture", "building", "editors", "performance", "python"];

const rank = ({ name }: Page): number => (name === FIRST ? -1 : readme.indexOf(`| [${name}]`));

/** The one about the page, and then the rest in the order of the README's table. */
export const pages = Object.entries(TEXTS)
  .map(([path, text]) => pageOf(path, text))
  .sort((a, b) => rank(a) - rank(b));

export function html(section: Section): string {
  return marked.parser(section.tokens);
}

export function imageAddress(path: string): string | undefined {
  return IMAGES[`../../../docs/${path}`];
}

/** The section on a word of the language, or on the code of a diagnostic. */
export function about(word: string): Section | undefined {
  const entries = ["words", "diagnostics"].flatMap((name) => pages.find((page) => page.name === name)?.sections ?? []);
  const names = [word, `${word}s`].map((name) => name.toLowerCase().replace(/^maze::/, ""));
  return names.map((name) => entries.find(({ heading }) => heading.split(", ").includes(name))).find(Boolean);
}

/** Without case or accents, and of the same length if it was composed. */
export function folded(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/** The words that only make a query a question. */
const ASKING = new Set("a an the i my me do does can how what why is it of to in for with".split(" "));

const sections = pages.flatMap((page) => page.sections);
const index = new MiniSearch({
  fields: ["heading", "text"],
  processTerm: folded,
  searchOptions: {
    prefix: (word) => word.length > 2,
    fuzzy: (word) => word.length > 5 && 1,
    weights: { prefix: 0.8, fuzzy: 0.3 },
    boost: { heading: 3 },
    boostDocument: (id: number) => (ELSEWHERE.includes(sections[id].page.name) ? 0.3 : 1),
  },
});
index.addAll(sections.map(({ heading, text }, id) => ({ id, heading, text })));

/** The best first, each with the words that were found in it. */
export function search(query: string): { section: Section; words: string[] }[] {
  const telling = query.split(/\s+/).filter((word) => !ASKING.has(folded(word)));
  return index
    .search(telling.join(" ").trim() || query)
    .map(({ id, terms }) => ({ section: sections[id], words: terms }));
}
