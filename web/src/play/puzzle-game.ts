import type { Best, Move, Moves, Point, Position, Subject } from "../../built/protocol";
import type { Work } from "../engine/work";
import { notify } from "../notices";
import { notesBeside, showFrame } from "../stage/frame";
import { distance, isWithin, least } from "../stage/geometry";
import { Layer } from "../stage/layer";
import type { Viewport } from "../stage/viewport";
import { sentence } from "../words";
import { billionths, comparison, type Game, measures, type Offer } from "./game";

/** In squares, from a point of a long piece to a square that its move changes. */
const FARTHEST_GRIP = 1.6;

/** A position, and the choices that led to it. */
export interface Reached {
  start: number | null;
  moves: number[];
  position: Position;
}

/** Making the moves of a puzzle. The engine works out each position when the player comes to it. */
export class PuzzleGame implements Game {
  private readonly history: Reached[];
  /** The squares that have been tapped, while several moves change them all. */
  private tapped: Point[] = [];
  /** Where a drag began, and where it is now. */
  private dragged?: [Point, Point];
  hasHeadings = false;

  constructor(
    private readonly viewport: Viewport,
    private readonly work: Work,
    private readonly subject: Subject,
    first: Reached,
  ) {
    this.history = [first];
  }

  private get now(): Reached {
    return this.history[this.history.length - 1];
  }

  get movesMade(): number {
    return this.now.moves.length;
  }

  get help(): string {
    const { frame, more, strides } = this.now.position;
    if (strides.length > 0) return "Use the arrows, or tap a box. A push into a corner is refused.";
    const how = frame.svg ? "Drag a piece, tap a square that the move changes, or use the arrows." : "Choose a move.";
    return more > 0 ? `${how} There are ${more} more, which are not offered.` : how;
  }

  status(best?: Best): string {
    const { start, position } = this.now;
    if (start === null) return "Choose how to start.";
    const length = billionths(position.length);
    const made = measures(this.movesMade, "move", length);
    if (position.isGoal) return `Solved in ${made}!${comparison(length, "move", best)}`;
    const notes = notesBeside(position.frame);
    const stuck = position.moves.length === 0 ? " No move is left." : "";
    return `${made} so far.${stuck}${notes && ` ${sentence(notes)}`}`;
  }

  offers(): Offer[] {
    const { start, moves, position } = this.now;
    const strides = position.strides.map(({ square, heading }) => ({
      label: "Step",
      heading,
      make: () => this.reach({ start, moves, walkedTo: square }),
    }));
    const made = position.moves.map(({ name, effect, heading }, number) => ({
      label: name ?? (effect || `Move ${number + 1}`),
      heading: heading ?? undefined,
      make: () => this.make(number),
    }));
    return [...strides, ...made];
  }

  draw(): void {
    const { frame, pitch } = this.now.position;
    this.hasHeadings ||= this.offers().some(({ heading }) => heading);
    const svg = showFrame(this.viewport, frame);
    if (!svg) return;
    const layer = new Layer(svg, pitch);
    for (const square of this.tapped) layer.ring(square, "choice", 0.4);
  }

  /** A move is made as soon as it is the only one that changes all the squares that have been tapped. */
  async tap(point: Point): Promise<string | undefined> {
    const { moves, pitch } = this.now.position;
    const squareOf = (move: Move, tapped: Point) => move.squares.find((own) => isWithin(tapped, own, pitch / 2));
    const fitting = (all: Point[]) => moves.filter((move) => all.every((tapped) => squareOf(move, tapped)));
    const tapped = fitting([...this.tapped, point]).length > 0 ? [...this.tapped, point] : [point];
    const [first, ...others] = fitting(tapped);
    this.tapped = [];
    if (!first) return moves.length > 0 ? "No move changes that square." : undefined;
    if (others.length === 0) return void (await this.make(moves.indexOf(first)));
    this.tapped = tapped.flatMap((own) => squareOf(first, own) ?? []);
    return "Several moves change that square. Tap another, or choose a move below.";
  }

  drag(point: Point): void {
    this.dragged = [this.dragged?.[0] ?? point, point];
  }

  /** Of the moves that go the way of the drag, it makes the one that is nearest in place and in length. */
  async endDrag(isCancelled: boolean): Promise<void> {
    const { moves, pitch } = this.now.position;
    if (!this.dragged) return;
    const [from, to] = this.dragged;
    this.dragged = undefined;
    if (isCancelled) return;
    const length = distance(from, to);
    const way = { x: (to.x - from.x) / length, y: (to.y - from.y) / length };
    const along = ({ x, y }: Point): number => x * way.x + y * way.y;
    const isInLine = ({ x, y }: Point): boolean => Math.abs((x - from.x) * way.y - (y - from.y) * way.x) < pitch * 0.75;
    const misfit = ({ heading, squares }: Move): number => {
      if (!heading || along(heading) < 0.8 * Math.hypot(heading.x, heading.y)) return Infinity;
      const nearest = Math.min(...squares.filter(isInLine).map((square) => distance(square, from)));
      return nearest > FARTHEST_GRIP * pitch ? Infinity : nearest + Math.abs(along(heading) * pitch - length);
    };
    const move = least(moves, misfit);
    if (move && length > pitch / 2 && misfit(move) < Infinity) await this.make(moves.indexOf(move));
  }

  private make(number: number): Promise<void> {
    const { start, moves } = this.now;
    return this.reach(start === null ? { start: number, moves } : { start, moves: [...moves, number] });
  }

  private async reach(next: Omit<Moves, "subject">): Promise<void> {
    const { result, errors } = await this.work.ask("position", { subject: this.subject, ...next });
    this.tapped = [];
    if (result) this.history.push({ ...next, position: result });
    else notify(errors[0].message);
  }

  undo(): void {
    this.tapped = [];
    if (this.history.length > 1) this.history.pop();
  }

  restart(): void {
    this.tapped = [];
    this.history.length = 1;
  }
}
