import { XzReadableStream } from "xz-decompress";
import coreUrl from "../../built/core.xz?url";
import type { News, Problem, Requests } from "../../built/protocol";
import wholeUrl from "../../built/whole.xz?url";
import { files, restored } from "./files";
import type { FromWorker, Saved, ToWorker } from "./worker";

export type Kind = keyof Requests;
export type Told = News | Saved;
export type Listener = (news: Told) => void;

/** It has a result, or else some errors. */
export interface Outcome<Result> {
  result?: Result;
  errors: Problem[];
}

/** For a step of which every statement counts as finished. */
export const ALL_STATEMENTS = 2 ** 32 - 1;

export function refusal(message: string, help: string | null = null, code = "maze::bad_value"): Problem {
  return { severity: "error", code, message, help, figure: null, line: null, elsewhere: null, options: [] };
}

const STOPPED = refusal("Stopped.", null, "maze::interrupted");
const UNLOADED = refusal("A part of this page could not be loaded.", "Connect to the network, and try again.");
const TOO_DEEP = refusal(
  "The calls go deeper than this browser allows.",
  "Write it as a loop, or use the `maze` program.",
  "maze::limit",
);

export function wasStopped({ errors }: Outcome<unknown>): boolean {
  return errors[0]?.code === STOPPED.code;
}

const modules = new Map<string, Promise<WebAssembly.Module>>();

async function fetchModule(url: string): Promise<WebAssembly.Module> {
  // The page unpacks it, since a static host gives gzip at best, which is a third larger.
  const { body } = await fetch(url);
  const bytes = await new Response(new XzReadableStream(body ?? new ReadableStream())).arrayBuffer();
  return WebAssembly.compile(bytes);
}

function compiled(url: string): Promise<WebAssembly.Module> {
  const module = modules.get(url) ?? fetchModule(url);
  modules.set(url, module);
  module.catch(() => modules.delete(url));
  return module;
}

interface Task {
  kind: Kind;
  request: string;
  listen?: Listener;
  finish: (outcome: Outcome<unknown>) => void;
  /** How much news has been passed on, and how much of that is still to come a second time. */
  heard: number;
  repeats: number;
}

/** The language in a worker, which takes one request at a time and can be stopped in the middle of any. */
export class Engine {
  private worker?: Worker;
  private isWhole = false;
  private sent = new Map<string, Uint8Array>();
  private readonly tasks: Task[] = [];

  get isBusy(): boolean {
    return this.tasks.length > 0;
  }

  ask<Asked extends Kind>(
    kind: Asked,
    request: Requests[Asked]["request"],
    listen?: Listener,
  ): Promise<Outcome<Requests[Asked]["result"]>> {
    return new Promise((resolve) => {
      const finish = resolve as Task["finish"];
      this.tasks.push({ kind, request: JSON.stringify(request), listen, finish, heard: 0, repeats: 0 });
      if (this.tasks.length === 1) void this.begin();
    });
  }

  /** Ends every request, whether or not it has begun. */
  stop(why = STOPPED): void {
    if (!this.isBusy) return;
    this.endWorker();
    for (const task of this.tasks.splice(0)) task.finish({ errors: [why] });
  }

  private endWorker(): void {
    this.worker?.terminate();
    this.worker = undefined;
  }

  private async begin(): Promise<void> {
    const task = this.tasks[0];
    if (!this.worker) {
      const module = await compiled(this.isWhole ? wholeUrl : coreUrl).catch(() => undefined);
      await restored;
      if (this.tasks[0] !== task) return;
      if (!module) {
        this.isWhole = false;
        return this.stop(UNLOADED);
      }
      this.startWorker(module);
    }
    for (const [file, bytes] of files) {
      if (this.sent.get(file) !== bytes) this.post({ file, bytes });
    }
    this.sent = new Map(files);
    this.post({ kind: task.kind, request: task.request });
  }

  private startWorker(module: WebAssembly.Module): void {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => worker === this.worker && this.take(data);
    worker.onerror = () => worker === this.worker && this.stop(UNLOADED);
    this.worker = worker;
    this.sent = new Map();
    this.post({ module, isWhole: this.isWhole });
  }

  private post(message: ToWorker): void {
    this.worker?.postMessage(message);
  }

  private take(message: FromWorker): void {
    const task = this.tasks[0];
    if ("crash" in message) return this.stop(message.isTooDeep ? TOO_DEEP : outOfMemory(message.crash));
    if ("news" in message) return pass(message.news, task);
    const { reply } = message;
    if (reply.kind === "needsWhole") {
      this.isWhole = true;
      this.endWorker();
      task.repeats = task.heard;
      return void this.begin();
    }
    this.tasks.shift();
    if (this.isBusy) void this.begin();
    task.finish(reply.kind === "done" ? { result: reply.result, errors: [] } : { errors: reply.errors });
  }
}

function pass(news: Told, task: Task): void {
  if (news.kind !== "progress") {
    if (task.repeats > 0) return void task.repeats--;
    task.heard++;
  }
  task.listen?.(news);
}

function outOfMemory(crash: string): Problem {
  return refusal(
    "The engine could not go on. This may need more memory, or larger sizes, than a page can have.",
    `Ask a smaller question, or use the \`maze\` program. (${crash})`,
    "maze::out_of_memory",
  );
}
