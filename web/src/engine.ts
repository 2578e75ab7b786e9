import { XzReadableStream } from "xz-decompress";
import coreUrl from "../built/core.xz?url";
import wholeUrl from "../built/whole.xz?url";
import type { Details, FromWorker, News, Problem, Reply, Results, ToWorker } from "./protocol";

/** What the user has brought, for every engine to load. */
export const files = new Map<string, Uint8Array>();

const modules = new Map<string, Promise<WebAssembly.Module>>();

function compiled(url: string): Promise<WebAssembly.Module> {
  // The page unpacks it, since a static host gives gzip at best, which is a third larger.
  const unpacked = async ({ body }: Response): Promise<ArrayBuffer> =>
    new Response(new XzReadableStream(body ?? new ReadableStream())).arrayBuffer();
  const module =
    modules.get(url) ??
    fetch(url)
      .then(unpacked)
      .then((bytes) => WebAssembly.compile(bytes));
  modules.set(url, module);
  module.catch(() => modules.delete(url));
  return module;
}

function failure(code: string, message: string, help: string | null): Reply<never> {
  const problem: Problem = { severity: "error", code, message, help, line: null };
  return { errors: [problem] };
}

const STOPPED = failure("maze::interrupted", "Stopped.", null);

interface Task {
  request: string;
  needsWhole: boolean;
  listen?: (news: News) => void;
  finish: (reply: Reply<never>) => void;
}

/** The language in a worker, which takes one request at a time and can be stopped in the middle of any. */
export class Engine {
  private worker?: Worker;
  private isWhole = false;
  private sent = new Set<Uint8Array>();
  private tasks: Task[] = [];

  get isBusy(): boolean {
    return this.tasks.length > 0;
  }

  ask<Kind extends keyof Results>(
    kind: Kind,
    text: string,
    details: Details = {},
    listen?: (news: News) => void,
  ): Promise<Reply<Results[Kind]>> {
    const code = `${text} ${details.entry ?? ""}`.replace(/^\s*#.*$/gm, "");
    // Images, fonts and PDF are a larger download, which only these words can need.
    const needsWhole = /\bsave\b|\b(load|cut|rows|image)\(|\bfont:/i.test(code);
    return new Promise((finish) => {
      if (this.tasks.push({ request: JSON.stringify({ kind, text, ...details }), needsWhole, listen, finish }) === 1)
        void this.begin();
    });
  }

  stop(reply = STOPPED): void {
    if (!this.isBusy) return;
    this.worker?.terminate();
    this.worker = undefined;
    for (const task of this.tasks.splice(0)) task.finish(reply);
  }

  private async begin(): Promise<void> {
    const task = this.tasks[0];
    if (!this.worker || (task.needsWhole && !this.isWhole)) {
      const isWhole = this.isWhole || task.needsWhole;
      const module = await compiled(isWhole ? wholeUrl : coreUrl).catch(() => undefined);
      if (this.tasks[0] !== task) return;
      if (!module)
        return this.stop(
          failure(
            "maze::unreadable_file",
            "A part of this page could not be loaded.",
            "Connect to the network, and try again.",
          ),
        );
      this.worker?.terminate();
      this.worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
      this.worker.onmessage = ({ data }: MessageEvent<FromWorker>) => this.take(data);
      this.worker.onerror = (event) => this.take({ crash: event.message });
      [this.isWhole, this.sent] = [isWhole, new Set()];
      this.post({ module, isWhole });
    }
    for (const [file, bytes] of files) if (!this.sent.has(bytes)) this.post({ file, bytes });
    this.sent = new Set(files.values());
    this.post({ request: task.request });
  }

  private post(message: ToWorker): void {
    this.worker?.postMessage(message);
  }

  private take(message: FromWorker): void {
    if ("news" in message) return this.tasks[0]?.listen?.(message.news);
    if ("crash" in message)
      return this.stop(
        failure(
          "maze::out_of_memory",
          "This needs more memory, or larger sizes, than a page can have.",
          `Ask a smaller question, or use the maze program. (${message.crash})`,
        ),
      );
    const done = this.tasks.shift();
    if (this.isBusy) void this.begin();
    done?.finish(message.reply);
  }
}
