import type { Answer, Problem, Run } from "../../built/protocol";
import { answerCard, asideCard, problemCard } from "../cards";
import { button, download, make, quiet } from "../dom";
import { type Told, wasStopped } from "../engine/engine";
import { Work } from "../engine/work";
import { enlarge } from "../stage/enlarged";
import { watch } from "../watch/watch";
import { fileStem } from "../words";

const LONGEST_HEADING = 70;
const NOTHING_ASKED =
  "The answers will be here. Ask for one in the script, with a line such as `solve` or `count`. " +
  "If you have only a picture of a maze, go to Bring a file.";

/** The script or one entry at the prompt, and what it has answered. */
class Exchange {
  readonly cards = make("div", { className: "answers" });
  readonly place = make("div", { className: "exchange" }, this.cards);
  /** How many of its statements have succeeded. */
  finished = 0;
  isDue = true;
  wasStopped = false;
  hasFailed = false;

  constructor(public text: string) {}
}

/**
 * A script's answers, and under them the entries at the prompt. Each entry sees all that is above it, so it is
 * answered again when that changes.
 */
export class Conversation {
  readonly place = make("div", { className: "answers" });
  private readonly work = new Work("Working");
  /** For an answer that is watched while other work goes on. */
  private readonly spare = new Work("Finding the walk");
  private readonly script = new Exchange("");
  private readonly entries: Exchange[] = [];
  /** The errors that a check finds and a run does not, such as a puzzle's second answer. */
  private readonly checked = make("div", { className: "answers refusals checked" });
  /** The lines of the script before its last edit, until an answer to a new one has been brought into view. */
  private oldLines?: string[];
  private running?: Exchange;
  /** Whether what is running has been outdated. */
  private isOutdated = false;

  constructor(private readonly onSettled: () => void) {
    this.script.place.append(this.checked);
    this.place.append(this.script.place);
  }

  private get exchanges(): Exchange[] {
    return [this.script, ...this.entries];
  }

  get texts(): string[] {
    return this.exchanges.map(({ text }) => text);
  }

  /** `entries` replace those that there are, if they are given. */
  setScript(text: string, entries?: string[]): void {
    this.oldLines = entries ? undefined : this.script.text.split("\n");
    this.script.text = text;
    if (entries) {
      this.script.cards.replaceChildren();
      this.checked.replaceChildren();
      this.clear();
      for (const entry of entries) this.add(entry);
    }
    this.askAgain(this.script);
  }

  showChecked(problems: Problem[]): void {
    const error = problems.find(({ severity }) => severity === "error");
    this.checked.replaceChildren(...(error ? [problemCard(error)] : []));
  }

  /** A script that the user has stopped stays so. */
  followFiles(): void {
    if (!this.script.wasStopped) this.askAgain(this.script);
  }

  ask(entry: string): void {
    this.add(entry).place.scrollIntoView({ block: "nearest" });
    void this.catchUp();
  }

  /** For what is shown in place of an answer, such as help. */
  aside(entry: string, ...cards: HTMLElement[]): void {
    const place = make("div", { className: "exchange answers" }, asked(entry), ...cards);
    this.place.append(place);
    place.scrollIntoView({ block: "start" });
  }

  clear(): void {
    while (this.entries.length > 0) this.undo();
    this.place.replaceChildren(this.script.place);
  }

  undo(): void {
    const last = this.entries.pop();
    last?.place.remove();
    if (last && last === this.running) this.interrupt();
  }

  private add(entry: string): Exchange {
    const exchange = new Exchange(entry);
    exchange.place.prepend(asked(entry));
    this.entries.push(exchange);
    this.place.append(exchange.place);
    return exchange;
  }

  private interrupt(): void {
    this.isOutdated = true;
    this.work.stop();
  }

  /** And all after it. One that the user has stopped is left out, with all that it declared, until it is run again. */
  private askAgain(first: Exchange): void {
    const all = this.exchanges;
    first.wasStopped = false;
    for (const exchange of all.slice(all.indexOf(first))) {
      exchange.isDue = !exchange.wasStopped;
      exchange.finished = 0;
      for (const card of exchange.cards.children) card.classList.add("stale");
    }
    this.interrupt();
    void this.catchUp();
  }

  private async catchUp(): Promise<void> {
    if (this.running) return;
    while ((this.running = this.exchanges.find(({ isDue }) => isDue))) await this.run(this.running);
    this.onSettled();
  }

  private async run(exchange: Exchange): Promise<void> {
    const all = this.exchanges;
    const before = all.slice(0, all.indexOf(exchange)).map(({ text, finished }) => ({ text, finished }));
    const run = { before, text: exchange.text };
    const isNewEntry = exchange !== this.script && exchange.cards.childElementCount === 0;
    let shown = 0;
    // Each card takes the place of an old one, so that the page does not jump.
    const show = (card: HTMLElement | undefined): void => {
      if (!card || this.isOutdated) return;
      const old = exchange.cards.children[shown++];
      if (old) old.replaceWith(card);
      else exchange.cards.append(card);
      if (isNewEntry) exchange.place.scrollIntoView({ block: "nearest" });
    };
    this.isOutdated = false;
    exchange.finished = 0;
    const outcome = await this.work.ask("run", run, (news) => {
      if (news.kind === "finished") exchange.finished = news.statements;
      const card = news.kind === "answer" ? this.card(news.answer, run) : asideCard(news);
      show(card);
      if (exchange === this.script && this.isJustTyped(news)) {
        card?.scrollIntoView({ block: "nearest" });
        this.oldLines = undefined;
      }
    });
    if (this.isOutdated) return;
    exchange.isDue = false;
    exchange.wasStopped = wasStopped(outcome);
    const again = exchange.wasStopped ? [button("Run again", () => this.askAgain(exchange))] : [];
    exchange.hasFailed = outcome.errors.length > 0;
    const problems = outcome.errors.map((error) => problemCard(error, ...again));
    if (exchange === this.script && exchange.hasFailed) {
      show(make("div", { className: "answers refusals" }, ...problems));
    } else if (exchange.hasFailed) {
      show(make("div", { className: "answers" }, ...problems, ...this.advice(outcome.errors[0])));
    } else if (exchange === this.script && shown === 0) {
      show(quiet(NOTHING_ASKED));
    }
    for (const old of [...exchange.cards.children].slice(shown)) old.remove();
  }

  private isJustTyped(news: Told): boolean {
    if (!this.oldLines) return false;
    if (news.kind === "saved") return !this.oldLines.some((line) => line.includes(news.name));
    return news.kind === "answer" && !this.oldLines.includes(this.script.text.split("\n")[news.answer.line - 1]);
  }

  /** What the engine cannot know about an entry's error. */
  private advice({ code }: Problem): HTMLElement[] {
    if (code === "maze::unknown_name" && this.script.hasFailed) {
      return [quiet("The script has not run to its end, so some of its names are not known here.")];
    }
    return code === "maze::syntax" ? [quiet("Type `help` to see what can be asked here.")] : [];
  }

  private card(answer: Answer, run: Run): HTMLElement {
    const heading: HTMLElement[] = [];
    const line = run.text.split("\n")[answer.line - 1]?.trim() ?? "";
    if (run.before.length === 0) {
      const words = line.length > LONGEST_HEADING ? `${line.slice(0, LONGEST_HEADING)}…` : line;
      heading.push(make("p", { className: "quiet" }, `${answer.line}: ${words}`));
    }
    const { svg } = answer;
    if (svg) {
      heading.push(button("Enlarge", () => enlarge(svg)));
      heading.push(button("Save", () => download(`${fileStem(line)}.svg`, svg)));
    }
    if (answer.films > 0) {
      const film = (item: number) =>
        (this.work.isBusy ? this.spare : this.work).ask("film", { run, number: answer.number, item });
      heading.push(button("Watch", () => void watch(film, answer.films)));
    }
    return answerCard(answer, ...heading);
  }
}

function asked(entry: string): HTMLElement {
  return make("pre", { className: "asked" }, `› ${entry}`);
}
