import type { Room, Sitter } from "../../built/protocol";
import { asideCard, problemCard } from "../cards";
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
  private seed = 1;
  /** By guest, their table. */
  private pins = new Map<string, string>();
  private room?: Room;

  constructor() {
    const input = byId<HTMLInputElement>("guests-file");
    input.onchange = () => {
      void this.take(input.files?.[0]);
      input.value = "";
    };
    byId("choose-guests").onclick = () => input.click();
    byId("seat").ondrop = (event) => {
      event.preventDefault();
      void this.take(event.dataTransfer?.files[0]);
    };
    byId("example-guests").onclick = () => {
      this.field("tables").value = EXAMPLE.tables;
      this.open(EXAMPLE.file);
    };
    this.form.onsubmit = (event) => {
      event.preventDefault();
      void this.solve(this.pins, this.room);
    };
    byId("seat-again").onclick = () => {
      this.seed += 1;
      void this.solve(this.pins);
    };
    this.guests.onchange = () => (this.tables.value = this.pins.get(this.guests.value) ?? "");
    this.tables.onchange = () => this.pin(this.guests.value, this.tables.value);
    for (const save of byId("seat-saves").querySelectorAll("button")) save.onclick = () => this.save(save.value);
    this.floor.clear(make("p", {}, "Drop a guest list here, and the room will be drawn."));
  }

  private field(name: string): HTMLInputElement {
    return this.form.elements.namedItem(name) as HTMLInputElement;
  }

  private async take(file: File | undefined): Promise<void> {
    if (!file) return;
    const objection = await admit(file);
    if (objection) this.answers.replaceChildren(problemCard(refusal(objection)));
    else this.open(file.name);
  }

  /** A list that is brought again, after a change, keeps its pins and as much of its plan as it can. */
  private open(file: string): void {
    if (file !== this.file) {
      this.pins = new Map();
      this.room = undefined;
      this.floor.clear(make("p", {}, "Say what tables there are."));
      this.answers.replaceChildren();
      byId("seat-results").hidden = true;
    }
    this.file = file;
    byId("seat-name").textContent = file;
    byId("seat-intro").hidden = true;
    this.form.hidden = false;
    if (this.field("tables").value) void this.solve(this.pins, this.room);
    else this.field("tables").focus();
  }

  /** With no table, it takes the pin out. */
  private pin(guest: string, table: string): void {
    const pins = new Map(this.pins);
    if (table) pins.set(guest, table);
    else pins.delete(guest);
    void this.solve(pins, this.room);
  }

  /** If there is no plan, the last one stays, with its pins. */
  private async solve(pins: Map<string, string>, former?: Room): Promise<void> {
    const isLatest = this.plans.begin();
    const sittings = Number(this.field("sittings").value) || 1;
    const tables = this.field("tables").value;
    const { width, height } = byId("seat-stage").getBoundingClientRect();
    const asides: HTMLElement[] = [];
    const banquet = {
      reception: { file: this.file, tables, sittings, keep: null, seed: this.seed, effort: null },
      pins: [...pins].map(([guest, table]): Sitter => ({ guest, table, chair: 0 })),
      kept: sittings > 1 ? [] : (former?.chairs.map(({ guest, table, chair }) => ({ guest, table, chair })) ?? []),
      shape: width / height || 1,
    };
    this.work.stop();
    const outcome = await this.work.ask("room", banquet, (news) => {
      if (news.kind === "warning") asides.push(asideCard(news) ?? make("p"));
    });
    if (!isLatest()) return;
    if (outcome.result) {
      this.pins = pins;
      this.showRoom(outcome.result, asides);
    } else {
      const stays = this.room && make("p", { className: "quiet" }, "The last plan is still shown.");
      this.answers.replaceChildren(...asides, ...outcome.errors.map((error) => problemCard(error)), stays ?? "");
      // Otherwise a pin on a guest or a table that is gone could never be taken out.
      if (pins.size < this.pins.size) this.pins = pins;
    }
    this.showPins();
    this.answers.scrollIntoView({ block: "nearest" });
  }

  private showRoom(room: Room, asides: HTMLElement[]): void {
    this.room = room;
    this.floor.show(room, new Set(this.pins.keys()));
    const unmet = room.unmet.map((wish) => make("li", {}, wish));
    const wishes = unmet.length > 0 ? [make("p", {}, "These wishes are not met:"), make("ul", {}, ...unmet)] : [];
    this.answers.replaceChildren(...asides, make("p", {}, `${room.words}.`), ...wishes);
    const chosen = this.guests.value;
    const names = room.chairs.map(({ guest }) => guest).sort(new Intl.Collator().compare);
    this.guests.replaceChildren(
      ...names.map((name) => make("option", { value: name, selected: name === chosen }, name)),
    );
    const tables = room.tables.map(({ name }) => make("option", { value: name }, name));
    this.tables.replaceChildren(make("option", { value: "" }, "No pin"), ...tables);
    byId("seat-results").hidden = false;
    byId("seat-again").hidden = false;
  }

  private showPins(): void {
    const unpin = ([guest, table]: [string, string]) =>
      button(`Unpin ${guest} from ${table}`, () => this.pin(guest, ""));
    byId("seat-pins").replaceChildren(...[...this.pins].map(unpin));
    this.tables.value = this.pins.get(this.guests.value) ?? "";
  }

  private async save(extension: string): Promise<void> {
    if (!this.room) return;
    const name = `${fileStem(this.file.replace(/\.\w+$/, ""))}-plan.${extension}`;
    const value =
      extension === "pdf" ? `booklet(plan, paper: ${quoted(byId<HTMLSelectElement>("seat-paper").value)})` : "plan";
    const run = {
      before: [{ text: this.room.script, finished: ALL_STATEMENTS }],
      text: `save ${value} as ${quoted(name)}`,
    };
    const outcome = await this.work.ask("run", run, (news) => {
      if (news.kind === "saved") download(news.name, news.bytes);
      if (news.kind === "warning") notify(sentence(news.problem.message));
    });
    if (wasStopped(outcome)) notify(`\`${name}\` was not made.`);
    else if (outcome.errors.length > 0) notify(sentence(outcome.errors[0].message));
  }
}
