import { make } from "./dom";
import { Engine } from "./engine";
import type { Details, News, Reply, Results } from "./protocol";

const PATIENCE_MS = 300;

/** An engine whose long work shows its progress, and has a Stop button. */
export class Work {
  private readonly engine = new Engine();
  private readonly words = make("span");
  private readonly progress = make("progress", { ariaLabel: "Progress" });

  constructor(private readonly place: HTMLElement) {
    place.append(this.progress, this.words, make("button", { onclick: () => this.stop() }, "Stop"));
    Object.assign(place, { className: "bar work", hidden: true });
  }

  stop(): void {
    this.engine.stop();
  }

  async ask<Kind extends keyof Results>(
    kind: Kind,
    text: string,
    details?: Details,
    listen?: (news: News) => void,
  ): Promise<Reply<Results[Kind]>> {
    this.show({ done: null, work: "" });
    const timer = setTimeout(() => (this.place.hidden = false), PATIENCE_MS);
    const reply = await this.engine.ask(kind, text, details, (news) =>
      news.progress ? this.show(news.progress) : listen?.(news),
    );
    clearTimeout(timer);
    this.place.hidden ||= !this.engine.isBusy;
    return reply;
  }

  private show({ done, work }: NonNullable<News["progress"]>): void {
    this.words.textContent = work || "Working…";
    if (done === null) this.progress.removeAttribute("value");
    else this.progress.value = done;
  }
}
