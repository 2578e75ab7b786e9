import type { ChairSpot, Point, Room } from "../../built/protocol";
import { make } from "../dom";
import { distance, least } from "../stage/geometry";
import type { Viewport } from "../stage/viewport";

/** In the units of the drawing: how far above or below a chair it can be picked up, and how far out along its name. */
const REACH = 13;
const NAME_REACH = 120;
/** In pixels. Less than this is a tap. */
const LEAST_DRAG = 6;

/** The drawing of a room, on which a guest is dragged to a table; or tapped, and then the table. */
export class Floor {
  private room?: Room;
  private held?: { chair: ChairSpot; from: Point };
  private readonly label = make("div", { className: "carried", hidden: true });

  constructor(
    private readonly viewport: Viewport,
    pin: (guest: string, table: string) => void,
  ) {
    const { sheet } = viewport;
    document.body.append(this.label);
    sheet.onpointerdown = (event) => {
      const chair = event.button === 0 && !this.held && this.chairAt(viewport.pointed(event));
      if (!chair) return;
      this.held = { chair, from: { x: event.clientX, y: event.clientY } };
      sheet.setPointerCapture(event.pointerId);
      this.carry(event);
    };
    sheet.onpointermove = (event) => this.carry(event);
    sheet.onpointerup = (event) => {
      const { held } = this;
      if (!held || distance(held.from, { x: event.clientX, y: event.clientY }) < LEAST_DRAG) return;
      const table = this.tableAt(viewport.pointed(event));
      this.drop();
      if (table !== undefined) pin(held.chair.guest, table);
    };
    sheet.onpointercancel = () => this.drop();
    // A finger on a guest drags them, and anywhere else scrolls.
    sheet.addEventListener("touchstart", (event) => this.held && event.preventDefault(), { passive: false });
    addEventListener("keydown", (event) => event.key === "Escape" && this.drop());
    addEventListener("hashchange", () => this.drop());
  }

  /** Those who are pinned have a ring round their chair. */
  show(room: Room, pinned: Set<string>): void {
    this.room = room;
    this.drop();
    const svg = this.viewport.show(room.svg);
    for (const { at } of room.chairs.filter(({ guest }) => pinned.has(guest))) {
      const ring = document.createElementNS("http://www.w3.org/2000/svg", "circle");
      for (const [name, value] of Object.entries({ cx: at.x, cy: at.y, r: 10.5, class: "pinned" })) {
        ring.setAttribute(name, `${value}`);
      }
      svg.append(ring);
    }
  }

  clear(...instead: HTMLElement[]): void {
    this.room = undefined;
    this.drop();
    this.viewport.tell(...instead);
  }

  private carry({ clientX, clientY }: PointerEvent): void {
    if (!this.held) return;
    this.label.hidden = false;
    this.label.textContent = this.held.chair.guest;
    this.label.style.translate = `${clientX + 10}px ${clientY - 36}px`;
  }

  private drop(): void {
    this.held = undefined;
    this.label.hidden = true;
  }

  private tableAt({ x, y }: Point): string | undefined {
    return this.room?.tables.find(({ corners: [low, high] }) => low.x <= x && x <= high.x && low.y <= y && y <= high.y)
      ?.name;
  }

  private chairAt(point: Point): ChairSpot | undefined {
    const table = this.tableAt(point);
    const isNear = ({ at, table: own }: ChairSpot) =>
      own === table && Math.abs(at.y - point.y) <= REACH && Math.abs(at.x - point.x) <= NAME_REACH;
    return least(this.room?.chairs.filter(isNear) ?? [], ({ at }) => distance(at, point));
  }
}
