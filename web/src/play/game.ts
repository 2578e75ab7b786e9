import type { Best, Point } from "../../built/protocol";
import { counted } from "../words";

/** A move that can be made now. */
export interface Offer {
  label: string;
  /** Which way it goes in the drawing, if a key for that way may make it. */
  heading?: Point;
  /** Whether it undoes the last move. */
  leadsBack?: boolean;
  /** Gives why nothing was done, if the player should be told. */
  make(): unknown;
}

/** A maze or a puzzle in play. Whoever acts on it then calls `draw`. */
export interface Game {
  readonly movesMade: number;
  /** Whether any of its moves may have a heading. */
  readonly hasHeadings: boolean;
  readonly help: string;
  offers(): Offer[];
  /** `best` is missing until it has been found. */
  status(best?: Best): string;
  draw(): void;
  /** Gives why nothing was done, if the player should be told. */
  tap(point: Point): string | undefined | Promise<string | undefined>;
  drag?(point: Point): void | Promise<void>;
  /** A pinch may cut it short. */
  endDrag?(isCancelled: boolean): void | Promise<void>;
  undo(): void;
  restart(): void;
}

const DECIMALS = 9;

/** A length has at most nine decimal places, so sums and ties are exact in billionths. */
export function billionths(length: string): bigint {
  const [whole, fraction = ""] = length.split(".");
  return BigInt(whole + fraction.padEnd(DECIMALS, "0"));
}

/** Such as "4 steps", or "4 steps, length 6.5". */
export function measures(steps: number, noun: string, length: bigint): string {
  if (length === billionths(`${steps}`)) return counted(steps, noun);
  const digits = `${length}`.padStart(DECIMALS + 1, "0");
  const decimal = `${digits.slice(0, -DECIMALS)}.${digits.slice(-DECIMALS)}`.replace(/\.?0*$/, "");
  return `${counted(steps, noun)}, length ${decimal}`;
}

/** How a finished game compares with the best. `whence` names the best one's start, if that is another. */
export function comparison(length: bigint, noun: string, best?: Best, whence = ""): string {
  if (best?.kind !== "found") return "";
  const least = billionths(best.length);
  return length <= least ? " No way is shorter." : ` The best way${whence} has ${measures(best.steps, noun, least)}.`;
}
