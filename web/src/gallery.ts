import { byId, make, picture } from "./dom";
import { Engine, files } from "./engine";

const SOURCES = import.meta.glob<string>(["../../examples/*.{maze,csv,txt}", "!**/{book,worksheet}.maze"], {
  query: "?raw",
  import: "default",
  eager: true,
});
const source = (name: string): string => SOURCES[`../../examples/${name}`];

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
  ["numberlink", "Numberlink", "Join each pair with routes that never meet.", ""],
  ["dinner", "A dinner party", "Seatings with rules about who may sit where.", "solve menage dinner"],
];

for (const [path, text] of Object.entries(SOURCES))
  files.set(path.slice(path.lastIndexOf("/") + 1), new TextEncoder().encode(text));

/** Gives what draws the pictures, for when the view is first shown. */
export function gallery(open: (script: string) => void): () => void {
  const blanks = EXAMPLES.map(([name, title, words]) => {
    const blank = make("span", { className: "blank" });
    const button = make(
      "button",
      { onclick: () => open(source(`${name}.maze`)) },
      blank,
      make("b", {}, title),
      make("span", { className: "quiet" }, words),
    );
    byId("gallery").append(make("li", {}, button));
    return blank;
  });
  return () => {
    const engine = new Engine();
    EXAMPLES.forEach(([name, , , question], index) => {
      // An import declares the mazes, and skips the questions.
      const script = question ? `import "${name}.maze"\n${question}` : source(`${name}.maze`);
      void engine.ask(
        "run",
        script,
        {},
        ({ answer }) => answer?.svg && blanks[index].replaceWith(picture(answer.svg, "")),
      );
    });
  };
}
