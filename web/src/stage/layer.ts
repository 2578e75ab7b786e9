import type { Point } from "../../built/protocol";

const SVG = "http://www.w3.org/2000/svg";

export function pathOf(d: string): SVGPathElement {
  const path = document.createElementNS(SVG, "path");
  path.setAttribute("d", d);
  return path;
}

/** What the page draws over a drawing. Each mark has a class, by which the style sheet colours it. */
export class Layer {
  private readonly group = document.createElementNS(SVG, "g");

  /** Widths are shares of `pitch`. */
  constructor(
    private readonly svg: SVGSVGElement,
    private readonly pitch: number,
  ) {
    this.group.setAttribute("class", "layer");
    svg.append(this.group);
  }

  /** Another, above this one. */
  sibling(): Layer {
    return new Layer(this.svg, this.pitch);
  }

  clear(): void {
    this.group.replaceChildren();
  }

  stroke(d: string, kind: string, width: number): void {
    const path = pathOf(d);
    path.setAttribute("class", kind);
    path.setAttribute("stroke-width", `${width * this.pitch}`);
    this.group.append(path);
  }

  dots(points: Point[], kind: string, width: number): void {
    this.stroke(points.map(({ x, y }) => `M${x} ${y}h0.001`).join(""), kind, width);
  }

  ring({ x, y }: Point, kind: string, size: number): void {
    const radius = size * this.pitch;
    this.stroke(`M${x - radius} ${y}a${radius} ${radius} 0 1 0 0-.01Z`, kind, 0.16);
  }
}
