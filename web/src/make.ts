import { newsCard, problemCard } from "./answers";
import { afterPause, byId, download, make, quoted } from "./dom";
import { Work } from "./work";

const SHAPES: Record<string, (size: number, letters: string) => string> = {
  Circles: (n) => `circles(${n})`,
  Squares: (n) => `grid(${n}, ${n})`,
  "Woven squares": (n) => `grid(${n}, ${n}), weave: 0.6`,
  Hexagons: (n) => `hexagons(${n}, ${n})`,
  Honeycomb: (n) => `honeycomb(${n})`,
  Triangles: (n) => `triangles(${n}, ${2 * n - 1})`,
  Pyramid: (n) => `pyramid(${n})`,
  "Three floors": (n) => `floors(3, ${n}, ${n})`,
  Letters: (n, letters) => `cut(grid(${n + 12}, ${(n + 12) * [...letters].length}), text: ${quoted(letters)})`,
};
/** As in `maze make`, so that two booklets share no maze. */
const SEEDS_APART = 10001;
const METHODS = { backtracker: "Long and winding", wilson: "Mixed", prim: "Short, with many dead ends" };

/** Gives what draws the maze, for when the view is first shown. */
export function maker(open: (script: string) => void): () => void {
  const [form, answers, work] = [byId<HTMLFormElement>("order"), byId("make-answers"), new Work(byId("make-work"))];
  form.querySelector("[name=shape]")?.append(...Object.keys(SHAPES).map((name) => make("option", {}, name)));
  form
    .querySelector("[name=method]")
    ?.append(...Object.entries(METHODS).map(([value, words]) => make("option", { value }, words)));
  let turn = 0;

  function script(kind?: string): string {
    const field = (name: string): string => `${new FormData(form).get(name)}`.trim();
    const [seed, size, copies] = ["seed", "size", "copies"].map((name) => Number(field(name)));
    const carved = (seed: string): string =>
      `carve(${SHAPES[field("shape")](size, field("title") || "MAZE")}, method: "${field("method")}", seed: ${seed})`;
    const title =
      field("title") && (kind === "pdf" || field("shape") !== "Letters") ? `, title: ${quoted(field("title"))}` : "";
    if (kind === "pdf") {
      return (
        `let mazes = [${carved("s")} for s in ${seed * SEEDS_APART + 1}..${seed * SEEDS_APART + copies}]\n` +
        "let effort(m) = difficulty(m).effort\n" +
        `save booklet(sorted(mazes, by: effort)${title}) as "mazes.pdf"\n`
      );
    }
    const made = title ? `styled(${carved(`${seed}`)}${title})` : carved(`${seed}`);
    return `maze made = ${made}\n${kind ? `save made as "maze.${kind}"` : "made"}\n`;
  }

  async function run(kind?: string): Promise<void> {
    if (!(kind ? form.reportValidity() : form.checkValidity())) return;
    const [text, own] = [script(kind), ++turn];
    byId("make-script").textContent = text;
    if (!kind) work.stop();
    const { errors = [] } = await work.ask("run", text, {}, (news) =>
      news.saved ? download(news.saved.name, news.saved.bytes) : answers.replaceChildren(newsCard(news, () => "")),
    );
    if (own === turn && errors.length > 0)
      answers.replaceChildren(...errors.map((error) => problemCard({ ...error, line: null })));
  }

  form.oninput = afterPause(120, () => void run());
  form.onsubmit = (event) => event.preventDefault();
  for (const button of document.querySelectorAll<HTMLElement>("[data-save]"))
    button.onclick = () => run(button.dataset.save);
  byId("make-open").onclick = () => open(script());
  return () => void run();
}
