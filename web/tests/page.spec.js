import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { gzipSync } from "node:zlib";
import { test as base, expect } from "@playwright/test";

/** Every test also fails on an error in the page, a breach of its policy, or a request to another site. */
const test = base.extend({
  page: async ({ page, baseURL }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on(
      "request",
      (request) =>
        /^(data|blob):/.test(request.url()) || request.url().startsWith(baseURL) || faults.push(request.url()),
    );
    await use(page);
    expect(faults).toEqual([]);
  },
});

const visit = (page, script) => page.goto(`./#${new URLSearchParams({ script })}`);
const press = (page, name) =>
  page
    .getByRole("button", { name, exact: typeof name === "string" })
    .first()
    .click();
const example = (name) => readFileSync(`../examples/${name}.maze`, "utf8");
const editor = (page) => page.locator(".cm-content");
const answers = (page) => page.locator("#answers");

async function retype(page, text) {
  for (const key of ["Control+a", "Delete"]) await editor(page).press(key);
  await page.keyboard.insertText(text);
}

async function downloaded(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return readFileSync(await download.path());
}

/** Clicks at a point in a drawing's own units. */
async function clickAt(page, stage, x, y) {
  const svg = page.locator(`${stage} svg`);
  await svg.scrollIntoViewIfNeeded();
  await page.mouse.click(
    ...(await svg.evaluate(
      (svg, [x, y]) => [new DOMPoint(x, y).matrixTransform(svg.getScreenCTM())].flatMap((point) => [point.x, point.y]),
      [x, y],
    )),
  );
}

test(
  "the first screen has a solved maze, after a small download",
  { tag: "@shipped" },
  async ({ browser, baseURL }) => {
    const context = await browser.newContext({ serviceWorkers: "block", baseURL });
    const [page, fetched] = [await context.newPage(), new Set(["index.html"])];
    context.on(
      "request",
      (request) => request.url().includes("/assets/") && fetched.add(request.url().slice(baseURL.length)),
    );
    await page.goto("./");
    await expect(answers(page).getByRole("img", { name: /a route from/ })).toBeInViewport();
    const bytes = [...fetched].reduce(
      (sum, name) => sum + gzipSync(readFileSync(`dist/${name}`), { level: 9 }).length,
      0,
    );
    console.log(`${bytes} bytes before the first answer`);
    expect([...fetched].some((name) => name.endsWith(".xz")) && bytes < 1_500_000).toBe(true);
  },
);

test("write: colours, completion, hover, a fix, tidying and the prompt", async ({ page }) => {
  await visit(page, 'print "😀"\nmaze yard=grid(3,3)\ncount yrd');
  await expect(page.locator(".cm-content .keyword").nth(1)).toHaveText("maze");
  await page.locator(".cm-lintRange-error").hover();
  await press(page, /Change to yard/);
  await expect(answers(page).locator(".number")).toHaveText("12");
  await page.locator(".cm-content .class").first().hover();
  await expect(page.locator(".note")).toContainText("a maze of 9 places");
  await press(page, "Tidy");
  await expect(editor(page)).toContainText("maze yard = grid(3, 3)");
  await editor(page).press("Control+End");
  await editor(page).pressSequentially("count yard by st");
  await page.getByRole("option", { name: "steps", exact: true }).click();
  await expect(answers(page).getByRole("row")).toHaveCount(4);
  await page.getByLabel("Ask another question").fill("(menage 10) + (count yard)");
  await press(page, "Ask");
  await expect(answers(page)).toContainText("439804");
});

test("write: a slip that changes the count is shown beside it", async ({ page }) => {
  await visit(page, "maze m { mill -- church -- inn; mill -- chruch }\ncount from mill to church");
  await expect(answers(page).locator(".number")).toHaveText("1");
  await expect(answers(page)).toContainText("is named only once");
});

test("watch: Trémaux's rules, shading and a puzzle", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await visit(page, `${example("river")}\nmaze m = carve(grid(5, 5), loops: 2)\nsolve by tremaux\nshade`);
  const told = page.locator("#watch-told");
  for (const [index, words] of [
    [0, /^\d: /],
    [1, /^Rule \d: \(\d, \d\) is/],
    [2, /^Alley \d+ of/],
  ]) {
    await page.getByRole("button", { name: "Watch" }).nth(index).click();
    await press(page, "Step");
    await page.locator("#watch-play").click();
    await expect(told).toHaveText(words);
    await page.locator("#watch-step").press("End");
    await expect(page.locator("#watch-play")).toHaveText("Play");
    await press(page, "Close");
  }
});

test("play: walking, walls, bridges and a puzzle", async ({ page }) => {
  const status = page.locator("#play-status");
  await visit(page, "maze yard = grid(2, 3)\ncount yard");
  await press(page, "Play");
  await expect(status).toContainText("At (1, 1)");
  for (const key of ["ArrowDown", "ArrowRight", "ArrowUp", "Backspace", "ArrowUp"])
    await page.locator("#play-stage").press(key);
  await clickAt(page, "#play-stage", 60, 36);
  await press(page, "Show the best way");
  await expect(status).toHaveText("You reached the goal in 5 steps! The best way has 3 steps.");
  await page.getByLabel("Change walls").check();
  const walls = page.locator('#play-stage path[stroke="#1f2a30"]');
  const before = await walls.getAttribute("d");
  await clickAt(page, "#play-stage", 24, 12);
  await expect(editor(page)).toContainText("remove (1, 1) -- (1, 2)");
  await expect(answers(page).locator(".number")).toHaveText("2");
  await expect(walls).not.toHaveAttribute("d", before);
  await clickAt(page, "#play-stage", 24, 12);
  await expect(answers(page).locator(".number")).toHaveText("4");

  await visit(page, example("monk"));
  await press(page, "Play");
  for (const bridge of "abecd") await press(page, new RegExp(`^${bridge}, to`));
  await expect(status).toContainText("every bridge");

  await visit(page, example("river"));
  await press(page, "Play");
  for (const [done, cargo] of ["goat", "alone", "wolf", "goat", "cabbage", "alone", "goat"].entries()) {
    await expect(status).toContainText(`${done} move`);
    await press(page, cargo);
  }
  await expect(status).toHaveText("Solved in 7 moves!");
  await press(page, "Undo");
  await expect(status).toHaveText("6 moves so far.");
});

test("make a maze, and bring its picture back with other ends", async ({ page }) => {
  await page.goto("./");
  await press(page, "Make");
  await page.getByLabel("Shape").selectOption("Squares");
  await expect(page.locator("#make-script")).toContainText("grid(12, 12)");
  await expect(page.locator("#make-answers")).toContainText("144 places");
  expect((await downloaded(page, "PDF booklet")).subarray(0, 5).toString()).toBe("%PDF-");
  expect((await downloaded(page, "SVG")).toString()).toContain("<svg");
  const png = await downloaded(page, "PNG");
  // A photograph has no script in it, so its pixels are read.
  const photograph = await page.evaluate(
    async (bytes) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const canvas = new OffscreenCanvas(image.width, image.height);
      canvas.getContext("2d").drawImage(image, 0, 0);
      return [...new Uint8Array(await (await canvas.convertToBlob({ type: "image/jpeg" })).arrayBuffer())];
    },
    [...png],
  );
  await press(page, "Bring a file");
  await page
    .getByLabel("Choose a file")
    .setInputFiles({ name: 'my "maze".jpg', mimeType: "image/jpeg", buffer: Buffer.from(photograph) });
  await expect(page.locator("#bring-answers")).toContainText("a route from (1, 1) to (12, 12)");
  // The picture is 12 cells wide, with a margin of one and a half on each side.
  const cell = png.readUInt32BE(16) / 15;
  await clickAt(page, "#bring-stage", cell * 4, cell * 6);
  await expect(page.locator("#bring-answers")).toContainText("a route from (5, 3) to (12, 12)");
  await clickAt(page, "#bring-stage", cell * 8, cell * 3);
  await expect(page.locator("#bring-answers")).toContainText("a route from (5, 3) to (2, 7)");
  await page.getByLabel("Choose a file").setInputFiles({
    name: "a.csv",
    mimeType: "text/csv",
    buffer: Buffer.from("from,to,length\na,b,0.1234567891234\n"),
  });
  await expect(page.locator("#bring-answers")).toContainText("Warning");
});

test("learn, keep and share: each example runs, and no work is lost", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto("./");
  await press(page, "New");
  await retype(page, '# mine\n"é&#%" ');
  await press(page, "Examples");
  await expect(page.locator("#gallery img")).toHaveCount(12);
  for (const button of await page.locator("#gallery button").all()) {
    await press(page, "Examples");
    await button.click();
    await expect(answers(page).locator(".answer").first()).toBeVisible();
    await expect(page.locator("#run-work")).toBeHidden();
    await expect(answers(page).locator(".problem")).toHaveCount(0);
  }
  await page.reload();
  await page.getByLabel("Your scripts").selectOption({ label: "mine" });
  expect((await downloaded(page, "Download")).toString()).toBe('# mine\n"é&#%" ');
  await press(page, "Copy link");
  await expect(page.locator("#notice")).toContainText("copied");
  const [link, stranger] = [
    await page.evaluate(() => navigator.clipboard.readText()),
    await (await context.browser().newContext()).newPage(),
  ];
  await stranger.goto(link);
  await expect(answers(stranger)).toContainText("é&#%");
});

test("it works offline once it has loaded", async ({ page, context }) => {
  await page.goto("./");
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await context.setOffline(true);
  await page.reload();
  await press(page, "Make");
  expect((await downloaded(page, "PDF booklet")).length).toBeGreaterThan(5000);
});

test("endless work can be stopped, also after a reload, and too much memory is a message", async ({ page }) => {
  await visit(page, 'print "begun"\nwhile true {}');
  await page.reload();
  await expect(answers(page)).toContainText("begun");
  await press(page, "Stop");
  await expect(answers(page)).toContainText("Stopped");
  await retype(page, "king(9000, 9000)");
  await expect(answers(page)).toContainText("memory");
  await retype(page, "menage 7");
  await expect(answers(page).locator(".number")).toHaveText("579");
});

test("a hostile name stays text", async ({ page }) => {
  const name = "</text><img src=x onerror=alert(1)><script>alert(1)</script>";
  await visit(
    page,
    `# ${name}\nmaze m { "${name}" -- b; start "${name}"; goal b }\nsolve m\ndistances(m)\nm.places[1]`,
  );
  await expect(answers(page).getByRole("cell", { name })).toBeVisible();
  await press(page, "Play");
  await expect(page.locator("#play-status")).toContainText(name);
  await press(page, "Write");
  await press(page, "Watch");
  await expect(page.locator("#watch-told")).toContainText("At ");
  await expect(page.locator("body script, [onerror]")).toHaveCount(0);
});

for (const [colorScheme, viewport] of [
  ["light", { width: 1600, height: 900 }],
  ["dark", { width: 390, height: 800 }],
]) {
  test(`axe finds nothing serious in ${colorScheme}, ${viewport.width} wide`, async ({ page }, { outputDir }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize(viewport);
    await page.goto("./");
    await page.evaluate(readFileSync(createRequire(import.meta.url).resolve("axe-core"), "utf8"));
    const views = {
      Write: "#answers .number",
      Play: "#play-stage svg",
      "Bring a file": "#file",
      Make: "#make-answers img",
      Examples: "#gallery li:last-child img",
      Watch: "#watch-stage svg",
    };
    for (const [view, ready] of Object.entries(views)) {
      if (view === "Watch") await press(page, "Write");
      await press(page, view);
      await expect(page.locator(ready)).toBeAttached();
      const { violations } = await page.evaluate(() => globalThis.axe.run({ preload: false }));
      await page.screenshot({ path: `${outputDir}/${view}.png` });
      expect(
        violations
          .filter(({ impact }) => ["serious", "critical"].includes(impact))
          .map(({ id, nodes }) => `${view}: ${id}: ${nodes[0].html}`),
      ).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true);
    }
  });
}
