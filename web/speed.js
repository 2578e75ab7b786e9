// Times `count grid(12, 12)` in the page's two engines, beside the program on one thread: node web/speed.js
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

const [question, program] = ["count grid(12, 12)", process.env.MAZE ?? "target/release/maze"];

function best(work) {
  const times = Array.from({ length: 15 }, () => {
    const started = performance.now();
    if (!work().includes("182413291514248049241470885236")) throw new Error("the count is wrong");
    return performance.now() - started;
  });
  return Math.min(...times);
}

const native = best(() => execFileSync(program, ["--threads", "1", "-e", question], { encoding: "utf8" }));
for (const name of ["core", "whole"]) {
  const { Engine, initSync } = await import(`./built/${name}.js`);
  let news = "";
  globalThis.page = { tell: (text) => (news += text) };
  initSync({ module: readFileSync(new URL(`./built/${name}_bg.wasm`, import.meta.url)) });
  const ours = best(() => {
    news = "";
    Engine.start().request("run", JSON.stringify({ before: [], text: question }));
    return news;
  });
  console.log(
    `| \`${name}\` | ${ours.toFixed(0)} ms | ${native.toFixed(0)} ms | ${(ours / native).toFixed(1)} times as long |`,
  );
}
