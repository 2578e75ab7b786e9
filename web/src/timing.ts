/** Does the work once it has not been asked for for a while. */
export function afterPause(milliseconds: number, work: () => void): () => void {
  let timer = 0;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(work, milliseconds);
  };
}

/** For work of which only the latest counts. */
export class Latest {
  private count = 0;

  /** Outdates all that was begun before, and gives a way to ask whether this is still the latest. */
  begin(): () => boolean {
    const own = ++this.count;
    return () => own === this.count;
  }
}

/** For work that must be done in the order in which it was asked for. */
export class Queue {
  private last: Promise<unknown> = Promise.resolve();

  add(work: () => unknown): void {
    this.last = this.last.then(work).catch(reportError);
  }
}
