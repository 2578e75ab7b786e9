import type { Declared, Opening, Point, Subject, Wall } from "../../built/protocol";
import { problemCard } from "../cards";
import { button, byId, make, onTap, worded } from "../dom";
import { ALL_STATEMENTS, type Outcome } from "../engine/engine";
import { Work } from "../engine/work";
import { notify } from "../notices";
import { go, type View } from "../router";
import type { Layer } from "../stage/layer";
import { Stage } from "../stage/stage";
import { Viewport } from "../stage/viewport";
import { afterPause, Queue } from "../timing";
import { watch } from "../watch/watch";
import { sentence } from "../words";
import type { Script } from "../write/script";
import { Adviser } from "./adviser";
import { firstComment, showAim } from "./aim";
import { Controls, headingOf, type Pick } from "./controls";
import type { Game } from "./game";
import { MazeGame } from "./maze-game";
import { PencilGame } from "./pencil-game";
import { PuzzleGame } from "./puzzle-game";
import { wallAt, wallBeside, withLine } from "./walls";

const TYPING_PAUSE_MS = 300;

/** What is in play. */
interface Table {
  declared: Declared;
  subject: Subject;
  game: Game;
}

/** A change of a wall, for Undo. */
interface Change {
  /** The script, before and after it. */
  before: string;
  after: string;
  /** The line that it added. */
  line: string;
  /** The game until then, and how many of its moves were left standing. */
  table: Table;
  movesKept: number;
}

/** The view in which one of the script's mazes or puzzles is played. */
export class Play implements View {
  private readonly viewport = new Viewport(byId("play-stage"));
  private readonly choice = byId<HTMLSelectElement>("play-maze");
  private readonly editing = byId<HTMLInputElement>("edit-walls");
  private readonly work = new Work("Setting up the game");
  private readonly adviser = new Adviser(() => this.tellStanding());
  private readonly controls = new Controls((pick) => this.act((game) => move(game, pick)));
  /** All that changes the game goes through this, since a key may come before the engine has replied. */
  private readonly queue = new Queue();
  private isShown = false;
  private pressed?: Point;
  private isDragging = false;
  /** Whether the engine is at work on the script as it stood, which an edit outdates. */
  private isFollowing = false;
  private table?: Table;
  /** The last game of each of the script's mazes. */
  private readonly games = new Map<string, Table>();
  private changes: Change[] = [];
  /** Shows which wall a click would change. */
  private pointer?: Layer;

  constructor(private readonly script: Script) {
    script.on(["open", "files"], () => this.queue.add(() => this.forget()));
    script.on(["open", "edit", "files"], () => this.isFollowing && this.work.stop());
    script.on(
      ["open", "edit", "files"],
      afterPause(TYPING_PAUSE_MS, () => this.refresh()),
    );
    this.choice.onchange = () => {
      this.viewport.scroller.focus();
      this.refresh();
    };
    this.editing.onchange = () => this.tell();
    byId("undo").onclick = () => this.act((game) => this.undo(game));
    byId("restart").onclick = () => this.act((game) => game.restart());
    byId("compare").onclick = () => this.act((game) => this.showBest(game));
    onTap(this.viewport.sheet, (event) => this.tap(event));
    this.viewport.sheet.onpointerdown = (event) => (this.pressed = this.viewport.pointed(event));
    this.viewport.sheet.onpointermove = (event) => this.follow(event);
    const endDrag = ({ type }: Event): void => {
      if (this.isDragging) this.act((game) => game.endDrag?.(type === "pointercancel"));
      this.pressed = undefined;
      this.isDragging = false;
    };
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, endDrag);
    this.viewport.sheet.onpointerleave = () => this.pointer?.clear();
    addEventListener("keydown", (event) => this.press(event));
  }

  show(): void {
    this.isShown = true;
    this.refresh();
  }

  hide(): void {
    this.isShown = false;
  }

  private forget(): void {
    this.games.clear();
    this.changes = [];
    this.editing.checked = false;
    this.choice.replaceChildren();
    this.clear();
  }

  private refresh(): void {
    if (!this.isShown) return;
    this.queue.add(async () => {
      this.isFollowing = true;
      await this.followScript();
      this.isFollowing = false;
    });
  }

  private async followScript(): Promise<void> {
    const { text } = this.script;
    const { result: mazes, errors } = await this.work.ask("mazes", { text });
    if (text !== this.script.text) return;
    if (!mazes) return this.clear(...errors.map((error) => problemCard(error)));
    const names = [...new Set(mazes.map(({ name }) => name))];
    // A puzzle is meant sooner than the maze that it is played on.
    const puzzle = mazes.find(({ range }) => /^puzzle\s/i.test(text.slice(...range)));
    const name = names.includes(this.choice.value) ? this.choice.value : (puzzle?.name ?? names[0]);
    const declared = mazes.findLast((maze) => maze.name === name);
    if (!declared) {
      const examples = button("Open an example", () => go("examples"));
      return this.clear(make("p", {}, "This script declares no maze to play."), examples);
    }
    this.choice.replaceChildren(...names.map((own) => make("option", { selected: own === name }, own)));
    const subject = { script: text.slice(0, declared.range[1]), name };
    if (this.table?.subject.script === subject.script && this.table.subject.name === name) return;
    const opening = await this.work.ask("opening", subject);
    if (text === this.script.text) await this.lay(declared, subject, opening);
  }

  private clear(...instead: HTMLElement[]): void {
    this.table = undefined;
    this.viewport.tell(...instead);
    void this.adviser.study(undefined);
    this.tell();
  }

  private async lay(declared: Declared, subject: Subject, opening: Outcome<Opening>): Promise<void> {
    const { result: game, errors } = await this.gameOf(subject, opening);
    if (!game) return this.clear(...errors.map((error) => problemCard(error)));
    if (this.table?.subject.name !== subject.name) this.viewport.fit();
    this.table = { declared, subject, game };
    this.games.set(subject.name, this.table);
    void this.adviser.study(subject);
    game.draw();
    this.tell();
  }

  /** It goes on from the last game of that name, as far as it can. */
  private async gameOf(subject: Subject, { result: opening, errors }: Outcome<Opening>): Promise<Outcome<Game>> {
    const earlier = this.games.get(subject.name);
    if (opening?.kind === "maze" && opening.stage.layout) {
      const stage = new Stage(this.viewport, opening.stage.svg, opening.stage.layout);
      this.pointer = stage.layer.sibling();
      return { result: new MazeGame(stage, earlier?.game instanceof MazeGame ? earlier.game : undefined), errors };
    }
    if (!opening) return { errors };
    if (earlier?.subject.script === subject.script) return { result: earlier.game, errors };
    if (opening.kind === "pencil" && opening.stage.layout) {
      const { result: blank, errors } = await this.work.ask("verdict", { subject, passages: [] });
      const { stage, rules } = opening;
      const game =
        blank && stage.layout && new PencilGame(this.viewport, this.work, subject, blank, stage.layout, rules);
      return { result: game ?? undefined, errors };
    }
    if (opening.kind !== "puzzle") return { errors };
    const choices = { start: opening.starts === 1 ? 0 : null, moves: [] };
    const first = await this.work.ask("position", { subject, ...choices });
    const reached = first.result && { ...choices, position: first.result };
    return { result: reached && new PuzzleGame(this.viewport, this.work, subject, reached), errors: first.errors };
  }

  private act(work: (game: Game) => unknown): void {
    this.queue.add(async () => {
      if (!this.table) return;
      const refusal = await work(this.table.game);
      this.table?.game.draw();
      this.tell(typeof refusal === "string" ? refusal : undefined);
    });
  }

  /** Brings the words and buttons up to date. A refusal takes the place of the help. */
  private tell(refusal?: string): void {
    const game = this.table?.game;
    const isEditing = this.isEditing();
    const editingHelp = "Tap a wall or a gap, or press Shift and an arrow key.";
    byId("editing").hidden = !this.canEdit();
    byId("play-stage").classList.toggle("editing", isEditing);
    for (const id of ["undo", "restart", "compare"]) byId<HTMLButtonElement>(id).disabled = !game;
    const shown = game instanceof MazeGame ? game.shownBest : game instanceof PencilGame && game.shownAnswer;
    byId("compare").textContent = game instanceof PencilGame ? "Answer" : "Best way";
    byId("compare").ariaPressed = `${Boolean(shown)}`;
    this.tellStanding();
    byId("play-help").textContent = refusal ?? (isEditing ? editingHelp : (game?.help ?? ""));
    byId("play-help").classList.toggle("refusal", refusal !== undefined);
    this.controls.show(game?.offers() ?? [], game?.hasHeadings ?? false);
  }

  /** The words that depend on the adviser. It may speak at any time, so it must leave a refusal standing. */
  private tellStanding(): void {
    const game = this.table?.game;
    byId("play-status").textContent = game?.status(this.adviser.best) ?? "";
    byId("play-tally").replaceChildren(...worded(this.adviser.words));
    const rules = game instanceof PencilGame ? game.rules : undefined;
    showAim(game instanceof PuzzleGame ? firstComment(this.script.text) : rules, this.adviser.best);
  }

  private canEdit(): boolean {
    const { table } = this;
    return table?.game instanceof MazeGame && table.declared.hasBody && table.game.stage.layout.walls.length > 0;
  }

  private isEditing(): boolean {
    return this.editing.checked && this.canEdit();
  }

  private tap(event: MouseEvent): void {
    const point = this.viewport.pointed(event);
    this.act((game) =>
      this.isEditing() && game instanceof MazeGame ? this.changeWall(wallAt(game.stage, point)) : game.tap(point),
    );
  }

  private follow(event: PointerEvent): void {
    const game = this.table?.game;
    const point = this.viewport.pointed(event);
    if (!game?.drag) return;
    this.pointer?.clear();
    if (game instanceof MazeGame && this.isEditing()) {
      const wall = wallAt(game.stage, point);
      if (wall?.lines && event.pointerType === "mouse") this.pointer?.dots([wall.at], "latest", 0.7);
    } else if (event.buttons === 1 && game.hasHeadings) {
      // A quick finger is well on its way before it is first seen to move.
      const points = this.isDragging ? [point] : [this.pressed ?? point, point];
      this.isDragging = true;
      for (const own of points) this.act((game) => game.drag?.(own));
    }
  }

  private press(event: KeyboardEvent): void {
    const target = event.composedPath()[0];
    const isTyping = target instanceof HTMLElement && (target.isContentEditable || target.matches("select, dialog *"));
    if (!this.isShown || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    const heading = headingOf(event.code);
    if (event.key === "Backspace") {
      this.act((game) => this.undo(game));
    } else if (heading && event.shiftKey && this.isEditing()) {
      this.act((game) => {
        if (!(game instanceof MazeGame) || game.walk.here === undefined) return;
        return this.changeWall(wallBeside(game.stage, game.walk.here, heading));
      });
    } else if (!this.controls.press(event.code)) {
      return;
    }
    event.preventDefault();
  }

  /** The script is changed only once the engine has made the new maze. Gives why it was not, if it was not. */
  private async changeWall(wall: Wall | undefined): Promise<string | undefined> {
    const { table } = this;
    const before = this.script.text;
    if (!wall || !table || !before.startsWith(table.subject.script)) return undefined;
    if (!wall.lines) return "A start or a goal cannot be made a wall.";
    const [from, to] = table.declared.range;
    const [line, opposite] = wall.lines;
    const last = this.lastChange();
    // A wall that is changed straight back leaves no line behind.
    const script =
      last?.line === opposite
        ? last.table.subject.script
        : before.slice(0, from) + withLine(before.slice(from, to), line);
    const subject = { ...table.subject, script };
    const opening = await this.work.ask("opening", subject);
    if (!opening.result) return `That wall cannot be changed: ${opening.errors[0].message.replaceAll("`", "")}.`;
    if (this.script.text !== before) return undefined;
    this.script.edit(script + before.slice(to));
    await this.lay({ ...table.declared, range: [from, script.length] }, subject, opening);
    this.changes.push({ before, after: this.script.text, line, table, movesKept: this.table?.game.movesMade ?? 0 });
  }

  /** If it was of the maze in play, and the script has not been edited since. */
  private lastChange(): Change | undefined {
    const last = this.changes.at(-1);
    return last?.after === this.script.text && last.table.subject.name === this.table?.subject.name ? last : undefined;
  }

  /** Takes back the last move or the last change of a wall, whichever came later. */
  private async undo(game: Game): Promise<void> {
    const change = this.lastChange();
    if (!change || game.movesMade > change.movesKept) return game.undo();
    this.changes.pop();
    this.games.set(change.table.subject.name, change.table);
    this.script.edit(change.before);
    await this.followScript();
  }

  private async showBest(game: Game): Promise<void> {
    if (!this.table) return;
    // The adviser may not have finished.
    const best = this.adviser.best ?? (await this.work.ask("best", this.table.subject)).result;
    if (best?.kind === "none") return notify(sentence(best.why));
    if (game instanceof PencilGame) return best?.kind === "lines" ? game.showAnswer(best.passages) : undefined;
    if (best?.kind === "found" && game instanceof MazeGame && !game.stage.layout.isBridges) {
      game.shownBest = game.shownBest ? undefined : best.way.passages;
      return;
    }
    const { script, name } = this.table.subject;
    const run = { before: [{ text: script, finished: ALL_STATEMENTS }], text: `solve in ${name}` };
    void watch((item) => this.work.ask("film", { run, number: 0, item }));
  }
}

/** In a maze, the wall says why a key did nothing. A puzzle's rules cannot be seen. */
function move(game: Game, pick: Pick): unknown {
  const offer = pick(game.offers());
  return offer ? offer.make() : game instanceof PuzzleGame && "The rules do not allow that move.";
}
