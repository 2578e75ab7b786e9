import type { Frame } from "../../built/protocol";
import { make } from "../dom";
import type { Viewport } from "./viewport";

/** Shows a position of a puzzle: its board, or else a table of its variables. Gives the drawing, if it has one. */
export function showFrame(viewport: Viewport, { svg, notes }: Frame): SVGSVGElement | undefined {
  if (svg) return viewport.show(svg);
  const rows = notes.map(([name, value]) => make("tr", {}, make("th", {}, name), make("td", {}, value)));
  viewport.tell(make("table", { className: "position" }, ...rows));
}

/** The variables that a frame's board does not show. */
export function notesBeside({ svg, notes }: Frame): string {
  return svg ? notes.map((note) => note.join(": ")).join("; ") : "";
}
