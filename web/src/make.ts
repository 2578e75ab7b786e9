import type { Order, Pages, Shape } from "../built/protocol";
import { answerCard, formProblemCard } from "./cards";
import { byId, download, make, quiet } from "./dom";
import { type Listener, type Outcome, wasStopped } from "./engine/engine";
import { admit } from "./engine/files";
import { Work } from "./engine/work";
import { offerKinds } from "./kinds";
import { notify } from "./notices";
import type { View } from "./router";
import { afterPause, Latest } from "./timing";
import { fileStem, sentence } from "./words";

const SHAPES: Record<Shape, string> = {
  circles: "Circles",
  grid: "Squares",
  hexagons: "Hexagons",
  honeycomb: "Honeycomb",
  triangles: "Triangles",
  pyramid: "Pyramid",
  floors: "Floors with stairs",
};

const NO_PAGES: Pages = {
  paper: null,
  margin: null,
  gutter: null,
  bleed: null,
  ink: null,
  footer: null,
  per_page: null,
  answers_per_page: null,
  no_answers: false,
};

/** What a download holds: its extension, or else a booklet. */
type Product = "svg" | "png" | "pdf" | "booklet";

/** The form for all that `maze make` offers. The engine writes the script for both. */
export class Maker implements View {
  private readonly form = byId<HTMLFormElement>("order");
  private readonly kinds = this.form.elements.namedItem("kind") as HTMLSelectElement;
  private readonly previewer = new Work("Making the maze");
  /** A download goes on, whatever is typed meanwhile. */
  private readonly printer = new Work("Making the download");
  private readonly previews = new Latest();

  constructor(open: (script: string) => void, play: (script: string) => void) {
    const shapes = Object.entries(SHAPES).map(([value, words]) => make("option", { value }, words));
    this.field("shape").append(...shapes);
    this.form.oninput = afterPause(150, () => void this.preview());
    this.form.addEventListener("input", () => byId("make-refusal").replaceChildren());
    this.form.onsubmit = (event) => event.preventDefault();
    this.field("text").addEventListener("input", () => this.suitLetters(), { once: true });
    for (const name of ["cut", "font"]) this.field(name).onchange = () => this.takeFile(this.field(name));
    byId("another").onclick = () => {
      this.field("seed").stepUp();
      void this.preview();
    };
    byId("uncut").onclick = () => {
      this.field("cut").value = "";
      void this.preview();
    };
    for (const save of byId("make-saves").querySelectorAll<HTMLButtonElement>("[value]")) {
      save.onclick = () => this.save(save.value as Product);
    }
    const script = (): string => `# ${this.name()}\n${byId("make-script").textContent}`;
    byId("make-open").onclick = () => open(script());
    byId("make-play").onclick = () => play(script());
  }

  show(): void {
    void offerKinds(this.kinds);
    if (byId("make-answers").childElementCount === 0) void this.preview();
  }

  private field(name: string): HTMLInputElement {
    return this.form.elements.namedItem(name) as HTMLInputElement;
  }

  private text(name: string): string | null {
    return this.field(name).value.trim() || null;
  }

  private number(name: string): number | null {
    return this.text(name) === null ? null : Number(this.text(name));
  }

  /** Letters are clearest on squares. */
  private suitLetters(): void {
    if (this.field("shape").value === "circles") this.field("shape").value = "grid";
  }

  private async takeFile(input: HTMLInputElement): Promise<void> {
    const objection = input.files?.[0] && (await admit(input.files[0]));
    if (objection) {
      notify(objection);
      input.value = "";
    }
    await this.preview();
  }

  private order(product?: Product): Order {
    const isBooklet = product === "booklet";
    const shape = this.field("shape").value as Shape;
    const fileIn = (name: string) => this.field(name).files?.[0]?.name ?? null;
    return {
      kind: this.text("kind"),
      level: this.number("level"),
      shape,
      size: this.text("size")?.split(/\D+/).map(Number) ?? null,
      seed: this.number("seed") ?? 1,
      method: this.text("method"),
      weave: this.field("weave").checked && shape === "grid" ? 0.6 : null,
      cut: this.text("text") === null ? fileIn("cut") : null,
      text: this.text("text"),
      copies: isBooklet ? this.number("copies") : null,
      title: this.text("title"),
      font: fileIn("font"),
      pages: isBooklet || product === "pdf" ? this.pages(isBooklet) : NO_PAGES,
    };
  }

  private pages(isBooklet: boolean): Pages {
    const answers = isBooklet ? this.text("answers") : null;
    return {
      paper: this.text("paper"),
      margin: this.text("margin"),
      gutter: this.text("gutter"),
      bleed: this.text("bleed"),
      ink: this.text("ink"),
      footer: this.text("footer"),
      per_page: isBooklet ? this.number("per_page") : null,
      answers_per_page: Number(answers) || null,
      no_answers: answers === "none",
    };
  }

  private name(): string {
    const { kind, shape, size, seed, title, text } = this.order();
    const what = kind ? this.kinds.selectedOptions[0].text : (text ?? SHAPES[shape]);
    return [title ?? what, size?.join("x"), `seed ${seed}`].filter(Boolean).join(" ");
  }

  private async preview(): Promise<void> {
    for (const part of this.form.querySelectorAll<HTMLElement>("[data-for]")) {
      part.hidden = part.dataset.for !== (this.kinds.value ? "puzzle" : "maze");
    }
    this.field("weave").disabled = this.field("shape").value !== "grid";
    const forSquares = byId<HTMLOptGroupElement>("for-squares");
    forSquares.disabled = this.field("shape").value !== "grid" || Boolean(this.text("text") ?? this.text("cut"));
    if (forSquares.disabled && forSquares.querySelector(":checked")) this.field("method").value = "backtracker";
    byId("uncut").hidden = !this.field("cut").value;
    const isLatest = this.previews.begin();
    const invalid = this.form.querySelector<HTMLInputElement>("fieldset:first-of-type :invalid");
    this.previewer.stop();
    byId("make-answers").classList.add("stale");
    if (invalid) return notify(invalid.title);
    const cards: HTMLElement[] = [];
    const { result: script, errors } = await run(this.previewer, this.order(), null, (news) => {
      if (news.kind !== "answer") return;
      cards.push(answerCard(news.answer));
      if (!news.answer.svg) cards.push(quiet("It is too large to be drawn here, but it can be downloaded."));
    });
    if (!isLatest()) return;
    if (script) byId("make-script").textContent = script;
    byId("make-answers").classList.remove("stale");
    byId("make-answers").replaceChildren(...cards, ...errors.map(formProblemCard));
  }

  private async save(product: Product): Promise<void> {
    if (!this.form.reportValidity()) return;
    byId("make-refusal").replaceChildren();
    const file = `${fileStem(this.name())}${product === "booklet" ? "-booklet.pdf" : `.${product}`}`;
    const outcome = await run(this.printer, this.order(product), file, (news) => {
      if (news.kind === "saved") download(news.name, news.bytes);
      if (news.kind === "warning") notify(`${sentence(news.problem.message)} ${sentence(news.problem.help ?? "")}`);
    });
    const [error] = outcome.errors;
    if (wasStopped(outcome)) notify(`\`${file}\` was not made.`);
    else if (error) byId("make-refusal").replaceChildren(formProblemCard(error));
  }
}

/** Runs the script for an order, and gives it. */
async function run(work: Work, order: Order, file: string | null, listen: Listener): Promise<Outcome<string>> {
  const written = await work.ask("script", { order, file });
  if (written.result === undefined) return written;
  const { errors } = await work.ask("run", { before: [], text: written.result }, listen);
  return { result: written.result, errors };
}
