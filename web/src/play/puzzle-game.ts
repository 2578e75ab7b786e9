import type { Best, Move, Moves, Point, Position, Subject } from "../../built/protocol";
import type { Work } from "../engine/work";
import { notify } from "../notices";
import { notesBeside, showFrame } from "../stage/frame";
import { distance, isWithin, least } from "../stage/geometry";
import { Layer } from "../stage/layer";
import type { Viewport } from "../stage/viewport";
import { sentence } from "../words";
import { billionths, comparison, type Game, measures, type Offer } from "./game";

/** A position, and the choices that led to it. */
export interface Reached {
  start: number | null;
  moves: number[];
  position: Position;
}

/** Making the moves of a puzzle. The engine works out each position when the player comes to it. */
export class PuzzleGame implements Game {
  private readonly history: Reached[];
  /** The squares that have been tapped, while several moves change them all. The arrows prefer those moves. */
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
    const how = frame.svg ? "Drag a piece; or tap it, and then a square or an arrow." : "Choose a move.";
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
    const arrows = byDirection(position.moves).map((moves) => this.arrow(moves));
    const all = position.moves.map((move) => ({ label: this.labelOf(move), make: () => this.make(move) }));
    return [...strides, ...arrows, ...(arrows.length === all.length ? [] : all)];
  }

  private labelOf(move: Move): string {
    return move.name ?? (move.effect || `Move ${this.now.position.moves.indexOf(move) + 1}`);
  }

  /** For some moves that go one way. It never guesses which piece is meant. */
  private arrow(moves: Move[]): Offer {
    const { pitch } = this.now.position;
    const [held] = this.tapped;
    const chosen = moves.filter(({ piece }) => held && this.squareAmong(piece, held));
    const move = shortestOfOnePiece(chosen.length > 0 ? chosen : moves);
    const make = async (): Promise<string | undefined> => {
      if (!move?.heading) return "Several moves go that way. Tap a piece first, or choose a move below.";
      await this.make(move);
      // The piece stays in hand, for the next arrow.
      if (chosen.length > 0) this.tapped = [{ x: held.x + move.heading.x * pitch, y: held.y + move.heading.y * pitch }];
    };
    return { label: this.labelOf(move ?? moves[0]), heading: moves[0].heading ?? undefined, make };
  }

  private squareAmong(squares: Point[], point: Point): Point | undefined {
    return squares.find((own) => isWithin(point, own, this.now.position.pitch / 2));
  }

  draw(): void {
    const { frame, pitch } = this.now.position;
    this.hasHeadings ||= this.offers().some(({ heading }) => heading);
    const svg = showFrame(this.viewport, frame);
    if (!svg) return;
    const layer = new Layer(svg, pitch);
    for (const square of this.tapped) layer.ring(square, "choice", 0.4);
  }

  /** A move is made as soon as it is the only one that changes all the tapped squares, or one piece is sent there. */
  async tap(point: Point): Promise<string | undefined> {
    const { moves } = this.now.position;
    const fitting = (all: Point[]) => moves.filter(({ squares }) => all.every((own) => this.squareAmong(squares, own)));
    const tapped = fitting([...this.tapped, point]).length > 0 ? [...this.tapped, point] : [point];
    const fits = fitting(tapped);
    this.tapped = [];
    if (fits.length === 0) return moves.length > 0 ? "No move changes that square." : undefined;
    const isOnPiece = this.squareAmong(fits[0].piece, point) !== undefined;
    const move = fits.length === 1 ? fits[0] : isOnPiece ? undefined : shortestOfOnePiece(fits);
    if (move) return void (await this.make(move));
    this.tapped = tapped.flatMap((own) => this.squareAmong(fits[0].squares, own) ?? []);
    return "Several moves change that square. Tap another, or choose a move below.";
  }

  drag(point: Point): void {
    this.dragged = [this.dragged?.[0] ?? point, point];
  }

  /** Of the moves that take the piece the way of the drag, it makes the one that is nearest in length. */
  async endDrag(isCancelled: boolean): Promise<void> {
    const { moves, pitch } = this.now.position;
    if (!this.dragged) return;
    const [from, to] = this.dragged;
    this.dragged = undefined;
    if (isCancelled) return;
    const length = distance(from, to);
    const way = { x: (to.x - from.x) / length, y: (to.y - from.y) / length };
    const along = ({ x, y }: Point): number => x * way.x + y * way.y;
    const misfit = ({ heading, piece }: Move): number =>
      heading && this.squareAmong(piece, from) && along(heading) >= 0.8 * lengthOf(heading)
        ? Math.abs(along(heading) * pitch - length)
        : Infinity;
    const move = least(moves, misfit);
    if (move && length > pitch / 2) await this.make(move);
  }

  private make(move: Move): Promise<void> {
    const { start, moves, position } = this.now;
    const number = position.moves.indexOf(move);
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

function lengthOf({ x, y }: Point): number {
  return Math.hypot(x, y);
}

/** Those with no heading are left out. */
function byDirection(moves: Move[]): Move[][] {
  const groups = new Map<string, Move[]>();
  for (const move of moves) {
    const direction = move.heading && Math.atan2(move.heading.x, move.heading.y).toFixed(3);
    if (direction) groups.set(direction, [...(groups.get(direction) ?? []), move]);
  }
  return [...groups.values()];
}

/** None if the moves are of several pieces, or if two are as short. */
function shortestOfOnePiece(moves: Move[]): Move | undefined {
  const reach = ({ heading }: Move): number => (heading ? lengthOf(heading) : Infinity);
  const shortest = least(moves, reach);
  const isAlike = (move: Move) => JSON.stringify(move.piece) === JSON.stringify(shortest?.piece);
  return moves.every((move) => move === shortest || (shortest && isAlike(move) && reach(move) > reach(shortest)))
    ? shortest
    : undefined;
}
