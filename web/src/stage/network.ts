import type { Layout, Way } from "../../built/protocol";

/** A maze's places and passages, by their numbers. */
export class Network {
  /** For each place, its passages. */
  readonly links: number[][];

  constructor(readonly layout: Layout) {
    this.links = layout.places.map(() => []);
    for (const [number, { from, to }] of layout.passages.entries()) {
      for (const end of new Set([from, to])) this.links[end].push(number);
    }
  }

  name(place: number): string {
    return this.layout.places[place].name;
  }

  otherEnd(passage: number, place: number): number {
    const { from, to } = this.layout.passages[passage];
    return from === place ? to : from;
  }

  placesOf({ first, passages }: Way): number[] {
    const places = [first];
    for (const [step, passage] of passages.entries()) places.push(this.otherEnd(passage, places[step]));
    return places;
  }
}
