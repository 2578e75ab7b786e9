import type { Best, Way } from "../../built/protocol";
import type { Network } from "../stage/network";
import { counted } from "../words";
import { billionths, comparison, measures } from "./game";

/** A player's walk: where it may go on, and how it stands. It knows nothing of the page. */
export class Walk {
  /** Each place so far. There is none until the player has chosen a start. */
  private places: number[] = [];
  private taken: number[] = [];

  constructor(private readonly network: Network) {
    this.restart();
  }

  get here(): number | undefined {
    return this.places.at(-1);
  }

  get way(): Way | undefined {
    return this.places.length > 0 ? { first: this.places[0], passages: this.taken } : undefined;
  }

  /** The maze's own, or else any place. */
  get starts(): number[] {
    const { starts, places } = this.network.layout;
    return starts.length > 0 ? starts : [...places.keys()];
  }

  begin(place: number): void {
    this.places = [place];
    this.taken = [];
  }

  restart(): void {
    const { starts } = this;
    this.places = starts.length === 1 ? [...starts] : [];
    this.taken = [];
  }

  exits(): number[] {
    const { here, network } = this;
    if (here === undefined) return [];
    const { passages, isBridges } = network.layout;
    return network.links[here]
      .filter((link) => !passages[link].isOneWay || passages[link].from === here)
      .filter((link) => !isBridges || !this.taken.includes(link));
  }

  step(passage: number): void {
    this.places.push(this.network.otherEnd(passage, this.places[this.taken.length]));
    this.taken.push(passage);
  }

  undo(): void {
    if (this.taken.pop() === undefined) this.restart();
    else this.places.pop();
  }

  /** Goes the way of a walk in the maze as it was before a change, as far as that is still open. */
  retrace(old: Walk): void {
    const names = old.places.map((place) => old.network.name(place));
    const first = this.starts.find((place) => this.network.name(place) === names[0]);
    if (first === undefined) return;
    this.begin(first);
    for (const [step, passage] of old.taken.entries()) {
      const parallel = old.network.links[old.places[step]].filter(
        (link) => old.network.otherEnd(link, old.places[step]) === old.places[step + 1],
      );
      const here = this.places[step];
      const alike = this.network.links[here].filter(
        (link) => this.network.name(this.network.otherEnd(link, here)) === names[step + 1],
      );
      const same = alike[parallel.indexOf(passage)];
      if (!this.exits().includes(same)) return;
      this.step(same);
    }
  }

  status(best?: Best): string {
    const { here } = this;
    if (here === undefined) return "Choose where to start.";
    return this.network.layout.isBridges ? this.statusOnBridges(here) : this.statusInMaze(here, best);
  }

  private statusInMaze(here: number, best?: Best): string {
    const { network } = this;
    const { passages, goals } = network.layout;
    const length = this.taken.reduce((sum, passage) => sum + billionths(passages[passage].length), 0n);
    const walked = measures(this.taken.length, "step", length);
    if (!goals.includes(here)) {
      return `At ${network.name(here)}, after ${walked}.${this.exits().length === 0 ? " There is no way on." : ""}`;
    }
    const bestStart = best?.kind === "found" ? best.way.first : this.places[0];
    const whence = bestStart === this.places[0] ? "" : `, from ${network.name(bestStart)},`;
    return `You reached the goal in ${walked}!${comparison(length, "step", best, whence)}`;
  }

  private statusOnBridges(here: number): string {
    const { network } = this;
    const { passages, goals } = network.layout;
    const left = passages.length - this.taken.length;
    if (left > 0) {
      const stuck = this.exits().length === 0 ? ", and no way to reach any" : "";
      return `At ${network.name(here)}, with ${counted(left, "bridge")} left${stuck}.`;
    }
    if (goals.length === 0 || goals.includes(here)) return "You have crossed every bridge once!";
    const wanted = goals.map((goal) => network.name(goal)).join(" or ");
    return `No bridge is left, but you are at ${network.name(here)}, and the walk must end at ${wanted}.`;
  }
}
