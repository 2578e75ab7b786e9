import type { Room, Sitter } from "../../built/protocol";
import { asideCard, formProblemCard, problemCard } from "../cards";
import { button, byId, download, make } from "../dom";
import { ALL_STATEMENTS, refusal, wasStopped } from "../engine/engine";
import { admit } from "../engine/files";
import { Work } from "../engine/work";
import { notify } from "../notices";
import { Viewport } from "../stage/viewport";
import { Latest } from "../timing";
import { fileStem, quoted, sentence } from "../words";
import { Floor } from "./floor";

const EXAMPLE = { file: "wedding.csv", tables: "Top:6 straight, 11x8" };

/** A plan, and what it was made from. */
interface Seating {
  room: Room;
  /** By guest, their table. A pin waits while its guest or its table is gone. */
  pins: Map<string, string>;
  tables: string;
  sittings: string;
}

/** The view in which a guest list is seated, with no script. */
export class Seat {
  private readonly form = byId<HTMLFormElement>("seat-form");
  private readonly answers = byId("seat-answers");
  private readonly guests = byId<HTMLSelectElement>("pin-guest");
  private readonly tables = byId<HTMLSelectElement>("pin-table");
  private readonly floor = new Floor(new Viewport(byId("seat-stage")), (guest, table) => this.pin(guest, table));
  private readonly work = new Work("Seating the guests");
  private readonly plans = new Latest();
  private file = "";
  private font?: string;
  private seed = 1;
  /** The last is shown, and Undo goes back through the others. */
  private readonly seatings: Seating[] = [];
  /** Undo stops there, since the earlier plans were of another list. */
  private firstOfList = 0;
  /** The CSV of a plan to go on from, until a plan has been made from it. */
  private planFile?: string;
  /** The last one whose CSV was downloaded, to go on from. */
  private saved?: Room;

  constructor() {
    this.offerFile("guests", (name) => this.open(name));
    this.offerFile("plan", (name) => {
      this.planFile = name;
      this.goOn();
    });
    this.offerFile("font", (name) => {
      this.font = name;
      notify(`The PDF will be set in \`${name}\`.`);
    });
    byId("seat").ondrop = (event) => {
      event.preventDefault();
      void this.take(event.dataTransfer?.files[0], (name) => this.open(name));
    };
    byId("example-guests").onclick = () => {
      this.field("tables").value = EXAMPLE.tables;
      this.open(EXAMPLE.file);
    };
    this.form.onsubmit = (event) => {
      event.preventDefault();
      this.goOn();
    };
    byId("seat-again").onclick = () => {
      this.seed += 1;
      this.planFile = undefined;
      void this.solve(this.pins);
    };
    byId("seat-undo").onclick = () => this.undo();
    this.guests.onchange = () => (this.tables.value = this.pins.get(this.guests.value) ?? "");
    this.tables.onchange = () => this.pin(this.guests.value, this.tables.value);
    for (const save of byId("seat-saves").querySelectorAll("button")) save.onclick = () => this.save(save.value);
    addEventListener("beforeunload", (event) => {
      if (this.pins.size > 0 && this.saved !== this.room) event.preventDefault();
    });
    this.floor.clear(make("p", {}, "Drop a guest list here, and the room will be drawn."));
  }

  private get room(): Room | undefined {
    return this.seatings.at(-1)?.room;
  }

  private get pins(): Map<string, string> {
    return this.seatings.at(-1)?.pins ?? new Map();
  }

  private field(name: string): HTMLInputElement {
    return this.form.elements.namedItem(name) as HTMLInputElement;
  }

  private offerFile(what: string, use: (name: string) => void): void {
    const input = byId<HTMLInputElement>(`${what}-file`);
    byId(`choose-${what}`).onclick = () => input.click();
    input.onchange = () => {
      void this.take(input.files?.[0], use);
      // Otherwise the same file, once corrected, would not count as a change.
      input.value = "";
    };
  }

  private async take(file: File | undefined, use: (name: string) => void): Promise<void> {
    if (!file) return;
    const objection = await admit(file);
    if (objection) this.answers.replaceChildren(problemCard(refusal(objection)));
    else use(file.name);
  }

  /** Those who were in the last list too keep their pins, and their chairs if they can. */
  private open(file: string): void {
    this.file = file;
    byId("seat-name").textContent = file;
    byId("seat-intro").hidden = true;
    this.form.hidden = false;
    this.firstOfList = this.seatings.length;
    byId("seat-undo").hidden = true;
    this.goOn();
  }

  private goOn(): void {
    if (this.field("tables").value.trim()) return void this.solve(this.pins, this.planFile ?? this.room);
    const purpose = this.planFile ? `will be drawn as in ${this.planFile}` : "will be drawn";
    this.floor.clear(make("p", {}, `Say what tables there are, and the room ${purpose}.`));
    this.field("tables").focus();
  }

  private undo(): void {
    this.plans.begin();
    this.work.stop();
    this.seatings.pop();
    const seating = this.seatings[this.seatings.length - 1];
    for (const name of ["tables", "sittings"] as const) this.field(name).value = seating[name];
    this.show({ ...seating, room: { ...seating.room, moves: [] } }, []);
    this.showPins();
  }

  /** With no table, it takes the pin out. */
  private pin(guest: string, table: string): void {
    const pins = new Map(this.pins);
    if (table) pins.set(guest, table);
    else pins.delete(guest);
    void this.solve(pins, this.room);
  }

  /** `former` is the plan to keep, or the name of its file. With no new plan, the last one and its pins stay. */
  private async solve(pins: Map<string, string>, former?: Room | string): Promise<void> {
    const isLatest = this.plans.begin();
    const sittings = Number(this.field("sittings").value) || 1;
    const tables = this.field("tables").value;
    const { width, height } = byId("seat-stage").getBoundingClientRect();
    const asides: HTMLElement[] = [];
    const [keep, chairs] = typeof former === "string" ? [former, []] : [null, former?.chairs ?? []];
    const banquet = {
      reception: { file: this.file, tables, sittings, keep, seed: this.seed, effort: null },
      pins: [...pins].map(([guest, table]): Sitter => ({ guest, table, chair: 0 })),
      kept: sittings > 1 ? [] : chairs.map(({ guest, table, chair }) => ({ guest, table, chair })),
      shape: width / height || 1,
    };
    this.work.stop();
    const outcome = await this.work.ask("room", banquet, (news) => {
      if (news.kind === "warning") asides.push(asideCard(news) ?? make("p"));
    });
    if (!isLatest()) return;
    if (outcome.result) {
      const seating = { room: outcome.result, pins, tables, sittings: `${sittings}` };
      this.seatings.push(seating);
      this.planFile = undefined;
      this.show(seating, asides);
    } else {
      const stays = this.room && make("p", { className: "quiet" }, "The last plan is still shown.");
      this.answers.replaceChildren(...asides, ...outcome.errors.map(formProblemCard), stays ?? "");
      // That is the way out, if it is the saved plan that will not do.
      if (this.planFile) byId("seat-again").hidden = false;
    }
    this.showPins();
    this.answers.scrollIntoView({ block: "nearest" });
  }

  private show({ room, pins }: Seating, asides: HTMLElement[]): void {
    const pinned = new Set(room.chairs.filter((it) => pins.get(it.guest) === it.table).map(({ guest }) => guest));
    const waiting = [...pins].filter(([guest]) => !pinned.has(guest)).map(([guest, table]) => `${guest}, at ${table}`);
    this.floor.show(room, pinned);
    const listed = (heading: string, lines: string[]) =>
      lines.length > 0 ? [make("p", {}, heading), make("ul", {}, ...lines.map((line) => make("li", {}, line)))] : [];
    const lists = [
      ...listed("These pins wait, since their guest or table is gone:", waiting),
      ...listed("These have moved:", room.moves),
      ...listed("These wishes are not met:", room.unmet),
    ];
    this.answers.replaceChildren(...asides, make("p", {}, `${room.words}.`), ...lists);
    const chosen = this.guests.value;
    const names = room.chairs.map(({ guest }) => guest).sort(new Intl.Collator().compare);
    this.guests.replaceChildren(
      ...names.map((name) => make("option", { value: name, selected: name === chosen }, name)),
    );
    const tables = room.tables.map(({ name }) => make("option", { value: name }, name));
    this.tables.replaceChildren(make("option", { value: "" }, "No pin"), ...tables);
    byId("seat-results").hidden = false;
    byId("seat-again").hidden = false;
    byId("seat-undo").hidden = this.seatings.length < this.firstOfList + 2;
  }

  private showPins(): void {
    const unpin = ([guest, table]: [string, string]) =>
      button(`Unpin ${guest} from ${table}`, () => this.pin(guest, ""));
    byId("seat-pins").replaceChildren(...[...this.pins].map(unpin));
    this.tables.value = this.pins.get(this.guests.value) ?? "";
  }

  private async save(extension: string): Promise<void> {
    const { room } = this;
    if (!room) return;
    const name = `${fileStem(this.file.replace(/\.\w+$/, ""))}-plan.${extension}`;
    const font = this.font ? `, font: ${quoted(this.font)}` : "";
    const paper = quoted(byId<HTMLSelectElement>("seat-paper").value);
    const value = extension === "pdf" ? `booklet(plan, paper: ${paper}${font})` : "plan";
    const run = {
      before: [{ text: room.script, finished: ALL_STATEMENTS }],
      text: `save ${value} as ${quoted(name)}`,
    };
    const outcome = await this.work.ask("run", run, (news) => {
      if (news.kind === "saved") download(news.name, news.bytes);
      if (news.kind === "warning") notify(sentence(news.problem.message));
    });
    if (outcome.errors.length === 0 && extension === "csv") this.saved = room;
    if (wasStopped(outcome)) notify(`\`${name}\` was not made.`);
    else this.answers.append(...outcome.errors.map(formProblemCard));
  }
}
