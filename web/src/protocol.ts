/** What passes between the page and the engine, whose side is in `src/web` of the crate. */

export type Range = [number, number];

export interface Problem {
  severity: "error" | "warning";
  code: string;
  message: string;
  help: string | null;
  line: number | null;
}

export interface Answer {
  number: number;
  line: number;
  type: string;
  text: string;
  /** How many characters were left out. */
  more: number;
  note: string | null;
  svg: string | null;
  table: { headings: string[]; rows: string[][]; more: number } | null;
  canBeWatched: boolean;
}

export interface News {
  answer?: Answer;
  warning?: Problem;
  remark?: string;
  progress?: { done: number | null; work: string };
  saved?: { name: string; bytes: Uint8Array<ArrayBuffer> };
}

export interface Maze {
  svg: string;
  places: string[];
  /** Where each place is in the drawing, and the room that it has. A very large maze has neither. */
  spots?: { x: number; y: number }[];
  pitch?: number;
  /** `way` is the path of each in the drawing. */
  passages: { from: number; to: number; isOneWay: boolean; name: string | null; way: string }[];
  starts: number[];
  goals: number[];
  isBridges: boolean;
  isBlocks: boolean;
  isTraced: boolean;
  /** The pairs of places that a wall could stand between. */
  neighbours: [number, number][];
  shaded: number[];
  walk: { first: number; passages: number[] } | null;
  /** What Trémaux's rules say, by the number of steps taken so far. */
  told: Record<number, string>;
}

export interface Position {
  svg: string;
  place: number;
  moves: { name: string; to: number }[];
  isGoal: boolean;
}

export interface Staged {
  maze?: Maze;
  position?: Position;
  frames?: { caption: string; svg: string }[];
}

export interface Declared {
  name: string;
  range: Range;
  hasBody: boolean;
}

export interface Results {
  run: null;
  stage: Staged;
  check: (Problem & { range: Range; fix: { range: Range; text: string } | null })[];
  colours: [number, number, string][];
  complete: { from: number; words: string[] };
  hover: { range: Range; prose?: string; lines?: string } | null;
  format: string;
  mazes: Declared[];
}

export interface Details {
  at?: number;
  entry?: string;
  answer?: number;
  expression?: string;
  place?: number;
  isBare?: boolean;
}

export interface Reply<Result> {
  result?: Result;
  errors?: Problem[];
}

export type ToWorker =
  { module: WebAssembly.Module; isWhole: boolean } | { file: string; bytes: Uint8Array } | { request: string };
export type FromWorker = { news: News } | { reply: Reply<never> } | { crash: string };
