import type { Best } from "../../built/protocol";
import { byId, make, picture, worded } from "../dom";

let shown: { script?: string; best?: Best } = {};

/** A puzzle's goal is a rule, which its board does not show. So this gives its script's first comment, and a finish. */
export function showAim(script: string | undefined, best: Best | undefined): void {
  if (shown.script === script && shown.best === best) return;
  shown = { script, best };
  const comment = /^(?:#.*\n)*/.exec(script ?? "")?.[0].replace(/^#/gm, "") ?? "";
  const finish = best?.kind === "found" ? best.finish : null;
  const words = make("div", { tabIndex: 0 }, make("p", {}, ...worded(comment)));
  if (finish && !finish.svg) {
    words.append(
      make("p", { className: "quiet" }, `To finish: ${finish.notes.map((note) => note.join(": ")).join("; ")}`),
    );
  }
  const figure = finish?.svg && make("figure", {}, picture(finish.svg, ""), make("figcaption", {}, "A finish"));
  byId("play-aim").hidden = script === undefined;
  byId("play-aim").replaceChildren(words, figure || "");
}
