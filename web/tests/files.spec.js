import { readFileSync, writeFileSync } from "node:fs";
import { buttonNamed, downloaded, editor, expect, onScreen, press, SIZES, test, visit } from "./support.js";

const found = (page) => page.locator("#bring-answers");
const bring = (page, name, contents) =>
  page.locator("#file").setInputFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(contents) });

/** A photograph has no script in it, so its pixels are read. */
function photographed(page, png) {
  return page.evaluate(
    async (bytes) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const canvas = new OffscreenCanvas(image.width / 4, image.height / 4);
      canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
      return [...new Uint8Array(await (await canvas.convertToBlob({ type: "image/jpeg" })).arrayBuffer())];
    },
    [...png],
  );
}

test("a maze is made, and brought back; its goal is dragged, and its route saved", async ({ page }) => {
  await page.goto("./#make");
  await page.getByLabel("Shape").selectOption("Squares");
  await page.getByLabel("Size").fill("12");
  await expect(page.locator("#make-answers")).toContainText("144 places");
  const png = await downloaded(page, "PNG");
  expect(png.name).toBe("squares-12-seed-7.png");
  await press(page, "Bring a file");
  await bring(page, 'my "maze".jpg', await photographed(page, png.bytes));
  await expect(found(page)).toContainText("a route from (1, 1) to (12, 12)");
  // The picture is 12 cells wide, with a margin of one and a half on each side.
  const cell = png.bytes.readUInt32BE(16) / 4 / 15;
  await buttonNamed(page, "Move the goal").hover();
  await page.mouse.down();
  await page.mouse.move(...(await onScreen(page, "#bring-stage", cell * 8, cell * 3)), { steps: 3 });
  await page.mouse.up();
  await expect(found(page)).toContainText("a route from (1, 1) to (2, 7)");
  const width = async () => (await page.locator("#bring-stage svg").boundingBox()).width;
  await expect(buttonNamed(page, "Move the goal")).toBeVisible();
  const fitted = await width();
  await press(page, "Move the start");
  await press(page, "Zoom in");
  expect(await width()).toBeGreaterThan(1.5 * fitted);
  await page.mouse.click(...(await onScreen(page, "#bring-stage", cell * 6, cell * 6)));
  await expect(found(page)).toContainText("a route from (5, 5) to (2, 7)");
  const route = await downloaded(page, "Save the route as CSV");
  expect([route.name, `${route.bytes}`.split("\n")[1].slice(0, 10)]).toEqual(["my-maze-route.csv", '1,"(5, 5)"']);
});

test("a corrected file is read again, and a new one never shows the old answer", async ({ page }, { outputDir }) => {
  await page.goto("./#bring");
  await page.screenshot({ path: `${outputDir}/empty.png` });
  for (const [picture, answer] of [
    ["S#G\n", "there is no such route"],
    ["S.G\n", "2 steps"],
  ]) {
    writeFileSync(`${outputDir}/level.txt`, `#####\n#${picture.trim()}#\n#####\n`);
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Choose a file")]);
    await chooser.setFiles(`${outputDir}/level.txt`);
    await expect(found(page)).toContainText(answer);
  }
  await bring(page, "empty.txt", "");
  await expect(found(page)).toContainText("is empty");
  await expect(page.locator("#bring")).not.toContainText("2 steps");
  await expect(page.locator("#bring-stage svg, #route-saves:visible")).toHaveCount(0);
});

test("Write and Play follow a file that is brought again", async ({ page }) => {
  await page.goto("./#bring");
  await bring(page, "a.txt", "#####\n#S.G#\n#####\n");
  await press(page, "Open as a script");
  await press(page, "Play");
  await expect(page.locator("#play-tally")).toHaveText("This maze has 1 route.");
  await bring(page, "a.txt", "#####\n#S#G#\n#####\n");
  expect((await downloaded(page, "Save it as it was read")).name).toBe("a-as-read.png");
  await press(page, "Play");
  await expect(page.locator("#play-tally")).toHaveText("This maze has 0 routes.");
  await expect(page.locator("#answers")).toContainText("there is no such route");
});

test.describe("on a phone", () => {
  test.use(SIZES.phone);

  test("an option that is suggested is a button, and missing ends are set by taps", async ({ page }) => {
    await page.goto("./#bring");
    await bring(page, "roads.csv", "from,to,toll\nmill,inn,3\ninn,pond,4\n");
    await expect(found(page).getByText("no start or goal")).toBeInViewport();
    for (const [place, next] of [
      ["mill", "no goal"],
      ["pond", "from mill to pond: 2 steps"],
    ]) {
      await expect(page.locator(".marker[aria-pressed=true]")).toHaveText(place === "mill" ? "S" : "G");
      await page.locator("#bring-stage svg text").getByText(place).last().tap({ force: true });
      await expect(found(page)).toContainText(next);
    }
    await press(page, 'Read with length: "toll"');
    await expect(found(page).getByText("2 steps, length 7")).toBeInViewport();
  });
});

test("Make has letters and pages, and typing does not cancel a download", async ({ page }) => {
  await page.goto("./#make");
  for (const method of await page.locator("[name=method] option").all()) {
    await page.getByLabel("Shape").selectOption("Squares");
    const name = await method.getAttribute("value");
    await page.locator("[name=method]").selectOption(name);
    await expect(page.locator("#make-script")).toContainText(`"${name}"`);
    await expect(page.locator("#make-answers img")).toBeVisible();
  }
  await page.locator("[name=method]").selectOption("wilson");
  await page.locator("[name=paper]").fill("6x9");
  await page.getByLabel("Mazes in a booklet").fill("60");
  const booklet = page.waitForEvent("download");
  await press(page, "PDF booklet");
  await page.getByLabel("Cut to letters").fill("ANN");
  expect((await booklet).suggestedFilename()).toBe("squares-seed-7-booklet.pdf");
  expect(readFileSync(await (await booklet).path(), "latin1")).toMatch(/MediaBox ?\[0 0 432 648\]/);
  await expect(page.locator("#make-script")).toContainText('text: "ANN"');
  await page.locator("[name=paper]").fill("foolscap");
  await press(page, "PDF");
  await expect(page.locator("#make-refusal")).toContainText("foolscap");
  await page.getByLabel("Cut to letters").fill("");
  await page.locator("[name=method]").selectOption("eller");
  await page.getByLabel("Shape").selectOption("Hexagons");
  await expect(page.locator("#make-script")).toContainText(/hexagons.*backtracker/);
});

test("a script that was downloaded opens again, and a maze can be pasted", async ({ page }) => {
  await page.goto("./#bring");
  await bring(page, "Mine.maze", "count grid(3, 3)\n");
  await expect(page.locator("#answers .number")).toHaveText("12");
  await press(page, "Bring a file");
  await page.getByLabel("Or paste").fill("#####\n#S G#\n#####");
  await press(page, "Read this");
  await expect(found(page)).toContainText("2 steps");
  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File(["#######\n#S   G#\n#######"], "copied.txt"));
    dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
  });
  await expect(found(page)).toContainText("4 steps");
});

test("a mistake in a file has its line, and a level of Sokoban is offered and drawn", async ({ page }) => {
  await page.goto("./#bring");
  await bring(page, "levels.txt", "######\n#@ $.#\n######\n");
  await expect(found(page)).toContainText("levels.txt, line 2: ");
  await press(page, "Read with level: 1");
  await expect(found(page)).toContainText("1 push");
  await expect(page.locator("#bring-stage svg")).toContainText("1: rR");
});

test("a script keeps its pasted maze past another and a reload, and the file goes with the script", async ({
  page,
}) => {
  const keptFiles = () =>
    page.evaluate(async () => {
      const settled = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const base = await settled(indexedDB.open("keyval-store"));
      return settled(base.transaction("keyval").objectStore("keyval").count());
    });
  await page.goto("./#bring");
  await page.getByLabel("Or paste").fill("######\n#S  G#\n######");
  await press(page, "Read this");
  await expect(found(page)).toContainText("3 steps");
  await press(page, "Open as a script");
  await press(page, "Bring a file");
  await page.getByLabel("Or paste").fill("#####\n#S G#\n#####");
  await press(page, "Read this");
  await expect(found(page)).toContainText("2 steps");
  await press(page, "Write");
  await page.reload();
  await expect(page.locator("#answers")).toContainText("3 steps");
  expect(await keptFiles()).toBe(1);
  page.once("dialog", (dialog) => dialog.accept());
  await press(page, "Delete");
  await expect.poll(keptFiles).toBe(0);
});

test("a missing file is no longer a mistake once it is brought, and its route is saved", async ({ page }) => {
  await visit(page, 'maze yard = load("yard.txt")\nsolve yard');
  await expect(page.locator(".cm-lintRange-error")).toBeVisible();
  await bring(page, "yard.txt", "#####\n#S G#\n#####");
  await expect(found(page)).toContainText("2 steps");
  await press(page, "Write");
  await expect(page.locator("#answers")).toContainText("2 steps");
  await expect(page.locator("#answers .problem, .cm-lintRange-error")).toHaveCount(0);
  const { name, bytes } = await downloaded(page, "Save");
  expect([name, `${bytes}`.includes("<svg")]).toEqual(["solve-yard.svg", true]);
});

test("a script is read in the encoding that it was saved in", async ({ page }) => {
  const script = 'maze m { "café" -- a; "cafè" -- b; a -- b }\ncount m from a to b\n';
  for (const bytes of [Buffer.from(script, "latin1"), Buffer.from(`\ufeff${script}`, "utf16le")]) {
    await page.goto("./#bring");
    await bring(page, "cafes.maze", bytes);
    await expect(editor(page)).toContainText('"café" -- a; "cafè" -- b');
    await expect(page.locator("#answers .number")).toHaveText("1");
  }
});

test("cells that are pasted among the clues do not replace the maze with their picture", async ({ page }) => {
  await page.goto("./#bring");
  await bring(page, "yard.txt", "#####\n#S G#\n#####");
  await expect(found(page)).toContainText("2 steps");
  await page.getByLabel("Or paste").evaluate((field) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "1\t2");
    clipboardData.items.add(new File(["picture"], "image.png"));
    field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await expect(page.locator("#bring-name")).toHaveText("yard.txt");
});
