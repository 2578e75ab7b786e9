import { newsCard, problemCard } from "./answers";
import { afterPause, byId, download, make } from "./dom";
import { Editor } from "./editor";
import type { Answer, News } from "./protocol";
import * as shelf from "./shelf";
import { watch } from "./watch";
import { Work } from "./work";

const WELCOME = `# A round maze. Change anything!
maze hedge = carve(circles(8), seed: 7)
solve hedge

# Corner to corner, never twice in one place:
count grid(9, 9)
`;

/** The editor, its answers and the prompt. It tells of each run by the event `ran`. */
export class Desk extends EventTarget {
  readonly work = new Work(byId("run-work"));
  readonly editor = new Editor(byId("editor"), () => this.edited());
  private readonly answers = byId("answers");
  private readonly runSoon = afterPause(250, () => void this.run());
  private key = "";
  /** Counts the runs, so that one that has been replaced shows nothing more. */
  private turn = 0;

  constructor() {
    super();
    byId<HTMLSelectElement>("scripts").onchange = () => this.show(byId<HTMLSelectElement>("scripts").value);
    byId("new").onclick = () => this.open("");
    byId("download").onclick = () => download("script.maze", this.editor.text);
    byId("format").onclick = () => this.format();
    byId("share").onclick = () => this.share();
    byId("delete").onclick = () => {
      if (!confirm(`Delete “${shelf.title(this.key)}”?`)) return;
      shelf.remove(this.key);
      this.show(shelf.current() ?? shelf.add(WELCOME));
    };
    byId("prompt").onsubmit = (event) => {
      event.preventDefault();
      void this.askMore(byId<HTMLInputElement>("entry"));
    };
    // Another tab has changed a script. This one keeps its own text, as a script of its own.
    addEventListener("storage", ({ key }) => {
      if (key === this.key && shelf.read(key) !== this.editor.text) this.key = "";
      this.list();
    });
    const linked = shelf.takeLinked();
    this.show(linked === null ? (shelf.current() ?? shelf.add(WELCOME)) : shelf.add(linked));
  }

  /** As a script of its own. */
  open(text: string): void {
    this.show(shelf.add(text));
  }

  private show(key: string): void {
    this.key = key;
    shelf.choose(key);
    this.editor.open(shelf.read(key) ?? "");
    this.list();
    this.say("");
    this.answers.replaceChildren();
    void this.run();
  }

  private list(): void {
    byId("scripts").replaceChildren(
      ...shelf.keys().map((key) => make("option", { value: key, selected: key === this.key }, shelf.title(key))),
    );
  }

  private say(notice: string): void {
    byId("notice").textContent = notice;
  }

  private edited(): void {
    this.key ||= shelf.add(this.editor.text);
    shelf.choose(this.key);
    this.say(
      shelf.write(this.key, this.editor.text)
        ? ""
        : "This browser will not keep your script. Download it before you leave.",
    );
    this.list();
    this.answers.classList.add("stale");
    this.runSoon();
  }

  private card(news: News, text: string, label: (answer: Answer) => string): HTMLElement {
    return newsCard(news, label, async ({ number }) =>
      watch(await this.work.ask("stage", text, { answer: number, isBare: true })),
    );
  }

  private async run(): Promise<void> {
    const [text, turn] = [this.editor.text, ++this.turn];
    const lines = text.split("\n");
    let isFirst = true;
    // The old answers stay until there are new ones, so that the page does not jump.
    const add = (...cards: HTMLElement[]): void => {
      if (turn !== this.turn) return;
      if (isFirst) this.answers.replaceChildren();
      isFirst = false;
      this.answers.classList.remove("stale");
      this.answers.append(...cards);
    };
    this.work.stop();
    const { errors = [] } = await this.work.ask("run", text, {}, (news) =>
      add(this.card(news, text, ({ line }) => `${line}: ${lines[line - 1]?.trim().slice(0, 70)}`)),
    );
    add(...errors.map(problemCard));
    if (turn === this.turn && errors[0]?.code !== "maze::interrupted") this.dispatchEvent(new Event("ran"));
  }

  private async askMore(input: HTMLInputElement): Promise<void> {
    const [text, entry, turn] = [this.editor.text, input.value, this.turn];
    const { errors = [] } = await this.work.ask("run", text, { entry }, (news) =>
      this.answers.append(this.card(news, text, () => `› ${entry}`)),
    );
    if (turn === this.turn) this.answers.append(...errors.map(problemCard));
    if (errors.length === 0 && input.value === entry) input.value = "";
    input.scrollIntoView({ block: "nearest" });
  }

  private async format(): Promise<void> {
    const { result, errors } = await this.editor.ask("format");
    if (result !== undefined && result !== this.editor.text) this.editor.replace(0, this.editor.text.length, result);
    this.say(errors ? `First mend this: ${errors[0].message}` : "");
  }

  private async share(): Promise<void> {
    const link = shelf.link(this.editor.text);
    try {
      await navigator.clipboard.writeText(link);
      this.say("A link to this script has been copied.");
    } catch {
      prompt("Copy this link:", link);
    }
  }
}
