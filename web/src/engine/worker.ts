import * as core from "../../built/core";
import type { News, Reply } from "../../built/protocol";
import * as whole from "../../built/whole";

export interface Saved {
  kind: "saved";
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
}

export type ToWorker =
  | { module: WebAssembly.Module; isWhole: boolean }
  | { file: string; bytes: Uint8Array }
  | { kind: string; request: string };

export type FromWorker = { news: News | Saved } | { reply: Reply<unknown> } | { crash: string; isTooDeep: boolean };

const PROGRESS_INTERVAL_MS = 100;

const post = (message: FromWorker): void => self.postMessage(message);
let lastProgress = 0;
let engine: core.Engine | whole.Engine;

Object.assign(self, {
  page: {
    tell(text: string): void {
      const news: News = JSON.parse(text);
      if (news.kind === "progress") {
        if (performance.now() < lastProgress + PROGRESS_INTERVAL_MS) return;
        lastProgress = performance.now();
      }
      post({ news });
    },
    save: (name: string, bytes: Uint8Array): void => post({ news: { kind: "saved", name, bytes: bytes.slice() } }),
  },
});

self.onmessage = ({ data }: MessageEvent<ToWorker>): void => {
  try {
    if ("module" in data) {
      const build = data.isWhole ? whole : core;
      build.initSync({ module: data.module });
      engine = build.Engine.start();
    } else if ("file" in data) {
      engine.put(data.file, data.bytes);
    } else {
      post({ reply: JSON.parse(engine.request(data.kind, data.request)) });
    }
  } catch (error) {
    // Browsers differ in the type of this error, but not in these words.
    post({ crash: String(error), isTooDeep: /call stack|too much recursion/.test(String(error)) });
  }
};
