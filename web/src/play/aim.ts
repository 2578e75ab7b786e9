import type { Best } from "../../built/protocol";
import { byId, make, picture, worded } from "../dom";

let shown: { aim?: string; best?: Best } = {};

export function firstComment(script: string): string {
  return /^(?:#.*\n)*/.exec(script)?.[0].replace(/^#/gm, "") ?? "";
}

/** A puzzle's goal is a rule, which its board does not show. So this gives it in words, and a finish. */
export function showAim(aim: string | undefined, best: Best | undefined): void {
  if (shown.aim === aim && shown.best === best) return;
  shown = { aim, best };
  const finish = best?.kind === "found" ? best.finish : null;
  const words = make("div", { tabIndex: 0 }, make("p", {}, ...worded(aim ?? "")));
  if (finish && !finish.svg) {
    words.append(
      make("p", { className: "quiet" }, `To finish: ${finish.notes.map((note) => note.join(": ")).join("; ")}`),
    );
  }
  const figure = finish?.svg && make("figure", {}, picture(finish.svg, ""), make("figcaption", {}, "A finish"));
  byId("play-aim").hidden = aim === undefined;
  byId("play-aim").replaceChildren(words, figure || "");
}
