import { answers, editor, expect, kept, press, SIZES, status, test } from "./support.js";

const WITH_NOTHING_TO_PLAY = ["The ménage table", "The knight’s tour", "A dinner party"];

async function expectAnswers(page) {
  await expect(answers(page).locator(".answer").first()).toBeAttached();
  await expect(answers(page).locator(".stale, .problem")).toHaveCount(0);
}

/** Makes a move, and where there are walls, changes the ones on each side of the walker. */
async function playAndChange(page) {
  const before = await status(page).textContent();
  const moves = page.locator("#moves button, #pad button[aria-disabled=false]").locator("visible=true");
  await moves
    .filter({ hasNotText: /pen|Check/ })
    .first()
    .click();
  await expect(status(page)).not.toHaveText(before);
  if (await page.getByLabel("Change walls").isHidden()) return;
  const script = await kept(page);
  await page.getByLabel("Change walls").check();
  for (const side of ["Left", "Right", "Down"]) await page.keyboard.press(`Shift+Arrow${side}`);
  await expect.poll(() => kept(page)).not.toBe(script);
  await expect(page.locator("#play-stage svg")).toBeVisible();
}

for (const [size, settings] of Object.entries(SIZES)) {
  test.describe(size, () => {
    test.use(settings);

    test("every example runs, can be played, and survives being edited", async ({ page }) => {
      test.slow();
      await page.goto("./#examples");
      await expect(page.locator("#gallery img")).toHaveCount(17, { timeout: 120_000 });
      for (const title of await page.locator("#gallery b").allTextContents()) {
        await press(page, "Examples");
        if (WITH_NOTHING_TO_PLAY.includes(title)) {
          await press(page, new RegExp(`^${title}`));
          await press(page, "Play");
          await expect(page.locator("#play-stage")).toContainText("declares no maze");
        } else {
          await press(page, `Play ${title}`);
          await expect(status(page), title).not.toBeEmpty();
          await playAndChange(page);
        }
        await press(page, "Write");
        await editor(page).press("Control+End");
        await page.keyboard.type("12345 + 1");
        await expect(answers(page).getByText("12346", { exact: true }), title).toBeAttached({ timeout: 120_000 });
        await expectAnswers(page);
      }
    });
  });
}
