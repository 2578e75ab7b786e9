import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { located } from "../src/program";

test("a program in the folder that was opened is never chosen", async () => {
  const opened = mkdtempSync(join(tmpdir(), "maze-"));
  const installed = join(opened, "bin");
  mkdirSync(installed);
  for (const folder of [opened, installed]) writeFileSync(join(folder, "maze"), "", { mode: 0o755 });
  process.chdir(opened);

  const near = ["", ".", "bin"];
  await assert.rejects(located("maze", { PATH: near.join(delimiter) }));
  assert.equal(await located("maze", { PATH: [...near, installed].join(delimiter) }), join(installed, "maze"));
  assert.equal(await located(join(opened, "maze"), {}), join(opened, "maze"));

  process.chdir(tmpdir());
  rmSync(opened, { recursive: true });
});
