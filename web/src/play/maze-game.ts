import type { Best, Point } from "../../built/protocol";
import { distance, least } from "../stage/geometry";
import type { Stage } from "../stage/stage";
import type { Game, Offer } from "./game";
import { Walk } from "./walk";

/** The points along a passage by which a tap finds it. Near its ends, others are as close. */
const MIDDLE_SHARES = [0.25, 0.33, 0.42, 0.5, 0.58, 0.67, 0.75];
/** A passage that is this many cells long is a stair or a portal, which no key for a heading takes. */
const LONGEST_STEP = 2.5;
const MOST_STARTS_MARKED = 200;

/** Walking a maze, or crossing its bridges. */
export class MazeGame implements Game {
  readonly walk: Walk;
  /** The passages of the best way, while that is shown. */
  shownBest?: number[];

  constructor(
    readonly stage: Stage,
    earlier?: MazeGame,
  ) {
    this.walk = new Walk(stage);
    if (earlier) this.walk.retrace(earlier.walk);
  }

  get movesMade(): number {
    return this.walk.way?.passages.length ?? 0;
  }

  get hasHeadings(): boolean {
    return this.stage.layout.hasWalls;
  }

  get help(): string {
    const { isBridges, hasWalls, hasSquares, goals } = this.stage.layout;
    if (isBridges) return "Cross every bridge just once. Tap a bridge to cross it.";
    const aslant = hasSquares ? "" : " On a keyboard, Q, E, Z and C go aslant.";
    const how = hasWalls ? `Tap, drag, or use the arrows.${aslant}` : "Tap a passage or a place.";
    return goals.length > 0 ? how : `This maze has no goal. ${how}`;
  }

  status(best?: Best): string {
    return this.walk.status(best);
  }

  offers(): Offer[] {
    const { stage, walk } = this;
    const { here } = walk;
    if (here === undefined) {
      return walk.starts.map((place) => ({ label: `Start at ${stage.name(place)}`, make: () => walk.begin(place) }));
    }
    return walk.exits().map((passage) => {
      const { name, length } = stage.layout.passages[passage];
      const there = stage.otherEnd(passage, here);
      const measure = length === "1" ? "" : ` (${length})`;
      return {
        label: `${name ? `${name}, to` : "To"} ${stage.name(there)}${measure}`,
        heading: this.heading(passage, here),
        leadsBack: passage === walk.way?.passages.at(-1),
        make: () => walk.step(passage),
      };
    });
  }

  private heading(passage: number, here: number): Point | undefined {
    const { stage } = this;
    const from = stage.at(here);
    const to = stage.at(stage.otherEnd(passage, here));
    const { hasWalls, pitch } = stage.layout;
    if (hasWalls && distance(from, to) > LONGEST_STEP * pitch) return undefined;
    const towards = hasWalls ? to : stage.along(passage, here, 0.3);
    return { x: towards.x - from.x, y: towards.y - from.y };
  }

  draw(): void {
    const { stage, walk } = this;
    stage.layer.clear();
    stage.trail(this.shownBest ?? [], "best", 0.42);
    if (walk.way) return stage.walk(walk.way);
    // Where any cell will do, rings would only hide what is written there.
    const isAnyCell = stage.layout.hasWalls && walk.starts.length === stage.layout.places.length;
    if (isAnyCell || walk.starts.length > MOST_STARTS_MARKED) return;
    for (const place of walk.starts) stage.ring(place, "choice");
  }

  tap(point: Point): string | undefined {
    const { stage, walk } = this;
    const { here } = walk;
    if (here === undefined) {
      const start = least(walk.starts, (place) => distance(point, stage.at(place)));
      if (start !== undefined) walk.begin(start);
    } else if (stage.layout.hasWalls) {
      this.drag(point);
    } else {
      return this.tapDiagram(point, here);
    }
  }

  /** The walker goes on while that brings it nearer. */
  drag(point: Point): void {
    const { stage, walk } = this;
    for (let here = walk.here; here !== undefined && stage.layout.hasWalls; here = walk.here) {
      const from = here;
      const reach = (passage: number): number => distance(point, stage.at(stage.otherEnd(passage, from)));
      const chosen = least(walk.exits(), reach);
      if (chosen === undefined || reach(chosen) > distance(point, stage.at(here)) - 1) return;
      walk.step(chosen);
    }
  }

  /** What is tapped is taken, and never something else in its place. */
  private tapDiagram(point: Point, here: number): string | undefined {
    const { stage, walk } = this;
    const { passages, places, isBridges, pitch } = stage.layout;
    const toPlace = (place: number): number => distance(point, stage.at(place));
    const toPassage = (passage: number): number =>
      Math.min(...MIDDLE_SHARES.map((share) => distance(point, stage.along(passage, passages[passage].from, share))));
    const place = least(places.keys(), toPlace) ?? here;
    const exits = walk.exits();
    // Where passages cross, the one that can be taken is meant.
    const passage = least(passages.keys(), (own) => toPassage(own) - (exits.includes(own) ? pitch / 10 : 0));
    const noun = isBridges ? "bridge" : "passage";
    if (passage !== undefined && toPassage(passage) < toPlace(place)) {
      if (toPassage(passage) > pitch) return undefined;
      if (exits.includes(passage)) return void walk.step(passage);
      if (isBridges && walk.way?.passages.includes(passage)) return "You have crossed that bridge already.";
      return `That ${noun} does not lead from ${stage.name(here)}.`;
    }
    if (place === here || toPlace(place) > pitch) return undefined;
    const leading = exits.filter((own) => stage.otherEnd(own, here) === place);
    if (leading.length === 1) return void walk.step(leading[0]);
    const there = stage.name(place);
    return leading.length === 0 ? `No ${noun} is open to ${there}.` : `Several lead to ${there}: tap the ${noun}.`;
  }

  undo(): void {
    this.walk.undo();
  }

  restart(): void {
    this.walk.restart();
    this.shownBest = undefined;
  }
}
