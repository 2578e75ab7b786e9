import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { extname } from "node:path";
import { gzipSync } from "node:zlib";
import { answers, ask, downloaded, editor, expect, press, retype, SIZES, status, test, visit } from "./support.js";

test(
  "the first screen has a solved maze, after a small download",
  { tag: "@shipped" },
  async ({ page, context, baseURL }) => {
    const fetched = new Set(["index.html"]);
    context.on("request", (request) => {
      if (request.url().includes("/assets/")) fetched.add(request.url().slice(baseURL.length));
    });
    await page.goto("./");
    await expect(answers(page).getByRole("img", { name: /a route from/ })).toBeInViewport();
    const sizes = [...fetched].map((name) => gzipSync(readFileSync(`dist/${name}`), { level: 9 }).length);
    const bytes = sizes.reduce((sum, size) => sum + size);
    console.log(`${bytes} bytes before the first answer`);
    expect([...fetched].some((name) => name.endsWith(".xz")) && bytes < 1_500_000).toBe(true);
  },
);

test(
  "the engine says when it needs its larger build, and loses nothing by it",
  { tag: "@shipped" },
  async ({ page, context }) => {
    let hasWhole = false;
    context.on("request", (request) => (hasWhole ||= request.url().includes("/whole-")));
    await visit(page, 'print "we save and load(nothing)"\nmaze m = grid(3, 3)');
    await ask(page, "maze m = grid(5, 5); count m");
    await expect(answers(page).locator(".number")).toHaveText("8512");
    expect(hasWhole).toBe(false);
    await ask(page, 'print "once"; cut(grid(20, 30), text: "A")');
    await expect(answers(page).getByRole("img")).toBeVisible();
    await expect(answers(page).getByText("once", { exact: true })).toHaveCount(1);
    await ask(page, 'save count m as "n.txt"');
    expect(`${(await downloaded(page, "Download n.txt")).bytes}`).toBe("8512\n");
    expect(hasWhole).toBe(true);
  },
);

test("a method that the first engine lacks is found in the larger one", { tag: "@shipped" }, async ({ page }) => {
  await visit(page, "chance(grid(2, 2), 1/2)");
  await expect(answers(page)).toContainText("0.4375");
});

test("the deepest calls that the language allows are answered", { tag: "@shipped" }, async ({ page }) => {
  await visit(page, "let f(n) = 0 if n == 0 else 1 + f(n - 1)\nf(1999)\nf(2000)");
  await expect(answers(page).locator(".number")).toHaveText("1999");
  await expect(answers(page)).toContainText("called too deeply");
});

test("Back and a reload keep to the views", async ({ page }) => {
  await page.goto("./");
  await press(page, "Make");
  await press(page, "Play");
  await page.reload();
  await expect(status(page)).toContainText("At ");
  await page.goBack();
  await expect(page.locator("#make-answers img")).toBeVisible();
  await page.goBack();
  await expect(editor(page)).toBeVisible();
});

test("scripts and links that the last release kept still open", async ({ page }) => {
  const { storage, link } = JSON.parse(readFileSync("../tests/compatibility/saved/playground.json", "utf8"));
  await page.addInitScript((storage) => localStorage.length || Object.assign(localStorage, storage), storage);
  await page.goto("./");
  await expect(answers(page).locator(".number")).toHaveText("184");
  await page.goto(`./${link}`);
  await expect(answers(page)).toContainText("é & #1");
  await expect(page.getByLabel("Your scripts").locator("option")).toHaveText([/^print/, "Later", "Mine"]);
});

test("a script is kept, downloaded under its own name, and shared", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto("./");
  await press(page, "New");
  await retype(page, '# My maze: 2\n"é&#%" ');
  await page.reload();
  const { name, bytes } = await downloaded(page, "Download");
  expect([name, `${bytes}`]).toEqual(["my-maze-2.maze", '# My maze: 2\n"é&#%" ']);
  await press(page, "Copy link");
  await expect(page.locator("#notice")).toContainText("copied");
  const stranger = await (await context.browser().newContext()).newPage();
  await stranger.goto(await page.evaluate(() => navigator.clipboard.readText()));
  await expect(answers(stranger)).toContainText("é&#%");
});

test("with two tabs, the list and Delete name the script that is shown", async ({ page, context }) => {
  await visit(page, "# Other\n1");
  await visit(page, "# First\n2");
  const second = await context.newPage();
  await second.goto("./");
  await retype(second, "# Renamed\n3");
  await expect(page.getByLabel("Your scripts").locator("option:checked")).toHaveText("Renamed");
  await expect(editor(page)).toContainText("# Renamed");
  await second.getByLabel("Your scripts").selectOption({ label: "Other" });
  await page.reload();
  const asked = [];
  page.on("dialog", (dialog) => asked.push(dialog.message()) && dialog.accept());
  await press(page, "Delete");
  expect(asked).toEqual(["Delete “Renamed”?"]);
  await expect(second.getByLabel("Your scripts").locator("option")).toHaveText(["Other"]);
});

test.describe("with its service worker", () => {
  test.use({ serviceWorkers: "allow" });

  test("it works offline, and offers a new version though the browser has cached the old", async ({
    page,
    context,
  }) => {
    const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
    let version = "old";
    const server = createServer((request, response) => {
      const name = request.url === "/" ? "/index.html" : request.url;
      const bytes = readFileSync(`dist${name}`);
      response.writeHead(200, { "content-type": TYPES[extname(name)] ?? "", "cache-control": "max-age=600" });
      if (name === "/index.html") response.end(`${bytes}`.replace("<title>", `<title>${version} `));
      else response.end(name === "/offline.js" ? `${bytes}`.replace('VERSION = "', `VERSION = "${version}`) : bytes);
    });
    await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    version = "new";
    await page.reload();
    await expect(page).toHaveTitle(/^old/);
    await press(page, "Reload");
    await expect(page).toHaveTitle(/^new/);
    await context.setOffline(true);
    server.close();
    await page.reload();
    await press(page, "Make");
    expect((await downloaded(page, "PDF")).bytes.length).toBeGreaterThan(2000);
    await press(page, "Help");
    await expect(page.locator("#help-text h1")).toBeVisible();
  });
});

test("a hostile name stays text", async ({ page }) => {
  const name = "</text><img src=x onerror=alert(1)><script>alert(1)</script>";
  await visit(page, `# ${name}\nmaze m { "${name}" -- b; start "${name}"; goal b }\nsolve m\ndistances(m)`);
  await expect(answers(page).getByRole("cell", { name })).toBeVisible();
  await ask(page, `help ${name}`);
  await ask(page, `count from "${name}!"`);
  await expect(answers(page).locator(".problem")).toContainText("</text><img");
  await press(page, "Play");
  await expect(status(page)).toContainText(name);
  await press(page, "Write");
  await press(page, "Watch");
  await expect(page.locator("#watch-told")).toContainText(name);
  await expect(page.locator("body script, [onerror]")).toHaveCount(0);
});

for (const [size, colorScheme] of [
  ["desk", "light"],
  ["phone", "dark"],
]) {
  test.describe(size, () => {
    test.use({ ...SIZES[size], colorScheme });

    test("each view fits the screen, and axe finds nothing serious", async ({ page }, { outputDir }) => {
      await page.goto("./");
      await page.evaluate(readFileSync(createRequire(import.meta.url).resolve("axe-core"), "utf8"));
      const views = {
        Write: "#answers .number",
        Play: "#play-stage svg",
        "Bring a file": "#file",
        Make: "#make-answers img",
        Examples: "#gallery li:nth-child(3) img",
        Help: "#help-text h1",
        Watch: "#watch-stage svg",
      };
      for (const [view, ready] of Object.entries(views)) {
        if (view === "Watch") await press(page, "Write");
        await press(page, view);
        await expect(page.locator(ready)).toBeAttached();
        const { violations } = await page.evaluate(() => globalThis.axe.run({ preload: false }));
        await page.screenshot({ path: `${outputDir}/${view}.png` });
        const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
        expect(serious.map(({ id, nodes }) => `${view}: ${id}: ${nodes[0].html}`)).toEqual([]);
        const spill = await page.evaluate(() => [document.body.scrollWidth, document.documentElement.scrollHeight]);
        expect(spill).toEqual(Object.values(SIZES[size].viewport));
      }
    });

    test("Stop, a refusal and a new answer are in view, under a long script", async ({ page }) => {
      await visit(page, "for n in 1..60 { print n }\nwhile true {}");
      await expect(page.getByRole("button", { name: "Stop" })).toBeInViewport({ ratio: 1 });
      await press(page, "Stop");
      await expect(answers(page).getByText("Stopped.")).toBeInViewport();
      await ask(page, "menage 7");
      await expect(answers(page).getByText("579", { exact: true })).toBeInViewport();
    });
  });
}
