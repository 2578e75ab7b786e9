import type { Point, Problem, Stage } from "../../built/protocol";
import { answerCard, asideCard, problemCard } from "../cards";
import { button, byId, download, make } from "../dom";
import { ALL_STATEMENTS, refusal, wasStopped } from "../engine/engine";
import { admit, namedAnew } from "../engine/files";
import { Work } from "../engine/work";
import { notify } from "../notices";
import { go } from "../router";
import { distance, least } from "../stage/geometry";
import { Viewport } from "../stage/viewport";
import { Latest } from "../timing";
import { fileStem, quoted } from "../words";
import { type End, ENDS, Markers } from "./markers";

const QUESTION = "solve brought";
const NO_END = "Tap the maze to put down the marker that has a ring, or drag it there. Or name the place below.";

/** The route through a file of the user's. */
export class Bring {
  private readonly work = new Work("Reading the file");
  private readonly saver = new Work("Saving the route");
  private readonly viewport = new Viewport(byId("bring-stage"));
  private readonly markers = new Markers(this.viewport, (end, point) => this.moveEnd(end, point));
  private readonly answers = byId("bring-answers");
  private readonly options = byId<HTMLInputElement>("options");
  private readonly readings = new Latest();
  private name = "";
  private stage?: Stage;
  private hasRoute = false;

  constructor(private readonly open: (script: string) => void) {
    for (const input of ["file", "camera"].map((id) => byId<HTMLInputElement>(id))) {
      input.onchange = () => {
        void this.take(input.id === "camera" ? namedAnew(input.files?.[0]) : input.files?.[0]);
        // Otherwise the same file, once corrected, would not count as a change.
        input.value = "";
      };
    }
    byId("choose-file").onclick = () => byId("file").click();
    byId("take-photograph").onclick = () => byId("camera").click();
    const hasFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes("Files") ?? false;
    addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
    const drop = (event: DragEvent): void => {
      if (!hasFiles(event) || document.body.dataset.view === "seat") return;
      event.preventDefault();
      event.stopPropagation();
      void this.take(event.dataTransfer?.files[0]);
    };
    // Before the editor, which would paste the file into the script.
    addEventListener("drop", drop, { capture: true });
    addEventListener("paste", ({ clipboardData, target }) => {
      // A spreadsheet copies its cells both as text and as a picture.
      const isTyped =
        target instanceof Element && target.matches("input, textarea") && clipboardData?.types.includes("text/plain");
      if (document.body.dataset.view === "bring" && !isTyped) void this.take(namedAnew(clipboardData?.files[0]));
    });
    byId("ends").onsubmit = (event) => {
      event.preventDefault();
      void this.solve();
    };
    byId("bring-open").onclick = () => open(`# ${this.name.replace(/\s/g, " ")}\n${this.declaration()}${QUESTION}\n`);
    for (const save of byId("route-saves").querySelectorAll("button")) save.onclick = () => this.save(save.value);
    this.viewport.tell(
      make("p", {}, "The route will be drawn here. You can also drop a file here, or paste a picture."),
    );
  }

  async take(file: File | undefined): Promise<void> {
    if (!file) return;
    if (/\.maze$/i.test(file.name) && (await admit(file)) === undefined) {
      const { result: script } = await this.work.ask("text", file.name);
      if (script !== undefined) return this.open(script);
    }
    go("bring");
    const isLatest = this.readings.begin();
    this.work.stop();
    this.stage = undefined;
    this.viewport.tell();
    this.answers.replaceChildren();
    byId("route-saves").hidden = true;
    byId("bring-hint").hidden = true;
    byId("bring-name").textContent = file.name;
    const objection = await admit(file);
    if (!isLatest()) return;
    byId("ends").hidden = objection !== undefined;
    if (objection) return this.viewport.tell(problemCard(refusal(objection)));
    this.name = file.name;
    for (const field of [this.options, ...ENDS.map(endField)]) field.value = "";
    await this.solve();
  }

  private declaration(): string {
    const options = this.options.value.trim();
    const lines = ENDS.map((end) => [end, endField(end).value.trim()])
      .filter(([, place]) => place)
      .map(([end, place]) => `  ${end} ${/^\(\d+(, ?\d+)+\)$/.test(place) ? place : quoted(place)}\n`);
    const body = lines.length > 0 ? ` {\n${lines.join("")}}` : "";
    return `maze brought = load(${quoted(this.name)}${options && `, ${options}`})${body}\n`;
  }

  private async solve(): Promise<void> {
    const isLatest = this.readings.begin();
    const declaration = this.declaration();
    const run = { before: [], text: declaration + QUESTION };
    const cards: HTMLElement[] = [];
    let finished = 0;
    let hasRoute = false;
    this.work.stop();
    const outcome = await this.work.ask("run", run, (news) => {
      if (news.kind === "finished") finished = news.statements;
      if (news.kind === "answer") cards.unshift(answerCard({ ...news.answer, svg: null }));
      const aside = news.kind === "warning" ? this.card(news.problem) : asideCard(news);
      if (aside) cards.push(aside);
      hasRoute ||= news.kind === "answer" && news.answer.isFound;
    });
    if (!isLatest()) return;
    const bare = { before: [{ text: run.text, finished }], text: "brought" };
    const hasMaze = finished > 0 && !wasStopped(outcome);
    // The words and the drawing change together.
    const drawn = hasMaze && (await this.work.ask("picture", { run: hasRoute ? run : bare, number: 0, item: 0 }));
    if (!isLatest()) return;
    this.answers.replaceChildren(...outcome.errors.map((error) => this.card(error)), ...cards);
    this.answers.parentElement?.scrollTo(0, 0);
    this.hasRoute = hasRoute;
    byId("route-saves").hidden = finished === 0;
    byId("save-route").textContent = hasRoute ? "Save the route" : "Save it as it was read";
    // After a mistake in an end, the old drawing stays, so that its marker can be moved.
    if (!drawn) return this.showMarkers();
    this.stage = drawn.result;
    if (!this.stage) return this.viewport.tell(...drawn.errors.map((error) => this.card(error)));
    this.viewport.show(this.stage.svg);
    byId("bring-hint").hidden = !this.stage.layout && !this.stage.isTraced;
    this.showMarkers();
  }

  /** In a very large drawing, no point stands for a place. */
  private showMarkers(): void {
    if (this.stage?.layout || this.stage?.isTraced) this.markers.show(this.stage);
  }

  private card(problem: Problem): HTMLElement {
    const help = problem.code === "maze::no_end" ? NO_END : problem.help;
    const inForm = help?.replace(/`load\("…", (.*?)\)`/, "`$1`").replace("`from` and `to`", "Start and Goal");
    const untried = problem.options.filter((option) => !this.options.value.includes(option));
    const buttons = untried.map((option) => button(`Read with ${option}`, () => this.add(option)));
    return problemCard({ ...problem, line: null, help: inForm ?? null }, ...buttons);
  }

  /** In place of any other value of that option. */
  private add(option: string): void {
    const name = option.slice(0, option.indexOf(":") + 1);
    const given = this.options.value.match(/(?:"(?:\\.|[^"\\])*"|[^,])+/g) ?? [];
    const others = given.map((own) => own.trim()).filter((own) => !own.startsWith(name));
    this.options.value = [...others, option].join(", ");
    void this.solve();
  }

  private moveEnd(end: End, point: Point): void {
    const nearest = least(this.stage?.layout?.places ?? [], ({ at }) => distance(point, at));
    // In a very large traced image the places are not listed, and the engine finds the one nearest to a pixel.
    const pixel = [point.y, point.x].map((part) => Math.max(Math.ceil(part), 1));
    endField(end).value = nearest?.name ?? `(${pixel.join(", ")})`;
    void this.solve();
  }

  private async save(extension: string): Promise<void> {
    const file = `${fileStem(this.name.replace(/\.[^.]*$/, ""))}-${this.hasRoute ? "route" : "as-read"}.${extension}`;
    const before = [{ text: this.declaration(), finished: ALL_STATEMENTS }];
    const { errors } = await this.saver.ask(
      "run",
      { before, text: `save (${this.hasRoute ? QUESTION : "brought"}) as ${quoted(file)}` },
      (news) => news.kind === "saved" && download(news.name, news.bytes),
    );
    if (errors.length > 0) notify(errors[0].message);
  }
}

function endField(end: End): HTMLInputElement {
  return byId<HTMLInputElement>(end);
}
