import { problemCard } from "../cards";
import { button, byId, make, quiet, worded } from "../dom";
import { refusal } from "../engine/engine";
import { example } from "../engine/files";
import { go, type View } from "../router";
import type { Section } from "./manual";

type Manual = typeof import("./manual");

const MOST_FOUND = 30;
const EXCERPT_LETTERS = 170;
const UNLOADED = refusal("The manual could not be loaded.", "Connect to the network, and reload the page.");

const AT_THE_PROMPT = [
  "Ask a question about the script, such as `solve`, `count` or `analyze`. `it` is the last answer.",
  "`help count` explains a word, and `help words` lists them. `:undo` takes back the last entry, and `:clear` all.",
  "Tab completes a word, Up recalls an entry, and Shift-Enter begins a new line.",
];

/** The manual: as a view, and a section at a time for the prompt. */
export class Help implements View {
  private readonly query = byId<HTMLInputElement>("help-search");
  private readonly contents = byId<HTMLSelectElement>("help-pages");
  private readonly article = byId("help-text");
  private path: string[] = [];
  /** How far the reader has scrolled. A part that is hidden forgets that. */
  private reached = 0;

  constructor(private readonly open: (script: string) => void) {
    this.query.oninput = () => this.draw();
    this.article.onscroll = () =>
      (this.reached = this.article.checkVisibility() ? this.article.scrollTop : this.reached);
    this.contents.onchange = () => go(`help/${this.contents.value}`);
  }

  /** Someone who comes back from an example goes on reading where they were. */
  show(path: string[], isFromElsewhere: boolean): void {
    const isSamePlace = path.length === 0 || path.join() === this.path.join();
    if (isFromElsewhere && isSamePlace && this.article.querySelector("section")) {
      this.article.scrollTop = this.reached;
      return;
    }
    this.path = path;
    this.query.value = "";
    void this.draw();
  }

  /** What the prompt answers to `help` and some words. */
  async card(asked: string): Promise<HTMLElement> {
    const card = make("div", { className: "manual answer" });
    const word = asked.replace(/^[`"]+|[`"(].*$/g, "").trim();
    if (!word) {
      const lines = AT_THE_PROMPT.map((line) => make("p", {}, ...worded(line)));
      card.append(...lines, make("a", { href: "#help" }, "Open the manual"));
      return card;
    }
    const manual = await load();
    if (!manual) return problemCard(UNLOADED);
    const section = manual.about(word);
    if (word === "words") card.append(words(manual));
    else card.append(...(section ? [this.rendered(manual, section)] : found(manual, word, 5)));
    return card;
  }

  private async draw(): Promise<void> {
    const manual = await load();
    if (!manual) return this.article.replaceChildren(problemCard(UNLOADED));
    const [name, anchor] = this.path;
    const page = manual.pages.find((page) => page.name === name) ?? manual.pages[0];
    const option = (own: typeof page) =>
      make("option", { value: own.name, selected: own === page }, own.sections[0].heading);
    this.contents.replaceChildren(...manual.pages.map(option));
    this.article.scrollTop = 0;
    if (this.query.value.trim()) return this.article.replaceChildren(...found(manual, this.query.value, MOST_FOUND));
    const parts = page.sections.map((section) => this.rendered(manual, section));
    this.article.replaceChildren(...parts);
    parts[page.sections.findIndex((section) => encodeURI(section.anchor) === anchor)]?.scrollIntoView();
  }

  private rendered(manual: Manual, section: Section): HTMLElement {
    // A template loads nothing, so an image is not asked for until it has its right address.
    const { content } = make("template", { innerHTML: manual.html(section) });
    for (const image of content.querySelectorAll("img")) {
      image.src = manual.imageAddress(image.getAttribute("src") ?? "") ?? "";
    }
    for (const link of content.querySelectorAll("a")) this.redirect(link, section.page.name);
    for (const wide of content.querySelectorAll<HTMLElement>("pre, table")) wide.tabIndex = 0;
    for (const code of content.querySelectorAll("code.language-maze")) {
      const script = `# From the manual: ${section.heading}\n${code.textContent}`;
      code.parentElement?.after(button("Open this example", () => this.open(script)));
    }
    return make("section", {}, content);
  }

  /** Makes a link among the files of the source one within the page, or else plain words. */
  private redirect(link: HTMLAnchorElement, page: string): void {
    const [file, anchor] = (link.getAttribute("href") ?? "").split("#");
    const script = example(file.replace("../examples/", ""));
    if (/^(\w+\.md)?$/.test(file)) {
      link.href = ["#help", file.replace(".md", "") || page, anchor].filter(Boolean).join("/");
    } else if (file === "../examples") {
      link.href = "#examples";
    } else if (script) {
      link.href = "#write";
      link.onclick = () => this.open(script);
    } else if (!file.startsWith("https:")) {
      link.replaceWith(...link.childNodes);
    }
  }
}

function load(): Promise<Manual | undefined> {
  return import("./manual").catch(() => undefined);
}

function linkTo({ page, anchor }: Section, label: string): HTMLAnchorElement {
  const link = make("a", { href: `#help/${page.name}/${anchor}` }, label);
  // The address may be the one that is open already, under the results of a search.
  link.onclick = () => go(link.hash.slice(1));
  return link;
}

function words(manual: Manual): HTMLElement {
  const sections = manual.pages.find((page) => page.name === "words")?.sections ?? [];
  const ofWords = sections.filter(({ heading }) => heading === heading.toLowerCase());
  return make("p", {}, ...ofWords.flatMap((section) => [linkTo(section, section.heading), " · "]).slice(0, -1));
}

function found(manual: Manual, query: string, most: number): HTMLElement[] {
  const result = ({ section, words: [word] }: { section: Section; words: string[] }): HTMLElement => {
    const unlinked = section.text.replace(/\[([^\]]*)\]\(.*?\)/g, "$1");
    const text = unlinked.replace(/```\w*|\*\*|[`|]|-{3,}/g, "").replace(/\s+/g, " ");
    const from = Math.max(text.lastIndexOf(" ", manual.folded(text).indexOf(word) - 50), 0);
    const excerpt = `${from > 0 ? "…" : ""}${text.slice(from, from + EXCERPT_LETTERS)}…`;
    const label = [...new Set([section.page.sections[0].heading, section.heading])].join(" › ");
    return make("div", { className: "found" }, linkTo(section, label), make("p", { className: "quiet" }, excerpt));
  };
  const results = manual.search(query).slice(0, most).map(result);
  return results.length > 0 ? results : [quiet(`The manual has nothing on “${query.trim()}”.`)];
}
