import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";

const POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self'",
  "img-src 'self' data:",
  "connect-src 'self'",
  "worker-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

/** Only the built site has these: Vite's own server needs inline styles, and a cache would hide each edit. */
const sealed = {
  name: "policy-and-offline",
  apply: "build",
  transformIndexHtml: () => [
    { tag: "meta", attrs: { "http-equiv": "Content-Security-Policy", content: POLICY }, injectTo: "head-prepend" },
  ],
  generateBundle(_, bundle) {
    const files = ["./", ...Object.keys(bundle).filter((name) => name !== "index.html")];
    const version = createHash("sha256")
      .update(files + readFileSync("index.html") + readFileSync("offline.js"))
      .digest("hex")
      .slice(0, 12);
    const source = `const FILES = ${JSON.stringify(files)}, VERSION = "${version}";\n${readFileSync("offline.js")}`;
    this.emitFile({ type: "asset", fileName: "offline.js", source });
  },
};

export default {
  base: "./",
  plugins: [sealed],
  worker: { format: "es" },
  build: { assetsInlineLimit: 0, chunkSizeWarningLimit: 1000 },
  server: { fs: { allow: [".", "../examples", "../docs", "../README.md"] } },
};
