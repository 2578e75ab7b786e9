import { answers, buttonNamed, expect, keys, play, press, retype, SIZES, status, tapCell, test } from "./support.js";

for (const [size, settings] of Object.entries(SIZES)) {
  test.describe(size, () => {
    test.use(settings);

    test("a pasted address is solved by taps, and a wrong line is told", async ({ page }) => {
      await page.goto("./");
      await press(page, "Bring a file");
      await page.getByLabel("Or paste").fill("https://puzz.link/p?simpleloop/3/2/00");
      await press(page, "Read this");
      await expect(status(page)).toHaveText("0 lines so far.");
      for (const row of [1, 2]) for (const column of [1.5, 2.5]) await tapCell(page, row, column);
      for (const column of [1, 2, 3]) await tapCell(page, 1.5, column);
      await expect(status(page)).toHaveText("7 lines so far.");
      await press(page, /Check/);
      await expect(page.getByText("do not yet make one loop")).toBeVisible();
      await tapCell(page, 1.5, 2);
      await expect(status(page)).toHaveText("Solved, with 6 lines!");
    });
  });
}

test("keys build a double bridge, and the clues that conflict are underlined", async ({ page }) => {
  await play(page, 'maze isles = hashi("2.2")');
  await keys(page, "ArrowRight", "ArrowLeft");
  await expect(status(page)).toHaveText("Solved, with 2 lines!");
  await press(page, "Write");
  await retype(page, 'solve hashi("2.1")');
  await expect(page.locator(".cm-lintRange-error")).toHaveText(["2", "1"]);
  await expect(answers(page)).toContainText("cannot both hold");
});

test("a new puzzle is made and played", async ({ page }) => {
  await page.goto("./#make");
  await page.locator("#make").getByLabel("Kind").selectOption("Hashi");
  await expect(page.locator("#make-script")).toContainText('compose("hashi"');
  await press(page, "Play it");
  await expect(status(page)).toHaveText("0 lines so far.", { timeout: 120_000 });
  await buttonNamed(page, "Answer").click();
  await expect(status(page)).toHaveText("This is the answer.");
});
