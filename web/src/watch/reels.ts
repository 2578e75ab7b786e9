/** Each kind of film, as something that can be shown at any step. */

import type { Film, Stage as Drawn } from "../../built/protocol";
import { notesBeside, showFrame } from "../stage/frame";
import { Stage } from "../stage/stage";
import type { Viewport } from "../stage/viewport";
import { counted } from "../words";

export interface Reel {
  last: number;
  /** Draws one moment. Gives the words for it, and the number of the rule of Trémaux's that applies. */
  show(step: number): { words: string; rule?: number };
  /** Whether there is something to read at a step. */
  lingers(step: number): boolean;
  /** The steps at which the walker has a choice or must turn back, if it is a walk that has corridors. */
  junctions?: number[];
  /** For each class of mark, what it means. */
  key: Record<string, string>;
  hasRules?: boolean;
}

type Of<Kind> = Extract<Film, { kind: Kind }>;

const MOST_LINGERING_ALLEYS = 40;

export function reelOf(film: Film, viewport: Viewport): Reel {
  if (film.kind === "puzzle") return puzzle(film, viewport);
  const stage = staged(film.stage, viewport);
  return film.kind === "walk" ? walk(film, stage) : shading(film, stage);
}

function staged({ svg, layout }: Drawn, viewport: Viewport): Stage {
  if (!layout) throw new Error("the engine sends a film only of a maze with a layout");
  return new Stage(viewport, svg, layout);
}

function puzzle({ frames, ending }: Of<"puzzle">, viewport: Viewport): Reel {
  const last = frames.length - 1;
  const show = (step: number) => {
    const frame = frames[step];
    showFrame(viewport, frame);
    const move = step === 0 ? "The start." : `Move ${frame.caption}.`;
    return { words: [move, step === last ? ending : "", notesBeside(frame)].filter(Boolean).join(" ") };
  };
  return { last, show, lingers: () => true, key: {} };
}

function walk({ way, choices, ending, isByTremaux }: Of<"walk">, stage: Stage): Reel {
  const last = way.passages.length;
  const places = stage.placesOf(way);
  const told = new Map(choices.map((choice) => [choice.steps, choice]));
  const { isBridges, passages, hasWalls } = stage.layout;
  const inWords = (step: number): string => {
    const here = stage.name(places[step]);
    if (step === 0) return `The walk starts at ${here}.`;
    const name = passages[way.passages[step - 1]].name;
    const by = name ? `${isBridges ? "over" : "by"} ${name} ` : "";
    return `Step ${step} of ${last}: from ${stage.name(places[step - 1])} ${by}to ${here}.`;
  };
  const show = (step: number) => {
    stage.layer.clear();
    stage.walk({ first: way.first, passages: way.passages.slice(0, step) });
    const choice = told.get(step);
    if (step === last) return { words: hasWalls ? ending : `${inWords(step)} ${ending}` };
    return choice ? { words: `Rule ${choice.rule}: ${choice.words}.`, rule: choice.rule } : { words: inWords(step) };
  };
  const junctions = [...places.keys()].filter((step) => told.has(step) || stage.links[places[step]].length !== 2);
  const key: Record<string, string> = { walker: "the walker", once: isBridges ? "crossed" : "walked once" };
  if (new Set(way.passages).size < last) key.again = isByTremaux ? "walked twice" : "walked again";
  return {
    last,
    show,
    lingers: (step) => told.has(step) || !hasWalls,
    junctions: hasWalls ? junctions : undefined,
    key,
    hasRules: isByTremaux,
  };
}

/** Each alley runs from a dead end back to the junction that it leaves. */
function alleys(shaded: number[], stage: Stage): number[][] {
  const left = new Set(shaded);
  const gone = new Set<number>();
  const waysOn = (place: number): number[] =>
    stage.links[place].map((link) => stage.otherEnd(link, place)).filter((next) => !gone.has(next));
  const found: number[][] = [];
  for (const end of shaded) {
    const alley = [];
    for (let place = end; left.has(place) && waysOn(place).length <= 1; place = waysOn(place)[0]) {
      alley.push(place);
      left.delete(place);
      gone.add(place);
    }
    if (alley.length > 0) found.push(alley);
  }
  return left.size > 0 ? [...found, [...left]] : found;
}

function shading({ shaded }: Of<"shading">, stage: Stage): Reel {
  const all = alleys(shaded, stage);
  const { hasSquares } = stage.layout;
  const shade = (places: number[], kind: string): void =>
    stage.layer.dots(
      places.map((place) => stage.at(place)),
      hasSquares ? `${kind} square` : kind,
      hasSquares ? 1 : 0.8,
    );
  const show = (step: number) => {
    stage.layer.clear();
    if (step === 0) return { words: all.length ? "Shade each blind alley, from its dead end." : "No alley is blind." };
    shade(all.slice(0, step - 1).flat(), "shaded");
    shade(all[step - 1], "latest");
    const done = step === all.length ? ` That is all ${counted(step, "alley")}: what is left is worth walking.` : "";
    return { words: `Alley ${step} of ${all.length}, from ${stage.name(all[step - 1][0])}.${done}` };
  };
  const key = { latest: "this alley", shaded: "shaded before" };
  return { last: all.length, show, lingers: () => all.length < MOST_LINGERING_ALLEYS, key };
}
