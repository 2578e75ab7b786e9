/** The moves on offer, as a pad whose buttons never move, and a list of the rest. */

import type { Point } from "../../built/protocol";
import { byId, make } from "../dom";
import { least } from "../stage/geometry";
import type { Offer } from "./game";

/** Clockwise from up. The letters are by their place on the keyboard, whatever its language. */
const WAYS = [
  { name: "Up", arrow: "↑", codes: ["ArrowUp", "KeyW", "Numpad8"] },
  { name: "Up and right", arrow: "↗", codes: ["KeyE", "Numpad9"] },
  { name: "Right", arrow: "→", codes: ["ArrowRight", "KeyD", "Numpad6"] },
  { name: "Down and right", arrow: "↘", codes: ["KeyC", "Numpad3"] },
  { name: "Down", arrow: "↓", codes: ["ArrowDown", "KeyS", "KeyX", "Numpad2"] },
  { name: "Down and left", arrow: "↙", codes: ["KeyZ", "Numpad1"] },
  { name: "Left", arrow: "←", codes: ["ArrowLeft", "KeyA", "Numpad4"] },
  { name: "Up and left", arrow: "↖", codes: ["KeyQ", "Numpad7"] },
];
const EIGHTH = Math.PI / 4;
const MOST_LISTED = 1000;

/** The heading of a key, if it has one. */
export function headingOf(code: string): Point | undefined {
  const way = WAYS.findIndex(({ codes }) => codes.includes(code));
  return way < 0 ? undefined : { x: Math.sin(way * EIGHTH), y: -Math.cos(way * EIGHTH) };
}

/** The angle between a heading and one of the eight ways. */
function deviation({ x, y }: Point, way: number): number {
  return Math.acos(Math.cos(Math.atan2(x, -y) - way * EIGHTH));
}

interface Sorted {
  /** By their ways. */
  onPad: Map<number, Offer>;
  listed: Offer[];
}

/** Each move gets the nearest way that is free and is close to its heading. */
function sorted(offers: Offer[], hasPad: boolean): Sorted {
  const onPad = new Map<number, Offer>();
  const listed: Offer[] = [];
  for (const offer of offers) {
    const { heading } = offer;
    const free = heading ? [...WAYS.keys()].filter((way) => !onPad.has(way) && deviation(heading, way) < EIGHTH) : [];
    const way = heading && least(free, (way) => deviation(heading, way));
    if (way !== undefined) onPad.set(way, offer);
    if (way === undefined || !hasPad) listed.push(offer);
  }
  return { onPad, listed: listed.slice(0, MOST_LISTED) };
}

/** The move that goes that way; or else one that goes nearly so, and if possible does not lead back. */
function byWay({ onPad }: Sorted, way: number): Offer | undefined {
  const near = [way + 7, way + 1].flatMap((next) => onPad.get(next % WAYS.length) ?? []);
  const aside = ({ heading, leadsBack }: Offer) => (heading ? deviation(heading, way) : 0) + (leadsBack ? 1 : 0);
  return onPad.get(way) ?? least(near, aside);
}

/** Picks a move among those that are on offer when its turn comes. */
export type Pick = (offers: Offer[]) => Offer | undefined;

export class Controls {
  private hasPad = false;
  private readonly pad = WAYS.map(({ name, arrow }, way) => {
    const onclick = () => this.play((offers) => sorted(offers, true).onPad.get(way));
    return make("button", { ariaLabel: name, title: name, onclick }, arrow);
  });

  constructor(private readonly play: (pick: Pick) => void) {
    byId("pad").append(...this.pad);
  }

  show(offers: Offer[], hasPad: boolean): void {
    const { onPad, listed } = sorted(offers, hasPad);
    const list = byId("moves");
    const hadFocus = list.contains(document.activeElement);
    this.hasPad = hasPad;
    byId("pad").hidden = !hasPad;
    // A button that is disabled would lose the focus.
    for (const [way, button] of this.pad.entries()) button.ariaDisabled = `${!onPad.has(way)}`;
    const listButton = ({ label }: Offer, index: number) => {
      const key = index < 9 ? [make("kbd", { ariaHidden: "true" }, `${index + 1}`)] : [];
      return make("button", { onclick: () => this.play(this.listed(index)) }, ...key, label);
    };
    list.replaceChildren(...listed.map(listButton));
    if (hadFocus) (list.querySelector("button") ?? byId("undo")).focus({ preventScroll: true });
  }

  /** False if the key is for no move. */
  press(code: string): boolean {
    const way = WAYS.findIndex(({ codes }) => codes.includes(code));
    const digit = /^Digit([1-9])$/.exec(code);
    if (digit) this.play(this.listed(Number(digit[1]) - 1));
    else if (way >= 0) this.play((offers) => byWay(sorted(offers, this.hasPad), way));
    return way >= 0 || digit !== null;
  }

  private listed(index: number): Pick {
    return (offers) => sorted(offers, this.hasPad).listed[index];
  }
}
