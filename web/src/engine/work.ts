import type { Requests } from "../../built/protocol";
import { button, byId, make } from "../dom";
import { Engine, type Kind, type Listener, type Outcome } from "./engine";

const PATIENCE_MS = 400;

/** An engine whose long work shows its progress and a Stop button, above whichever view is open. */
export class Work {
  private readonly engine = new Engine();
  private readonly words = make("span");
  private readonly progress = make("progress", { ariaLabel: "Progress" });
  private readonly bar = make(
    "div",
    { className: "toast work" },
    this.progress,
    this.words,
    button("Stop", () => this.stop()),
  );

  /** `doing` says what the work is, such as "Running the script". */
  constructor(private readonly doing: string) {}

  get isBusy(): boolean {
    return this.engine.isBusy;
  }

  stop(): void {
    this.engine.stop();
  }

  async ask<Asked extends Kind>(
    kind: Asked,
    request: Requests[Asked]["request"],
    listen?: Listener,
  ): Promise<Outcome<Requests[Asked]["result"]>> {
    if (!this.isBusy) this.show(null, "");
    const timer = setTimeout(() => this.bar.isConnected || byId("toasts").append(this.bar), PATIENCE_MS);
    const outcome = await this.engine.ask(kind, request, (news) =>
      news.kind === "progress" ? this.show(news.done, news.work) : listen?.(news),
    );
    clearTimeout(timer);
    if (!this.isBusy) this.bar.remove();
    return outcome;
  }

  private show(done: number | null, work: string): void {
    const [method] = work.split("\n");
    this.words.textContent = method ? `${this.doing}: ${method.replaceAll("`", "")}` : `${this.doing}…`;
    if (done === null) this.progress.removeAttribute("value");
    else this.progress.value = done;
  }
}
