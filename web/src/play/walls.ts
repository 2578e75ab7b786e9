/** Changing a wall by changing the script. */

import type { Point, Wall } from "../../built/protocol";
import { distance, isWithin, least } from "../stage/geometry";
import type { Stage } from "../stage/stage";

/** Only one that the point is on. */
export function wallAt(stage: Stage, point: Point): Wall | undefined {
  const touched = stage.layout.walls.filter(({ at, reach }) => isWithin(point, at, reach));
  return least(touched, ({ at }) => distance(point, at));
}

/** The one on a side of a place. */
export function wallBeside(stage: Stage, place: number, heading: Point): Wall | undefined {
  const here = stage.at(place);
  const { walls, pitch } = stage.layout;
  const ahead = { x: here.x + 0.6 * pitch * heading.x, y: here.y + 0.6 * pitch * heading.y };
  const near = walls.filter(({ at }) => distance(here, at) > 0 && distance(ahead, at) < 0.45 * pitch);
  return least(near, ({ at }) => distance(ahead, at));
}

/** A declaration with one more line in its body. */
export function withLine(declaration: string, line: string): string {
  const opened = declaration.endsWith("}") ? declaration.slice(0, -1).trimEnd() : `${declaration} {`;
  return `${opened}\n  ${line}\n}`;
}
