import { problemCard } from "./answers";
import { byId, counted, picture } from "./dom";
import type { Maze, Reply, Staged } from "./protocol";
import { Stage } from "./stage";

interface Film {
  last: number;
  /** Draws one moment, and gives the words for it. */
  show: (step: number) => string;
  /** Whether there is something to read at a step. */
  lingers: (step: number) => boolean;
}

function walking(stage: Stage, { first, passages }: NonNullable<Maze["walk"]>): Film {
  const { told, places } = stage.maze;
  const show = (step: number): string => {
    stage.clear();
    const place = stage.walk(first, passages.slice(0, step));
    return told[step] ?? `At ${places[place]}, after ${counted(step, "step")} of ${passages.length}.`;
  };
  return { last: passages.length, show, lingers: (step) => step in told };
}

/** Each alley runs from a dead end back to the junction that it leaves. */
function alleys(stage: Stage): number[][] {
  const left = new Set(stage.maze.shaded);
  const gone = new Set<number>();
  const ways = (place: number): number[] =>
    stage.links[place].map((link) => stage.otherEnd(link, place)).filter((next) => !gone.has(next));
  const found: number[][] = [];
  for (const end of stage.maze.shaded) {
    const alley = [];
    for (
      let place: number | undefined = end;
      place !== undefined && left.has(place) && ways(place).length <= 1;
      place = ways(place)[0]
    ) {
      alley.push(place);
      left.delete(place);
      gone.add(place);
    }
    if (alley.length > 0) found.push(alley);
  }
  return left.size > 0 ? [...found, [...left]] : found;
}

function shading(stage: Stage): Film {
  const all = alleys(stage);
  const isSquare =
    stage.maze.isBlocks ||
    (stage.maze.places.length > 0 && stage.spots.every(({ x, y }) => x % 12 === 0 && y % 12 === 0));
  const show = (step: number): string => {
    stage.clear();
    const look = { "stroke-linecap": isSquare ? "square" : "round", opacity: "0.45" };
    stage.dots(all.slice(0, Math.max(step - 1, 0)).flat(), "#495057", isSquare ? 1 : 0.8, look);
    stage.dots(all[step - 1] ?? [], "#e8590c", isSquare ? 1 : 0.8, look);
    return step === 0
      ? "Shade each blind alley, from its dead end."
      : `Alley ${step} of ${all.length}, from ${stage.maze.places[all[step - 1][0]]}.`;
  };
  return { last: all.length, show, lingers: () => all.length < 40 };
}

function film({ result, errors = [] }: Reply<Staged>, place: HTMLElement): Film {
  const { maze, frames } = result ?? {};
  if (frames) {
    const show = (step: number): string => {
      place.replaceChildren(picture(frames[step].svg, "The position"));
      return frames[step].caption;
    };
    return { last: frames.length - 1, show, lingers: () => true };
  }
  if (maze) return maze.walk ? walking(new Stage(place, maze), maze.walk) : shading(new Stage(place, maze));
  place.replaceChildren(...errors.map(problemCard));
  return { last: 0, show: () => "", lingers: () => false };
}

/** Plays a walk, a shading or the moves of a puzzle, in a dialog. */
export function watch(reply: Reply<Staged>): void {
  const [dialog, slider, button] = [
    byId<HTMLDialogElement>("watch"),
    byId<HTMLInputElement>("watch-step"),
    byId("watch-play"),
  ];
  const { last, show, lingers } = film(reply, byId("watch-stage"));
  let timer: number | undefined;
  const go = (wanted: number, plays: boolean): void => {
    const step = Math.max(0, Math.min(wanted, last));
    clearTimeout(timer);
    slider.valueAsNumber = step;
    byId("watch-told").textContent = show(step);
    timer = plays && step < last ? setTimeout(() => go(step + 1, true), lingers(step) ? 1100 : 140) : undefined;
    button.textContent = timer === undefined ? "Play" : "Pause";
  };
  slider.max = `${last}`;
  slider.oninput = () => go(slider.valueAsNumber, false);
  button.onclick = () => go(slider.valueAsNumber === last ? 0 : slider.valueAsNumber, timer === undefined);
  byId("watch-back").onclick = () => go(slider.valueAsNumber - 1, false);
  byId("watch-on").onclick = () => go(slider.valueAsNumber + 1, false);
  byId("watch-close").onclick = () => dialog.close();
  dialog.onclose = () => clearTimeout(timer);
  dialog.showModal();
  go(0, !matchMedia("(prefers-reduced-motion: reduce)").matches);
}
