import { downloaded, expect, press, SIZES, test } from "./support.js";

const LIST = "name,family,not with\n<b>Ann</b>,Lee,\nBob,Lee,\nCat,,Dan\nDan,,\n";
const answers = (page) => page.locator("#seat-answers");

async function bring(page, text) {
  await page.goto("./#seat");
  await page
    .locator("#guests-file")
    .setInputFiles({ name: "party.csv", mimeType: "text/csv", buffer: Buffer.from(text) });
  await expect(page.locator("#seat-stage")).toContainText("Say what tables there are");
  await page.getByLabel("Tables", { exact: true }).fill("2x4");
  await press(page, "Seat them");
}

async function middleOf(page, words) {
  const box = await page.locator("#seat-stage svg text").getByText(words, { exact: true }).first().boundingBox();
  return [box.x + box.width / 2, box.y + box.height / 2];
}

for (const [size, settings] of Object.entries(SIZES)) {
  test.describe(size, () => {
    test.use(settings);

    test("a list is seated, a guest is dragged to another's table, and the plan is downloaded", async ({ page }) => {
      await bring(page, LIST);
      await expect(answers(page)).toHaveText("4 guests at 2 tables.");
      await page.locator("#pin-guest").selectOption("Cat");
      await page.locator("#pin-table").selectOption("2");
      await expect(page.locator("#seat-pins")).toHaveText("Unpin Cat from 2");
      await page.mouse.move(...(await middleOf(page, "<b>Ann</b>")));
      await page.mouse.down();
      await page.mouse.move(...(await middleOf(page, "Dan")), { steps: 3 });
      await page.mouse.up();
      await expect(page.locator("#seat-pins")).toContainText("Unpin <b>Ann</b> from 1");
      const { name, bytes } = await downloaded(page, "Download the plan as CSV");
      expect([name, `${bytes}`.match(/^1,1,\d,Bob$/m)?.length]).toEqual(["party-plan.csv", 1]);
      await page.locator("#pin-guest").selectOption("Dan");
      await page.locator("#pin-table").selectOption("2");
      await expect(answers(page)).toContainText("cannot all hold");
      await expect(page.locator("#seat-pins button")).toHaveCount(2);
    });
  });
}

test("a mistake in a list is shown, and a mended one gives its cards", async ({ page }) => {
  await bring(page, LIST.replace(",,Dan", ",,Dann"));
  await expect(answers(page)).toContainText("did you mean Dan");
  await bring(page, LIST);
  await expect(answers(page)).toHaveText("4 guests at 2 tables.");
  expect(`${(await downloaded(page, "Download the plan and cards")).bytes}`).toMatch(/^%PDF/);
});

test("a mistake names its line of the list, and pins are not lost without a question", async ({ page }) => {
  await bring(page, `${LIST}Cat,,\n`);
  await expect(answers(page)).toContainText("party.csv, line 6: ");
  await bring(page, LIST);
  await page.getByLabel("Tables", { exact: true }).fill("2 tables of 3");
  await press(page, "Seat them");
  await expect(answers(page)).toContainText("4 guests at 2 tables.");
  await page.locator("#pin-table").selectOption("2");
  await expect(page.locator("#seat-pins button")).toHaveCount(1);
  await downloaded(page, "Download the room as PNG");
  const asked = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  expect((await asked).type()).toBe("beforeunload");
  await (await asked).dismiss();
});

test("it is told who has no chair, and who has lost their table", async ({ page }) => {
  await bring(page, "name,rsvp\nAnn,yes\nBob,no\nCat,yes\n");
  await expect(answers(page)).toContainText("will have no chair");
  await page.getByLabel("Tables", { exact: true }).fill("Top:4");
  await press(page, "Seat them");
  await expect(answers(page)).toContainText("Ann, to Top");
});

test("a saved plan waits for the tables, a pin waits for its table, and Undo goes back", async ({ page }) => {
  const plan = async () => `${(await downloaded(page, "Download the plan as CSV")).bytes}`;
  const choose = (what, name, text) =>
    page.locator(`#${what}-file`).setInputFiles({ name, mimeType: "text/csv", buffer: Buffer.from(text) });
  const seatAt = async (tables) => {
    await page.getByLabel("Tables", { exact: true }).fill(tables);
    await press(page, "Seat them");
  };
  await page.goto("./#seat");
  await choose("guests", "party.csv", LIST);
  await expect(page.locator("#seat-stage")).toContainText("Say what tables there are");
  await choose("plan", "old.csv", "table,chair,guest\n3,2,<b>Ann</b>\n3,3,Bob\n3,4,Cat\n2,4,Dan\n");
  await expect(page.locator("#seat-stage")).toContainText("as in old.csv");
  await seatAt("3x4");
  const saved = await plan();
  for (const row of ["3,3,Bob", "3,4,Cat", "2,4,Dan"]) expect(saved).toContain(row);
  await page.locator("#pin-guest").selectOption("Dan");
  await page.locator("#pin-table").selectOption("3");
  await expect(answers(page)).toContainText("These have moved");
  await seatAt("2x4");
  await expect(answers(page)).toContainText("table is gone:Dan, at 3");
  await seatAt("3x4");
  await expect(answers(page)).toContainText("at 3 tables");
  expect(await plan()).toMatch(/3,\d,Dan/);
  for (let count = 0; count < 3; count++) await press(page, "Undo");
  expect(await plan()).toBe(saved);
  await expect(page.locator("#seat-pins button")).toHaveCount(0);
});
