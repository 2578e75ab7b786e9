import type { Best, Subject } from "../../built/protocol";
import { Engine } from "../engine/engine";
import { Latest } from "../timing";
import { sentence } from "../words";

/** Finds the best way and the number of ways of the maze in play, in a worker of its own, so that no move waits. */
export class Adviser {
  best?: Best;
  /** What is known so far, in words. */
  words = "";
  private readonly engine = new Engine();
  private readonly studies = new Latest();

  constructor(private readonly onNews: () => void) {}

  async study(subject: Subject | undefined): Promise<void> {
    const isLatest = this.studies.begin();
    this.engine.stop();
    this.best = undefined;
    this.words = subject ? "Counting…" : "";
    if (!subject) return;
    const { result: best, errors } = await this.engine.ask("best", subject);
    if (!isLatest()) return;
    this.best = best;
    if (!best) this.words = errors[0].code === "maze::no_end" ? "" : "The best way would take long to find.";
    this.onNews();
    if (!best) return;
    const { result: tally } = await this.engine.ask("tally", subject);
    if (!isLatest()) return;
    this.words = [tally, best.kind === "none" && best.why].flatMap((words) => (words ? sentence(words) : [])).join(" ");
    this.onNews();
  }
}
