/** The pages of `docs`, cut into sections. It is fetched only when help is first asked for. */

import { marked, type Token } from "marked";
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
/** A search puts these last, since they are of no use in the page. */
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
  const sections = ["words", "diagnostics"].flatMap((name) => pages.find((page) => page.name === name)?.sections ?? []);
  const names = [word, `${word}s`].map((name) => name.toLowerCase().replace(/^maze::/, ""));
  return names.map((name) => sections.find(({ heading }) => heading.split(", ").includes(name))).find(Boolean);
}

/** Without case or accents, and of the same length if it was composed. */
export function folded(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/** The sections that have every word: first those with the most in their headings, then those that say them most. */
export function search(query: string): Section[] {
  const words = folded(query).split(/\s+/).filter(Boolean);
  const scoreOf = (section: Section, word: string): number => {
    const heading = folded(section.heading);
    const inHeading = heading.split(/,? /).includes(word) ? 100 : heading.includes(word) ? 30 : 0;
    return inHeading + Math.min(folded(section.text).split(word).length - 1, 10);
  };
  const isElsewhere = ({ page }: Section): number => Number(ELSEWHERE.includes(page.name));
  return pages
    .flatMap((page) => page.sections)
    .map((section) => ({ section, scores: words.map((word) => scoreOf(section, word)) }))
    .filter(({ scores }) => scores.every((score) => score > 0))
    .map(({ section, scores }) => ({ section, total: scores.reduce((sum, score) => sum + score, 0) }))
    .sort((a, b) => isElsewhere(a.section) - isElsewhere(b.section) || b.total - a.total)
    .map(({ section }) => section);
}
