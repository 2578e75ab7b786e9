import { problemCard } from "./answers";
import { byId, counted, make, picture } from "./dom";
import type { Declared, Details, Position, Staged } from "./protocol";
import { distance, least, type Point, REPEATED, Stage } from "./stage";
import { changed, linesFor } from "./walls";
import { watch } from "./watch";
import type { Desk } from "./write";

const HEADINGS: Record<string, Point | undefined> = {
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
};

/** Walking one of the script's mazes oneself. */
export class Play {
  private readonly place = byId("play-stage");
  private readonly choice = byId<HTMLSelectElement>("play-maze");
  private readonly editing = byId<HTMLInputElement>("edit-walls");
  /** The script as it was when the maze was drawn. */
  private text = "";
  private declared?: Declared;
  private stage?: Stage;
  private first = 0;
  private taken: number[] = [];
  private best?: number[];
  /** In a puzzle, each position so far. */
  private positions: Position[] = [];

  constructor(private readonly desk: Desk) {
    desk.addEventListener("ran", () => this.refresh());
    this.choice.onchange = () => this.refresh();
    this.editing.onchange = () => this.draw();
    byId("undo").onclick = () => this.goBack(1);
    byId("restart").onclick = () => this.goBack(Infinity);
    byId("compare").onclick = () => this.compare();
    this.place.onkeydown = (event) => this.press(event);
    this.place.onpointerdown = (event) => this.point(event, true);
    this.place.onpointermove = (event) => event.buttons === 1 && this.point(event, false);
  }

  async refresh(): Promise<void> {
    if (byId("play").hidden) return;
    const [text, { result: mazes }] = [this.desk.editor.text, await this.desk.editor.ask("mazes")];
    if (!mazes) return;
    const declared = mazes.findLast(({ name }) => name === this.choice.value) ?? mazes.at(0);
    const names = new Set(mazes.map(({ name }) => name));
    this.choice.replaceChildren(
      ...[...names].map((name) => make("option", { selected: name === declared?.name }, name)),
    );
    const walked =
      declared?.name === this.declared?.name && this.editing.checked ? this.stage?.maze.places[this.here()] : undefined;
    [this.text, this.declared] = [text, mazes.findLast(({ name }) => name === declared?.name)];
    const staged = declared && (await this.ask({ expression: declared.name, isBare: true }));
    if (!declared)
      this.place.replaceChildren(make("p", {}, "This script declares no maze. Write one, or open an example."));
    this.stage = staged?.maze && new Stage(this.place, staged.maze);
    this.first =
      [this.stage?.maze.places.indexOf(walked ?? "") ?? -1, this.stage?.maze.starts[0] ?? 0].find(
        (place) => place >= 0,
      ) ?? 0;
    [this.taken, this.best, this.positions] = [[], undefined, staged?.position ? [staged.position] : []];
    this.draw();
  }

  private async ask(details: Details): Promise<Staged | undefined> {
    const { result, errors } = await this.desk.work.ask("stage", this.text, details);
    if (errors) this.place.replaceChildren(...errors.map(problemCard));
    return result;
  }

  private here(): number {
    return this.taken.reduce((place, passage) => this.stage?.otherEnd(passage, place) ?? place, this.first);
  }

  private exits(stage: Stage): number[] {
    const [here, { passages, isBridges }] = [this.here(), stage.maze];
    return (stage.links[here] ?? []).filter(
      (link) => (!passages[link].isOneWay || passages[link].from === here) && !(isBridges && this.taken.includes(link)),
    );
  }

  private offer(status: string, moves: [string, () => void][]): void {
    const hadFocus = byId("moves").contains(document.activeElement);
    byId("play-status").textContent = status;
    byId("moves").replaceChildren(...moves.slice(0, 60).map(([name, onclick]) => make("button", { onclick }, name)));
    if (hadFocus) (byId("moves").querySelector("button") ?? byId("undo")).focus();
  }

  private draw(): void {
    const [stage, position] = [this.stage, this.positions.at(-1)];
    const canEdit =
      stage !== undefined &&
      this.declared?.hasBody === true &&
      (stage.maze.isBlocks || stage.maze.neighbours.length > 0);
    byId("editing").hidden = !canEdit;
    this.editing.checked &&= canEdit;
    const walkingHelp = "Walk with the arrow keys, by dragging, or with the buttons. Backspace takes back a step.";
    byId("play-help").textContent = !stage
      ? ""
      : this.editing.checked
        ? "Click on a wall, or press Shift and an arrow key. The script and its answers follow."
        : walkingHelp;
    if (position) {
      const moves = counted(this.positions.length - 1, "move");
      this.place.replaceChildren(picture(position.svg, "The position"));
      return this.offer(
        position.isGoal ? `Solved in ${moves}!` : `${moves} so far.`,
        position.moves.map(({ name, to }) => [name, () => this.move(position, to)]),
      );
    }
    if (!stage || stage.spots.length === 0) return this.offer("", []);
    const { places, passages, goals, isBridges } = stage.maze;
    stage.clear();
    stage.trail(this.best ?? [], REPEATED, 0.42, { opacity: "0.35" });
    const [here, exits, steps] = [
      stage.walk(this.first, this.taken),
      this.exits(stage),
      counted(this.taken.length, "step"),
    ];
    const left = passages.length - this.taken.length;
    const ofBridges =
      left === 0
        ? "You have crossed every bridge once!"
        : `At ${places[here]}, with ${counted(left, "bridge")} left${exits.length ? "." : " and no way to reach any."}`;
    const status = isBridges
      ? ofBridges
      : goals.includes(here)
        ? `You reached the goal in ${steps}!`
        : `At ${places[here]}, after ${steps}.`;
    const name = (link: number): string =>
      `${passages[link].name ? `${passages[link].name}, to` : "To"} ${places[stage.otherEnd(link, here)]}`;
    this.offer(
      status + (this.best ? ` The best way has ${counted(this.best.length, "step")}.` : ""),
      exits.map((link) => [name(link), () => this.step(link)]),
    );
  }

  private step(passage: number): void {
    this.taken.push(passage);
    this.draw();
  }

  private async move(from: Position, place: number): Promise<void> {
    const { position } = (await this.ask({ expression: this.declared?.name, place })) ?? {};
    if (position && this.positions.at(-1) === from) this.positions.push(position);
    this.draw();
  }

  private goBack(steps: number): void {
    this.taken.length = Math.max(this.taken.length - steps, 0);
    this.positions.length = Math.max(this.positions.length - steps, Math.min(this.positions.length, 1));
    if (steps === Infinity) [this.first, this.best] = [this.stage?.maze.starts[0] ?? 0, undefined];
    this.draw();
  }

  private async compare(): Promise<void> {
    if (!this.declared) return;
    const reply = await this.desk.work.ask("stage", this.text, {
      expression: `solve in ${this.declared.name}`,
      isBare: true,
    });
    if (reply.result?.frames || reply.errors) return watch(reply);
    this.best = reply.result?.maze?.walk?.passages;
    this.draw();
    if (!this.best) byId("play-status").textContent = "There is no way to do it.";
  }

  private changeWall(stage: Stage, point: Point): void {
    const lines = linesFor(stage, point);
    if (lines && this.declared && this.text === this.desk.editor.text)
      this.desk.editor.replace(...this.declared.range, changed(this.text, this.declared, lines));
  }

  private press(event: KeyboardEvent): void {
    const [stage, heading] = [this.stage, HEADINGS[event.key]];
    if (event.key === "Backspace") this.goBack(1);
    if (!stage || !heading) return;
    event.preventDefault();
    const [here, spot] = [this.here(), stage.spots[this.here()]];
    if (event.shiftKey && this.editing.checked)
      return this.changeWall(stage, {
        x: spot.x + 0.6 * stage.pitch * heading.x,
        y: spot.y + 0.6 * stage.pitch * heading.y,
      });
    // How far a passage sets out from the heading, from -1 for not at all.
    // Of two alike, the one just walked comes second.
    const deviation = (link: number): number => {
      const next = stage.along(link, here, 0.3);
      return (
        ((spot.x - next.x) * heading.x + (spot.y - next.y) * heading.y) / (distance(spot, next) || 1) +
        (link === this.taken.at(-1) ? 0.01 : 0)
      );
    };
    const chosen = least(
      this.exits(stage).filter((link) => deviation(link) < -0.4),
      deviation,
    );
    if (chosen !== undefined) this.step(chosen);
  }

  private point(event: PointerEvent, isPress: boolean): void {
    const stage = this.stage;
    if (!stage?.spots.length || (!isPress && (this.editing.checked || stage.maze.isBridges))) return;
    const point = stage.pointed(event);
    if (this.editing.checked) return this.changeWall(stage, point);
    // In a maze the walker goes on while that brings it nearer. A bridge is chosen one at a time.
    do {
      const here = this.here();
      const reach = (link: number): number => distance(point, stage.along(link, here, stage.maze.isBridges ? 0.5 : 1));
      const chosen = least(this.exits(stage), reach);
      if (chosen === undefined || (!stage.maze.isBridges && reach(chosen) > distance(point, stage.spots[here]) - 1))
        break;
      this.taken.push(chosen);
    } while (!stage.maze.isBridges);
    this.draw();
  }
}
