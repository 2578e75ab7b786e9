import type { Point } from "../../built/protocol";
import { make, onTap } from "../dom";
import type { Viewport } from "../stage/viewport";

export const ENDS = ["start", "goal"] as const;
export type End = (typeof ENDS)[number];

const SLACK_PIXELS = 4;
/** Where a marker waits while its end is not known, from the top left. */
const PARKED: Record<End, Point> = { start: { x: 28, y: 28 }, goal: { x: 72, y: 28 } };

/** The start and the goal on a drawing. One is dragged, or is chosen and then put down by a tap. */
export class Markers {
  private readonly buttons = { start: this.button("start"), goal: this.button("goal") };
  private places: Record<End, Point | null> = { start: null, goal: null };
  private chosen?: End;

  constructor(
    private readonly viewport: Viewport,
    private readonly move: (end: End, point: Point) => void,
  ) {
    new ResizeObserver(() => this.position()).observe(viewport.sheet);
    onTap(viewport.sheet, (event) => {
      const isOnDrawing = event.target instanceof SVGElement;
      if (this.chosen && isOnDrawing && this.buttons.start.isConnected) move(this.chosen, viewport.pointed(event));
    });
  }

  /** An end that has no place is chosen at once. */
  show(places: Record<End, Point | null>): void {
    this.places = places;
    this.viewport.sheet.append(this.buttons.start, this.buttons.goal);
    this.choose(ENDS.find((end) => !places[end]));
    this.position();
  }

  private choose(chosen: End | undefined): void {
    this.chosen = chosen;
    for (const end of ENDS) this.buttons[end].ariaPressed = `${end === chosen}`;
  }

  private position(): void {
    const corner = this.viewport.sheet.getBoundingClientRect();
    for (const end of ENDS) {
      const place = this.places[end];
      this.put(
        end,
        place ? this.viewport.onScreen(place) : { x: corner.x + PARKED[end].x, y: corner.y + PARKED[end].y },
      );
    }
  }

  /** At a point of the screen. */
  private put(end: End, { x, y }: Point): void {
    const corner = this.viewport.sheet.getBoundingClientRect();
    Object.assign(this.buttons[end].style, { left: `${x - corner.x}px`, top: `${y - corner.y}px` });
  }

  private button(end: End): HTMLButtonElement {
    const label = `Move the ${end}`;
    const marker = make("button", { className: `marker ${end}`, ariaLabel: label, title: label }, end[0].toUpperCase());
    let press: PointerEvent | undefined;
    let isDragged = false;
    marker.onpointerdown = (event) => {
      if (event.button !== 0) return;
      press = event;
      isDragged = false;
      marker.setPointerCapture(event.pointerId);
    };
    marker.onpointermove = ({ clientX: x, clientY: y }) => {
      if (!press) return;
      isDragged ||= Math.hypot(x - press.clientX, y - press.clientY) > SLACK_PIXELS;
      if (isDragged) this.put(end, { x, y });
    };
    marker.onpointerup = (event) => {
      if (press && isDragged) this.move(end, this.viewport.pointed(event));
      press = undefined;
    };
    marker.onpointercancel = () => {
      press = undefined;
      this.position();
    };
    marker.onclick = () => isDragged || this.choose(this.chosen === end ? undefined : end);
    return marker;
  }
}
