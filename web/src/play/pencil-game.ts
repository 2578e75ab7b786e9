import type { Layout, Point, Subject, Verdict } from "../../built/protocol";
import type { Work } from "../engine/work";
import { notify } from "../notices";
import { distance, least } from "../stage/geometry";
import { Stage } from "../stage/stage";
import type { Viewport } from "../stage/viewport";
import { counted, sentence } from "../words";
import type { Game, Offer } from "./game";

/** As shares of the room that a place has. */
const REACH = 0.45;
const CROSS = 0.09;
/** What a gap holds in place of a number of lines. */
const CROSSED = -1;

/** All the passages between two places. Its lines take the first of them. */
interface Gap {
  ends: [number, number];
  passages: number[];
}

/** A puzzle that is solved by drawing lines in any order. The engine draws each attempt, and judges it. */
export class PencilGame implements Game {
  readonly hasHeadings = true;
  readonly help = "Each tap on a gap adds a line; when it is full, a cross. Or drag, or use the arrows.";
  /** Drawn in place of the player's lines, while the answer is shown. */
  shownAnswer?: Verdict;
  private stage: Stage;
  private readonly gaps: Gap[];
  private lines: number[];
  private readonly history: { lines: number[]; verdict: Verdict }[] = [];
  /** The place that the keys move from, and whether they draw. */
  private pen?: number;
  private isPenDown = true;
  /** Where a drag has got to, and whether it rubs out. */
  private stroke?: { place: number; rubsOut?: boolean };

  constructor(
    private readonly viewport: Viewport,
    private readonly work: Work,
    private readonly subject: Subject,
    private verdict: Verdict,
    private readonly layout: Layout,
    readonly rules: string,
  ) {
    this.stage = new Stage(viewport, verdict.svg, layout);
    const gaps = new Map<string, Gap>();
    for (const [passage, { from, to }] of layout.passages.entries()) {
      const key = `${Math.min(from, to)} ${Math.max(from, to)}`;
      gaps.set(key, { ends: [from, to], passages: [...(gaps.get(key)?.passages ?? []), passage] });
    }
    this.gaps = [...gaps.values()];
    this.lines = this.gaps.map(() => 0);
  }

  get movesMade(): number {
    return this.history.length;
  }

  status(): string {
    if (this.shownAnswer) return "This is the answer.";
    const drawn = counted(this.passages(this.lines).length, "line");
    return this.verdict.fault === null ? `Solved, with ${drawn}!` : `${drawn} so far.`;
  }

  offers(): Offer[] {
    const pen = this.pen ?? this.gaps[0]?.ends[0] ?? 0;
    const moves = this.gapsAt(pen).map((gap): Offer => {
      const there = this.stage.otherEnd(this.gaps[gap].passages[0], pen);
      const [from, to] = [this.stage.at(pen), this.stage.at(there)];
      return {
        label: `To ${this.stage.name(there)}`,
        heading: { x: to.x - from.x, y: to.y - from.y },
        make: async () => {
          this.pen = there;
          const more = Math.max(this.lines[gap], 0) + 1;
          if (this.isPenDown) await this.set(gap, more % (this.gaps[gap].passages.length + 1));
        },
      };
    });
    const lift = () => {
      this.pen = pen;
      this.isPenDown = !this.isPenDown;
    };
    const check = () => notify(sentence(this.verdict.fault ?? "that is the answer"));
    return [
      ...moves,
      { label: this.isPenDown ? "Lift the pen" : "Put the pen down", make: lift },
      { label: "Check", make: check },
    ];
  }

  draw(): void {
    this.stage = new Stage(this.viewport, (this.shownAnswer ?? this.verdict).svg, this.layout);
    if (this.shownAnswer || this.verdict.fault === null) return;
    const arm = CROSS * this.layout.pitch;
    const cross = ({ ends, passages }: Gap): string => {
      const { x, y } = this.stage.along(passages[0], ends[0], 0.5);
      return `M${x - arm} ${y - arm}l${2 * arm} ${2 * arm}m0 ${-2 * arm}l${-2 * arm} ${2 * arm}`;
    };
    const crossed = this.gaps.filter((_, gap) => this.lines[gap] === CROSSED);
    this.stage.layer.stroke(crossed.map(cross).join(""), "again", 0.05);
    if (this.pen !== undefined) this.stage.layer.ring(this.stage.at(this.pen), "choice", this.isPenDown ? 0.2 : 0.4);
  }

  async tap(point: Point): Promise<undefined> {
    const gap = least(this.gaps.keys(), (own) => this.distanceTo(own, point));
    if (gap === undefined || this.distanceTo(gap, point) > REACH * this.layout.pitch) return;
    await this.set(gap, this.lines[gap] === this.gaps[gap].passages.length ? CROSSED : this.lines[gap] + 1);
  }

  /** The first gap of a drag decides whether all of it draws or rubs out. */
  async drag(point: Point): Promise<void> {
    const toPlace = (place: number): number => distance(point, this.stage.at(place));
    const place = least(this.layout.places.keys(), toPlace);
    if (place === undefined || toPlace(place) > REACH * this.layout.pitch) return;
    const stroke = (this.stroke ??= { place });
    const gap = this.gapsAt(stroke.place).find((own) => place !== stroke.place && this.gaps[own].ends.includes(place));
    stroke.place = place;
    if (gap === undefined) return;
    const hasRoom = this.lines[gap] < this.gaps[gap].passages.length;
    stroke.rubsOut ??= !hasRoom;
    if (stroke.rubsOut) await this.set(gap, 0);
    else if (hasRoom) await this.set(gap, Math.max(this.lines[gap], 0) + 1);
  }

  endDrag(): void {
    this.stroke = undefined;
  }

  async showAnswer(passages: number[]): Promise<void> {
    this.shownAnswer = this.shownAnswer ? undefined : await this.judged(passages);
  }

  undo(): void {
    this.goBackTo(this.history.length - 1);
  }

  restart(): void {
    this.goBackTo(0);
  }

  private goBackTo(move: number): void {
    const [then] = this.history.splice(move);
    this.shownAnswer = undefined;
    if (then) ({ lines: this.lines, verdict: this.verdict } = then);
  }

  private gapsAt(place: number): number[] {
    return [...this.gaps.keys()].filter((gap) => this.gaps[gap].ends.includes(place));
  }

  /** Its ends are left out, since other gaps meet there. */
  private distanceTo(gap: number, point: Point): number {
    const { ends, passages } = this.gaps[gap];
    const length = distance(this.stage.at(ends[0]), this.stage.at(ends[1]));
    if (distance(point, this.stage.at(ends[0])) > 2 * (length + this.layout.pitch)) return Infinity;
    const parts = 2 * Math.max(Math.round(length / this.layout.pitch), 1);
    const shares = Array.from({ length: parts - 1 }, (_, part) => (part + 1) / parts);
    return Math.min(...shares.map((share) => distance(point, this.stage.along(passages[0], ends[0], share))));
  }

  private passages(lines: number[]): number[] {
    return this.gaps.flatMap(({ passages }, gap) => passages.slice(0, Math.max(lines[gap], 0)));
  }

  private async judged(passages: number[]): Promise<Verdict | undefined> {
    const { result, errors } = await this.work.ask("verdict", { subject: this.subject, passages });
    if (!result) notify(sentence(errors[0].message));
    return result;
  }

  private async set(gap: number, value: number): Promise<void> {
    const lines = this.lines.with(gap, value);
    const verdict = value === this.lines[gap] ? undefined : await this.judged(this.passages(lines));
    if (!verdict) return;
    this.history.push({ lines: this.lines, verdict: this.verdict });
    this.lines = lines;
    this.verdict = verdict;
    this.shownAnswer = undefined;
  }
}
