import type { Point } from "../../built/protocol";

export function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/** Whether a point is in the square round a centre. */
export function isWithin(point: Point, centre: Point, reach: number): boolean {
  return Math.max(Math.abs(point.x - centre.x), Math.abs(point.y - centre.y)) <= reach;
}

export function least<Item>(items: Iterable<Item>, measure: (item: Item) => number): Item | undefined {
  let best: Item | undefined;
  let lowest = Infinity;
  for (const item of items) {
    const own = measure(item);
    if (own < lowest) {
      best = item;
      lowest = own;
    }
  }
  return best;
}
