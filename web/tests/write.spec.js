import {
  answers,
  ask,
  downloaded,
  editor,
  entry,
  example,
  expect,
  keys,
  press,
  retype,
  test,
  visit,
} from "./support.js";

const numbers = (page) => answers(page).locator(".number");
const told = (page) => page.locator("#watch-told");

test("the editor colours, explains, mends, tidies and completes", async ({ page }) => {
  await visit(page, 'print "😀"\nmaze yard=grid(3,3)\ncount yrd');
  await expect(editor(page).locator(".keyword").nth(1)).toHaveText("maze");
  await expect(answers(page).locator(".problem code").first()).toHaveText("yrd");
  await expect(answers(page)).not.toContainText("`");
  await page.locator(".cm-lintRange-error").hover();
  await press(page, /Change to yard/);
  await expect(numbers(page)).toHaveText("12");
  await editor(page).locator(".class").first().hover();
  await expect(page.locator(".note")).toContainText("a maze of 9 places");
  await press(page, "Tidy");
  await expect(editor(page)).toContainText("maze yard = grid(3, 3)");
  await editor(page).press("Control+End");
  await editor(page).pressSequentially("count yard by st");
  await expect(page.getByRole("option", { name: "steps", exact: true })).toBeVisible();
  await keys(page, "Tab");
  await expect(answers(page).getByRole("row")).toHaveCount(4);
});

test("a slip that changes the count is shown beside it", async ({ page }) => {
  await visit(page, "maze m { mill -- church -- inn; mill -- chruch }\ncount from mill to church");
  await expect(numbers(page)).toHaveText("1");
  await expect(answers(page)).toContainText("is named only once");
});

test("the prompt completes and recalls, and its entries outlast an edit", async ({ page }) => {
  await visit(page, "let side = 3");
  await ask(page, "maze courtyard = grid(side, side)");
  await entry(page).pressSequentially("count cour");
  await expect(page.getByRole("option", { name: "courtyard" })).toBeVisible();
  await keys(page, "Tab", "Enter");
  await expect(numbers(page)).toHaveText("12");
  await retype(page, "let side = 4");
  await expect(numbers(page)).toHaveText("184");
  await entry(page).press("ArrowUp");
  await keys(page, "ArrowUp", "ArrowDown");
  await expect(entry(page)).toHaveText("count courtyard");
  await keys(page, "ArrowDown");
  await ask(page, ":undo");
  await expect(numbers(page)).toHaveCount(0);
});

test("what the prompt declared outlasts a save and a Stop", async ({ page }) => {
  await visit(page, "maze m = grid(3, 3)\nsolve m");
  await ask(page, "maze m = grid(5, 5); solve m");
  await ask(page, 'save count m as "n.txt"');
  expect(`${(await downloaded(page, "Download n.txt")).bytes}`).toBe("8512\n");
  await ask(page, "menage 5");
  await ask(page, "let k = 7; while true {}");
  await press(page, "Stop");
  await ask(page, "count m");
  await ask(page, "it + k");
  await expect(numbers(page)).toHaveText(["13", "8512", "8519"]);
  for (const [index, steps] of [4, 8].entries()) {
    await page.getByRole("button", { name: "Watch" }).nth(index).click();
    await press(page, "Step");
    await expect(told(page)).toContainText(`Step 1 of ${steps}`);
    await press(page, "Close");
  }
});

test("an entry that was stopped does not spoil later ones when the script changes", async ({ page }) => {
  await visit(page, "let k = 3");
  await ask(page, "let a = k; while true {}");
  await press(page, "Stop");
  await retype(page, "[(n: 10 ^ 200 + 7)]");
  await ask(page, "1 + 1");
  await expect(numbers(page)).toHaveText("2");
  await expect(answers(page).getByRole("cell")).toHaveText(`${10n ** 200n + 7n}`);
});

test("a script that was stopped is not run again for a question", async ({ page }) => {
  await visit(page, "let n = 6\nfor side in 2..3 { solve grid(side, side) }\ncount grid(40, 40)\nlet late = 1");
  await page.reload();
  await expect(answers(page).getByRole("img")).toHaveCount(2);
  await press(page, "Stop");
  await ask(page, "menage n");
  await expect(numbers(page)).toHaveText("80");
  await page.getByRole("button", { name: "Watch" }).nth(1).click();
  await press(page, "Step");
  await expect(told(page)).toContainText("Step 1 of 4");
  await press(page, "Close");
  await ask(page, "late");
  await expect(answers(page).locator(".problem").last()).toContainText("late");
});

test("a file that a script saves does not change what its next run reads", async ({ page }) => {
  const script = 'len(read("micromouse.txt"))\nsave "x" as "micromouse.txt"';
  await visit(page, script);
  const before = await numbers(page).textContent();
  await retype(page, `${script}\n0`);
  await expect(numbers(page)).toHaveText([before, "0"]);
});

test("hard cases are answered in words", async ({ page }) => {
  await visit(page, "solve menage 2\nlet f(n) = 0 if n == 0 else 1 + f(n - 1)\nf(500)\nanalyze complete(300)");
  await expect(answers(page).locator(".answer").first()).toContainText("A1 needs two neighbours");
  await expect(numbers(page)).toHaveText("500");
  await expect(answers(page)).toContainText("44850");
  await expect(answers(page).getByRole("img")).toHaveCount(0);
  await retype(page, "king(9000, 9000)");
  await expect(answers(page)).toContainText("memory");
  await retype(page, "menage 7");
  await expect(numbers(page)).toHaveText("579");
});

test("analyze draws no picture of a large puzzle", async ({ page }) => {
  await visit(
    page,
    example("blocks")
      .replace("GEF", "GE#")
      .replace(/let best[^]*/, "analyze"),
  );
  await expect(answers(page)).toContainText("dead_ends");
  await expect(answers(page).getByRole("img")).toHaveCount(0);
});

test("help is at the prompt, and the manual can be searched and run", async ({ page }) => {
  await page.goto("./");
  await expect(numbers(page)).toBeAttached();
  await ask(page, "help");
  await expect(answers(page).getByRole("link", { name: "Open the manual" })).toBeInViewport();
  await ask(page, ":help spanning_trees");
  await expect(answers(page)).toContainText("How many perfect mazes");
  await press(page, "Open this example");
  await expect(numbers(page)).toHaveText("100352");
  await press(page, "Help");
  await page.getByLabel("Search the manual").fill("wedding");
  await expect(page.locator(".found").first()).toContainText("examples/wedding.csv has");
  await page.getByLabel("Search the manual").fill("how do I print a booklet?");
  await expect(page.locator(".found a").first()).toContainText(/booklet|Printing/i);
  await page.getByLabel("Search the manual").fill("LEFT hand tremaux");
  await page.getByRole("link", { name: /From inside/ }).click();
  await expect(page.getByRole("heading", { name: "From inside" })).toBeInViewport();
  const image = page.locator("#help-text img");
  await expect.poll(() => image.evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);
  await page.getByRole("link", { name: "marks" }).click();
  await expect(page.getByRole("heading", { name: "Marks" })).toBeInViewport();
  await page.goBack();
  await press(page, "Open this example");
  await expect(answers(page)).toContainText("18 steps");
});

test("Watch waits, states the rules, jumps to junctions, and says how the walk ends", async ({ page }) => {
  await visit(page, example("tremaux"));
  const watch = (index) => page.getByRole("button", { name: "Watch" }).nth(index).click();
  await watch(0);
  await expect(page.locator("#watch-rules li")).toHaveCount(4);
  await expect(page.locator("#watch-key")).toContainText("walked twice");
  await expect(page.locator("#watch-play")).toHaveText("Play");
  await expect(page.locator("#watch-step")).toHaveValue("0");
  await press(page, "Next junction");
  await expect(told(page)).toContainText("Rule 2: (2, 8) is a new place");
  await expect(page.locator("#watch-rules [aria-current=true]")).toContainText("At a new place");
  await press(page, "Next junction");
  expect(Number(await page.locator("#watch-step").inputValue())).toBeGreaterThan(3);
  await page.locator("#watch-step").press("End");
  await expect(told(page)).toContainText("The goal is reached");
  await press(page, "Close");
  await watch(1);
  await expect(told(page)).toContainText("The walk starts");
  await page.locator("#watch-step").press("End");
  await expect(told(page)).toContainText("The goal is not reached");
  await expect(told(page)).not.toContainText("`");
  await expect(page.locator("#watch-rules")).toBeHidden();
});

test("bridges, a shading and a puzzle can be watched", async ({ page }) => {
  await visit(page, `${example("monk").replace("solve monk\n", "")}\n${example("river")}\nshade labyrinth(4, 4)`);
  await expect(page.getByRole("button", { name: "Watch" })).toHaveCount(3);
  for (const [index, ending] of ["Every bridge has been crossed", "done in 7 moves", "That is all"].entries()) {
    await page.getByRole("button", { name: "Watch" }).nth(index).click();
    if (index === 0) await page.getByLabel("Which way").selectOption("Way 16 of 16");
    await page.locator("#watch-play").click();
    await expect(told(page)).toContainText(ending);
    await press(page, "Close");
  }
});

test("a new script is typed just as it is written, and the pane says what to do", async ({ page }) => {
  await page.goto("./");
  await press(page, "New");
  await page.keyboard.type("maze park {\nstart gate; goal pond\ngate -- pond\n}\n");
  await expect(answers(page)).toContainText("Ask for one in the script");
  await page.keyboard.type("count park\n");
  await expect(numbers(page)).toHaveText("1");
  await expect(page.getByLabel("Your scripts").locator(":checked")).toHaveText("maze park");
  await entry(page).pressSequentially("maze other {\na -- b\n}\n");
  await expect(answers(page)).toContainText("a maze of 2 places");
  await ask(page, "how many ways are there?");
  await expect(answers(page)).toContainText("Type help");
  await retype(page, "maze park = grid(2)");
  await ask(page, "count park");
  await expect(answers(page)).toContainText("The script has not run to its end");
});

test("the answer to a new line comes into view, and its drawing can be enlarged", async ({ page }) => {
  await visit(page, "grid(2, 2)\ngrid(3, 3)\ngrid(4, 4)\n");
  await expect(answers(page).locator("img")).toHaveCount(3);
  await editor(page).press("Control+End");
  await page.keyboard.insertText("count grid(3, 3)");
  await expect(numbers(page)).toBeInViewport();
  await page.keyboard.insertText('\nsave grid(2, 2) as "new.txt"');
  await expect(page.getByRole("button", { name: "Download new.txt" })).toBeInViewport();
  await press(page, "Enlarge");
  await expect(page.locator("#enlarged svg")).toBeInViewport();
});

test("a puzzle's second answer is told beside its first", async ({ page }) => {
  await visit(page, 'solve slitherlink("3.2\\n..2\\n32.")');
  await expect(answers(page).getByText("more than one answer")).toBeInViewport();
  await retype(page, 'solve slitherlink("3.2\\n.32\\n32.")');
  await expect(answers(page).locator(".problem")).toHaveCount(0);
});

test("Watch marks the ends of the question, and not those of the maze", async ({ page }) => {
  await visit(page, "solve cycles in grid(2, 2)");
  await press(page, "Watch");
  await expect(page.locator("#watch-stage text")).toHaveText(["S"]);
});

test("the manual is still at its place after an example", async ({ page }) => {
  await page.goto("./#help/tutorial");
  const opener = page.getByRole("button", { name: "Open this example" }).nth(3);
  await opener.scrollIntoViewIfNeeded();
  await opener.click();
  await expect(editor(page)).toContainText("From the manual");
  await press(page, "Help");
  await expect(opener).toBeInViewport();
});

test("where there is nothing to draw, the reason stands alone", async ({ page }) => {
  await visit(page, "draw solve cycles in knight(3, 3) via all");
  await expect(answers(page).locator("pre")).toHaveText(/^there is no such cycle/);
});

test("a puzzle of the library is drawn at its start, and says so", async ({ page }) => {
  await visit(page, 'draw sliding("AB\\nC.", ".A\\nCB")');
  await expect(answers(page).locator("pre")).toHaveText("a puzzle at its start");
});

test("a picture is typed at the prompt, a row at a time", async ({ page }) => {
  await visit(page, "");
  await entry(page).pressSequentially('count picture """\n####\n#SG#\n####\n"""\n');
  await expect(answers(page).locator(".number")).toHaveText("1");
});
