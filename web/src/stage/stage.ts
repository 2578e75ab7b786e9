import type { Layout, Point, Way } from "../../built/protocol";
import { Layer, pathOf } from "./layer";
import { Network } from "./network";
import type { Viewport } from "./viewport";

/** The places of a diagram stand far apart, and its marks do not grow with that. */
const LARGEST_PITCH = 30;

/** A maze in a viewport, on which a walker and its trail can be shown. */
export class Stage extends Network {
  readonly layer: Layer;
  private readonly paths = new Map<number, SVGPathElement>();

  constructor(
    readonly viewport: Viewport,
    svg: string,
    layout: Layout,
  ) {
    super(layout);
    this.layer = new Layer(viewport.show(svg), Math.min(layout.pitch, LARGEST_PITCH));
  }

  at(place: number): Point {
    return this.layout.places[place].at;
  }

  /** The point a share of the way along a passage, going from a place. */
  along(passage: number, place: number, share: number): Point {
    const { way, from } = this.layout.passages[passage];
    if (!way) return this.at(from);
    const path = this.paths.get(passage) ?? pathOf(way);
    this.paths.set(passage, path);
    return path.getPointAtLength(path.getTotalLength() * (from === place ? share : 1 - share));
  }

  trail(passages: number[], kind: string, width: number): void {
    const ways = passages.map((number) => this.layout.passages[number].way);
    // In a diagram it runs over names and lengths.
    this.layer.stroke(ways.join(""), this.layout.hasWalls ? kind : `${kind} sheer`, width);
  }

  /** A ring leaves the name of a place in view. */
  ring(place: number, kind: string): void {
    const { hasWalls } = this.layout;
    this.layer.ring(this.at(place), hasWalls ? `${kind} filled` : kind, hasWalls ? 0.26 : 1.1);
  }

  /** A walk so far, and the walker at its end. */
  walk(way: Way): void {
    const once = new Set<number>();
    const again = new Set<number>();
    for (const passage of way.passages) (once.has(passage) ? again : once).add(passage);
    const here = this.placesOf(way)[way.passages.length];
    this.trail([...again], "again", 0.13);
    this.trail(
      [...once].filter((passage) => !again.has(passage)),
      "once",
      0.22,
    );
    this.ring(here, "walker");
    this.viewport.keepInView(this.at(here));
  }
}
