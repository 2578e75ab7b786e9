import type { Point } from "../../built/protocol";
import { make } from "../dom";

const ZOOM_STEP = 1.6;
const MOST_ZOOM = 64;

/** A window of fixed size on a drawing, which can be zoomed and scrolled. */
export class Viewport {
  readonly scroller = make("div", { className: "scroller", tabIndex: 0, role: "group", ariaLabel: "The drawing" });
  /** As large as the zoomed drawing. */
  readonly sheet = make("div", { className: "sheet" });
  private readonly buttons: HTMLElement;
  private zoom = 1;
  private svg?: SVGSVGElement;

  constructor(place: HTMLElement) {
    const zoomer = (sign: string, ariaLabel: string, factor: number) =>
      make("button", { ariaLabel, title: ariaLabel, onclick: () => this.zoomBy(factor) }, sign);
    this.buttons = make(
      "div",
      { className: "zoom", hidden: true },
      zoomer("+", "Zoom in", ZOOM_STEP),
      zoomer("−", "Zoom out", 1 / ZOOM_STEP),
    );
    this.scroller.append(this.sheet);
    // A pinch on a touchpad comes as a wheel with Ctrl.
    this.scroller.onwheel = (event) => {
      if (!event.ctrlKey || !this.svg) return;
      event.preventDefault();
      this.zoomBy(Math.exp(-event.deltaY / 200), { x: event.clientX, y: event.clientY });
    };
    place.append(this.scroller, this.buttons);
  }

  /** The zoom stays as it is. The engine escapes all text in a drawing. */
  show(svg: string): SVGSVGElement {
    const parsed = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
    this.svg = document.importNode(parsed, true) as Element as SVGSVGElement;
    this.svg.setAttribute("aria-hidden", "true");
    this.sheet.replaceChildren(this.svg);
    this.buttons.hidden = false;
    return this.svg;
  }

  /** In place of a drawing. */
  tell(...parts: HTMLElement[]): void {
    this.svg = undefined;
    this.buttons.hidden = true;
    this.fit();
    this.sheet.replaceChildren(make("div", { className: "instead" }, ...parts));
  }

  fit(): void {
    this.zoomBy(1 / this.zoom);
  }

  /** From the screen's units to the drawing's. */
  pointed({ clientX, clientY }: MouseEvent): Point {
    return new DOMPoint(clientX, clientY).matrixTransform(this.svg?.getScreenCTM()?.inverse());
  }

  onScreen({ x, y }: Point): Point {
    return new DOMPoint(x, y).matrixTransform(this.svg?.getScreenCTM() ?? undefined);
  }

  /** Scrolls if a point of the drawing is near the edge or beyond it. */
  keepInView(point: Point): void {
    const box = this.scroller.getBoundingClientRect();
    const { x, y } = this.onScreen(point);
    const beyond = (at: number, low: number, size: number): number =>
      Math.min(at - low - size / 8, 0) + Math.max(at - low - (7 * size) / 8, 0);
    this.scroller.scrollBy(beyond(x, box.left, box.width), beyond(y, box.top, box.height));
  }

  /** What is at `about` on the screen stays there. */
  private zoomBy(factor: number, about?: Point): void {
    const { scroller } = this;
    const box = scroller.getBoundingClientRect();
    const x = about ? about.x - box.left : box.width / 2;
    const y = about ? about.y - box.top : box.height / 2;
    const zoom = Math.max(1, Math.min(this.zoom * factor, MOST_ZOOM));
    const left = ((scroller.scrollLeft + x) * zoom) / this.zoom - x;
    const top = ((scroller.scrollTop + y) * zoom) / this.zoom - y;
    this.zoom = zoom;
    this.sheet.style.setProperty("--zoom", `${zoom}`);
    scroller.scrollTo(left, top);
  }
}
