#!/usr/bin/env node
// The page's engine with the command line of the program, as far as the conformance scripts need it:
//   maze.js run FILE        maze.js check --format json FILE
import { readFileSync } from "node:fs";
import { Engine, initSync } from "../built/whole.js";

const [kind, file] = [process.argv[2], process.argv.at(-1)];
globalThis.page = {
  tell(news) {
    const { kind, text } = JSON.parse(news);
    if (kind === "remark") console.log(text);
  },
  save() {},
};
initSync({ module: readFileSync(new URL("../built/whole_bg.wasm", import.meta.url)) });
const text = readFileSync(file === "-" ? 0 : file, "utf8");
const request = kind === "run" ? { before: [], text, isPlain: true } : { text, isPatient: true };
const { result, errors = [] } = JSON.parse(Engine.start().request(kind, JSON.stringify(request)));
const found = (result ?? []).map(({ problem }) => problem);
for (const problem of found) console.log(JSON.stringify(problem));
for (const { code, message, help } of errors) console.error(code, message, help);
process.exitCode = Number([...errors, ...found].some(({ severity }) => severity === "error"));
