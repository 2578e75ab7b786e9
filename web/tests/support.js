import { readFileSync } from "node:fs";
import { test as base, expect } from "@playwright/test";

export { expect };

export const SIZES = {
  desk: { viewport: { width: 1400, height: 850 } },
  phone: { viewport: { width: 390, height: 740 }, hasTouch: true, isMobile: true },
};

/** Every test also fails on an error in the page, a breach of its policy, or a request to another site. */
export const test = base.extend({
  page: async ({ page }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    // The unoptimised engine is too large for the browser's cache, and loads all the same.
    const isFault = (message) => message.type() === "error" && !message.text().includes("ERR_CACHE_WRITE_FAILURE");
    page.on("console", (message) => isFault(message) && faults.push(message.text()));
    page.on(
      "request",
      (request) => /^(data:|blob:|http:\/\/127\.0\.0\.1:)/.test(request.url()) || faults.push(request.url()),
    );
    await use(page);
    expect(faults).toEqual([]);
  },
});

export const example = (name) => readFileSync(`../examples/${name}.maze`, "utf8");
export const editor = (page) => page.getByRole("textbox", { name: "Script" });
export const entry = (page) => page.getByRole("textbox", { name: "Ask another question" });
export const answers = (page) => page.locator("#answers");
export const status = (page) => page.locator("#play-status");

export function visit(page, script) {
  return page.goto(`./#${new URLSearchParams({ script })}`);
}

export function buttonNamed(page, name) {
  return page.getByRole("button", { name, exact: typeof name === "string" }).first();
}

export function press(page, name) {
  return buttonNamed(page, name).click();
}

export async function play(page, script) {
  await visit(page, script);
  await press(page, "Play");
  await expect(status(page)).not.toBeEmpty();
}

export async function keys(page, ...names) {
  for (const name of names) await page.keyboard.press(name);
}

export async function retype(page, text) {
  for (const key of ["Control+a", "Delete"]) await editor(page).press(key);
  await page.keyboard.insertText(text);
}

export async function ask(page, text) {
  await entry(page).focus();
  await page.keyboard.insertText(text);
  await press(page, "Ask");
}

/** The script that is open, as it is kept. The editor has only the lines that are in view. */
export function kept(page) {
  return page.evaluate(() => localStorage.getItem(sessionStorage.getItem("maze current")));
}

export async function downloaded(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

/** Where a point in a drawing's own units is on the screen. */
export function onScreen(page, stage, x, y) {
  // The drawing is found within the call, since the page may replace it at any moment.
  const locate = ([stage, ...point]) => {
    const { x, y } = new DOMPoint(...point).matrixTransform(document.querySelector(`${stage} svg`).getScreenCTM());
    return [x, y];
  };
  return page.evaluate(locate, [stage, x, y]);
}

/** In a drawing of squares, a cell is 24 units wide. A half in a row or a column is the wall after it. */
export async function tapCell(page, row, column, options) {
  await page.mouse.click(...(await onScreen(page, "#play-stage", 24 * column - 12, 24 * row - 12)), options);
}

export async function tapWord(page, word) {
  const box = await page.locator("#play-stage svg text").getByText(word, { exact: true }).last().boundingBox();
  await page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
}
