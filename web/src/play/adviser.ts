import type { Best, Problem, Subject } from "../../built/protocol";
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
    if (!best) this.words = whyNoBest(errors[0]);
    this.onNews();
    if (!best) return;
    const tally = await this.engine.ask("tally", subject);
    if (!isLatest()) return;
    this.words = sentence(tally.result ?? tally.errors[0].message);
    this.onNews();
  }
}

function whyNoBest({ code, message }: Problem): string {
  const isSlow = ["maze::timeout", "maze::out_of_memory"].includes(code);
  return isSlow ? "The best way would take long to find." : sentence(message);
}
