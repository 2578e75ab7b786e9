import type { Maze } from "./protocol";

const SVG = "http://www.w3.org/2000/svg";
export const ROUTE = "#e8590c";
export const REPEATED = "#1c7ed6";

export interface Point {
  x: number;
  y: number;
}

export const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

export function least<Item>(items: Item[], measure: (item: Item) => number): Item | undefined {
  const measures = items.map(measure);
  return items[measures.indexOf(measures.reduce((a, b) => Math.min(a, b), Infinity))];
}

/** A drawing of a maze on which a walker and its trail can be shown. */
export class Stage {
  readonly svg: SVGSVGElement;
  readonly spots: Point[];
  /** The room that a place has. */
  readonly pitch: number;
  /** For each place, the numbers of its passages. */
  readonly links: number[][];
  private readonly ways: SVGPathElement[];
  private readonly layer = document.createElementNS(SVG, "g");

  constructor(
    place: HTMLElement,
    readonly maze: Maze,
  ) {
    // The engine escapes all text.
    this.svg = document.importNode(
      new DOMParser().parseFromString(maze.svg, "image/svg+xml").documentElement,
      true,
    ) as Element as SVGSVGElement;
    this.svg.setAttribute("aria-hidden", "true");
    this.pitch = Math.min(maze.pitch ?? 24, 30);
    this.spots = maze.spots ?? [];
    this.ways = maze.passages.map(({ way }) => {
      const path = document.createElementNS(SVG, "path");
      path.setAttribute("d", way);
      return path;
    });
    this.links = maze.places.map(() => []);
    maze.passages.forEach(({ from, to }, number) => new Set([from, to]).forEach((end) => this.links[end].push(number)));
    this.svg.append(this.layer);
    place.replaceChildren(this.svg);
  }

  pointed({ clientX, clientY }: MouseEvent): Point {
    return new DOMPoint(clientX, clientY).matrixTransform(this.svg.getScreenCTM()?.inverse());
  }

  otherEnd(passage: number, place: number): number {
    const { from, to } = this.maze.passages[passage];
    return from === place ? to : from;
  }

  /** The point a share of the way along a passage, going from a place. */
  along(passage: number, place: number, share: number): Point {
    const way = this.ways[passage];
    return way.getPointAtLength(
      way.getTotalLength() * (this.maze.passages[passage].from === place ? share : 1 - share),
    );
  }

  clear(): void {
    this.layer.replaceChildren();
  }

  private stroke(d: string, stroke: string, width: number, more: Record<string, string> = {}): void {
    const path = document.createElementNS(SVG, "path");
    for (const [name, value] of Object.entries({
      d,
      stroke,
      fill: "none",
      "stroke-width": `${width * this.pitch}`,
      ...more,
    }))
      path.setAttribute(name, value);
    this.layer.append(path);
  }

  trail(passages: number[], colour: string, width: number, more?: Record<string, string>): void {
    this.stroke(passages.map((number) => this.ways[number].getAttribute("d")).join(""), colour, width, more);
  }

  dots(places: number[], colour: string, width: number, more?: Record<string, string>): void {
    this.stroke(
      places.map((place) => `M${this.spots[place].x} ${this.spots[place].y}h0`).join(""),
      colour,
      width,
      more,
    );
  }

  /** A walk so far: thick where it has gone once, and thin where more often. Gives the place that it has come to. */
  walk(first: number, passages: number[]): number {
    const times = new Map<number, number>();
    for (const number of passages) times.set(number, (times.get(number) ?? 0) + 1);
    const taken = (isOnce: boolean): number[] =>
      [...times].filter(([, count]) => (count === 1) === isOnce).map(([number]) => number);
    const last = passages.reduce((place, number) => this.otherEnd(number, place), first);
    this.trail(taken(false), REPEATED, 0.1);
    this.trail(taken(true), ROUTE, 0.22, { opacity: "0.85" });
    // A ring leaves a name in view.
    const { x, y } = this.spots[last];
    const radius = this.pitch * (this.maze.neighbours.length > 0 || this.maze.isBlocks ? 0.26 : 0.85);
    this.stroke(`M${x - radius} ${y}a${radius} ${radius} 0 1 0 0-.01Z`, ROUTE, 0.17, {
      class: "walker",
      fill: radius < this.pitch / 2 ? "white" : "none",
    });
    return last;
  }
}
