import { byId, make, picture } from "./dom";
import { ALL_STATEMENTS, Engine } from "./engine/engine";
import { example } from "./engine/files";
import type { View } from "./router";

/** The file, its title, what it shows, and the question whose answer is its picture. */
const EXAMPLES = [
  [
    "tremaux",
    "Threading a maze",
    "Trémaux’s rules reach a goal on an island, where a hand on the wall goes round for ever.",
    "solve by tremaux",
  ],
  ["monk", "The Monk and the bridges", "Cross five bridges once each. In how many ways can it be done?", "solve monk"],
  ["menage", "The ménage table", "Seat couples round a table, with nobody beside their own partner.", "solve menage 6"],
  [
    "shading",
    "Shading the blind alleys",
    "Blot out every dead end, and the way through is what is left.",
    "shade carve(grid(7, 10), loops: 1)",
  ],
  ["blocks", "Sliding blocks", "Put the letters in order in the fewest moves.", "solve blocks"],
  ["sokoban", "Sokoban", "Push each box onto a goal, in the fewest pushes.", "draw store"],
  ["traffic", "Rush Hour", "Slide the cars until the red one can drive out.", "draw jam"],
  ["klotski", "Klotski", "Bring the large block down. It takes 116 moves.", "draw donkey"],
  ["konigsberg", "The bridges of Königsberg", "Why no walk crosses all seven just once.", "analyze"],
  ["hedge", "A hedge maze", "Draw a maze with # signs, and count its routes.", "solve hedge"],
  ["keys", "Keys and doors", "A maze whose doors open only to whoever has the key.", "solve vault"],
  ["river", "The river crossing", "A wolf, a goat and a cabbage, in a few lines of rules.", "solve river"],
  [
    "knight",
    "The knight’s tour",
    "Visit every square once, and count the ways.",
    "solve knight(6, 6) from (1, 1) to any via all",
  ],
  ["numberlink", "Numberlink", "Join each pair with routes that never meet.", "link"],
  ["bridges", "Hashi", "Build bridges until each island has its number.", "isles"],
  ["fences", "A kind of your own", "Slitherlink’s rules, written out in a dozen lines.", "fence"],
  ["dinner", "A dinner party", "Seatings with rules about who may sit where.", "solve menage dinner"],
];

const WITH_NOTHING_TO_PLAY = ["menage", "knight", "dinner"];

/** The examples, each with a picture. */
export class Gallery implements View {
  private hasPictures = false;

  constructor(open: (script: string) => void, play: (script: string) => void) {
    for (const [name, title, words] of EXAMPLES) {
      const parts = [
        make("span", { className: "blank" }),
        make("b", {}, title),
        make("span", { className: "quiet" }, words),
      ];
      const script = `# ${title}.\n${source(name)}`;
      const item = make("li", {}, make("button", { className: "example", onclick: () => open(script) }, ...parts));
      if (!WITH_NOTHING_TO_PLAY.includes(name)) {
        item.append(
          make("button", { className: "play", ariaLabel: `Play ${title}`, onclick: () => play(script) }, "Play"),
        );
      }
      byId("gallery").append(item);
    }
  }

  show(): void {
    if (this.hasPictures) return;
    this.hasPictures = true;
    const engine = new Engine();
    const blanks = byId("gallery").querySelectorAll(".blank");
    for (const [index, [name, , , question]] of EXAMPLES.entries()) {
      const before = [{ text: source(name), finished: ALL_STATEMENTS }];
      void engine.ask("run", { before, text: question }, (news) => {
        if (news.kind === "answer" && news.answer.svg) blanks[index].replaceWith(picture(news.answer.svg, ""));
      });
    }
  }
}

function source(name: string): string {
  return example(`${name}.maze`) ?? "";
}
