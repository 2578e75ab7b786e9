import { newsCard, problemCard } from "./answers";
import { byId, make, quoted } from "./dom";
import { files } from "./engine";
import type { Problem } from "./protocol";
import { distance, least, Stage } from "./stage";
import { Work } from "./work";

const MOST_BYTES = 200 << 20;

/** The route through a file of the user's. */
export function bring(open: (script: string) => void, show: () => void): void {
  const work = new Work(byId("bring-work"));
  const [answers, place, ends] = [
    byId("bring-answers"),
    byId("bring-stage"),
    ["start", "goal"].map((id) => byId<HTMLInputElement>(id)),
  ];
  let [name, turn, next] = ["", 0, 0];

  function script(): string {
    const lines = ends
      .filter(({ value }) => value.trim())
      .map(
        ({ id, value }) => `  ${id} ${/^\(\d+(, ?\d+)+\)$/.test(value.trim()) ? value.trim() : quoted(value.trim())}\n`,
      );
    return `maze brought = load(${quoted(name)})${lines.length > 0 ? ` {\n${lines.join("")}}` : ""}\nsolve brought\n`;
  }

  function pick(stage: Stage, event: MouseEvent): void {
    const point = stage.pointed(event);
    const nearest = least([...stage.spots.keys()], (number) => distance(point, stage.spots[number]));
    if (!stage.maze.isTraced && nearest === undefined) return;
    // In a very large traced image the places are not listed, and the engine finds the one nearest to a pixel.
    ends[next].value =
      nearest === undefined ? `(${Math.ceil(point.y)}, ${Math.ceil(point.x)})` : stage.maze.places[nearest];
    next = 1 - next;
    void solve();
  }

  async function solve(): Promise<void> {
    const [text, own] = [script(), ++turn];
    const cards: HTMLElement[] = [];
    let answer: number | undefined;
    work.stop();
    const { errors = [] } = await work.ask("run", text, {}, (news) => {
      answer = news.answer?.number ?? answer;
      cards.push(newsCard(news.answer ? { answer: { ...news.answer, svg: null } } : news, () => ""));
    });
    const wasStopped = errors[0]?.code === "maze::interrupted";
    const staged = wasStopped
      ? undefined
      : await work.ask("stage", text, answer === undefined ? { expression: "brought" } : { answer });
    if (own !== turn) return;
    const plain = (problem: Problem): Problem => ({
      ...problem,
      line: null,
      help: problem.code === "maze::no_end" ? "Click on the maze to set it." : problem.help,
    });
    answers.replaceChildren(
      ...cards,
      ...errors.map(plain).map(problemCard),
      make(
        "p",
        { className: "quiet" },
        place.querySelector("svg") || staged?.result ? `The next click sets the ${ends[next].id}.` : "",
      ),
    );
    if (!staged?.result?.maze) return;
    const stage = new Stage(place, staged.result.maze);
    stage.svg.onclick = (event) => pick(stage, event);
  }

  async function take(file: File | undefined): Promise<void> {
    if (!file) return;
    show();
    place.replaceChildren();
    if (file.size > MOST_BYTES)
      return answers.replaceChildren(
        make("div", { className: "problem" }, "This file is too large for a page: the limit is 200 MB."),
      );
    files.set(file.name, new Uint8Array(await file.arrayBuffer()));
    [name, next, ends[0].value, ends[1].value, byId("ends").hidden] = [file.name, 0, "", "", false];
    await solve();
  }

  for (const input of ["file", "camera"].map((id) => byId<HTMLInputElement>(id)))
    input.onchange = () => take(input.files?.[0]);
  const hasFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes("Files") ?? false;
  addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
  // Before the editor, which would paste the file into the script.
  addEventListener(
    "drop",
    (event) => {
      if (!hasFiles(event)) return;
      event.preventDefault();
      event.stopPropagation();
      void take(event.dataTransfer?.files[0]);
    },
    { capture: true },
  );
  byId("ends").onsubmit = (event) => {
    event.preventDefault();
    void solve();
  };
  byId("bring-open").onclick = () => open(script());
}
