/** The dialog in which a walk, a shading or the moves of a puzzle are played. */

import type { Film } from "../../built/protocol";
import { byId, make, worded } from "../dom";
import { type Outcome, wasStopped } from "../engine/engine";
import { notify } from "../notices";
import { Viewport } from "../stage/viewport";
import { Latest } from "../timing";
import { sentence } from "../words";
import { type Reel, reelOf } from "./reels";

const STEP_MS = 140;
const READING_MS = 1100;

const dialog = byId<HTMLDialogElement>("watch");
const slider = byId<HTMLInputElement>("watch-step");
const choice = byId<HTMLSelectElement>("watch-item");
const viewport = new Viewport(byId("watch-stage"));
const fetches = new Latest();
let timer: number | undefined;

byId("watch-close").onclick = () => dialog.close();
dialog.onclose = () => clearTimeout(timer);

/** `film` gives one of so many, by its number from 0. Nothing moves until the user starts it. */
export async function watch(film: (item: number) => Promise<Outcome<Film>>, count = 1): Promise<void> {
  const load = async (item: number): Promise<void> => {
    const isLatest = fetches.begin();
    clearTimeout(timer);
    byId<HTMLButtonElement>("watch-play").disabled = true;
    const outcome = await film(item);
    if (!isLatest()) return;
    byId<HTMLButtonElement>("watch-play").disabled = false;
    if (wasStopped(outcome)) return;
    if (!outcome.result) return notify(sentence(outcome.errors[0].message));
    if (!dialog.open) dialog.showModal();
    viewport.fit();
    wind(reelOf(outcome.result, viewport));
  };
  const MOST_LISTED = 1000;
  const items = Array.from({ length: Math.min(count, MOST_LISTED) }, (_, item) => `Way ${item + 1} of ${count}`);
  choice.replaceChildren(...items.map((label) => make("option", {}, label)));
  choice.hidden = count === 1;
  choice.onchange = () => load(choice.selectedIndex);
  await load(0);
}

function wind(reel: Reel): void {
  const go = (wanted: number, plays = false): void => {
    const step = Math.max(0, Math.min(wanted, reel.last));
    const { words, rule } = reel.show(step);
    slider.valueAsNumber = step;
    byId("watch-told").replaceChildren(...worded(words));
    for (const [index, item] of [...byId("watch-rules").children].entries()) item.ariaCurrent = `${index + 1 === rule}`;
    clearTimeout(timer);
    const delay = (reel.lingers(step) ? READING_MS : STEP_MS) * Number(byId<HTMLSelectElement>("watch-pace").value);
    timer = plays && step < reel.last ? setTimeout(() => go(step + 1, true), delay) : undefined;
    byId("watch-play").textContent = timer === undefined ? "Play" : "Pause";
  };
  const now = (): number => slider.valueAsNumber;
  const swatch = ([kind, meaning]: [string, string]) =>
    make("li", {}, make("span", { className: `swatch ${kind}` }), meaning);
  byId("watch-key").replaceChildren(...Object.entries(reel.key).map(swatch));
  byId("watch-rules").hidden = !reel.hasRules;
  byId("watch-junction").hidden = !reel.junctions;
  slider.max = `${reel.last}`;
  slider.oninput = () => go(now());
  byId("watch-play").onclick = () => go(now() === reel.last ? 0 : now(), timer === undefined);
  byId("watch-back").onclick = () => go(now() - 1);
  byId("watch-on").onclick = () => go(now() + 1);
  byId("watch-junction").onclick = () => go(reel.junctions?.find((step) => step > now()) ?? reel.last);
  go(0);
}
