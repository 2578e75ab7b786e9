import {
  buttonNamed,
  example,
  expect,
  kept,
  keys,
  onScreen,
  play,
  press,
  retype,
  visit,
  status,
  tapCell,
  tapWord,
  test,
} from "./support.js";

const tally = (page) => page.locator("#play-tally");
const help = (page) => page.locator("#play-help");

test("keys need no click, nothing moves under the pointer, and the game outlasts another view", async ({ page }) => {
  await play(page, "maze yard = grid(2, 3)\nassert false");
  await expect(tally(page)).toHaveText("This maze has 4 routes.");
  const boxes = () =>
    Promise.all([page.locator("#play-stage svg").boundingBox(), buttonNamed(page, "Up").boundingBox()]);
  const before = await boxes();
  await keys(page, "ArrowDown", "ArrowRight", "ArrowUp", "Backspace", "ArrowUp");
  await press(page, "Write");
  await press(page, "Play");
  await expect(status(page)).toHaveText("At (1, 2), after 3 steps.");
  await tapCell(page, 2, 3);
  await expect(status(page)).toHaveText("You reached the goal in 5 steps! The best way has 3 steps.");
  expect(await boxes()).toEqual(before);
});

test("an assert that fails in a block before the maze does not stop Play", async ({ page }) => {
  await play(page, "let side = 1\nfor n in 1..2 { let side = side + 1; assert n == 0 }\nmaze yard = grid(side, side)");
  await expect(tally(page)).toHaveText("This maze has 12 routes.");
});

test("keys reach every side of a hexagon, and the stairs", async ({ page }) => {
  await play(page, "maze hive = hexagons(3, 3) { start (2, 2) }\nmaze house = floors(2, 2, 2)");
  const reached = new Set();
  for (const key of "qweadzxc") {
    await keys(page, key);
    await expect(status(page)).toContainText("1 step");
    reached.add(await status(page).textContent());
    await keys(page, "Backspace");
    await expect(status(page)).toContainText("0 steps");
  }
  expect(reached.size).toBe(6);
  await page.getByLabel("Maze to play").selectOption("house");
  await expect(status(page)).toContainText("(1, 1, 1)");
  await keys(page, "1");
  await expect(status(page)).toContainText("(2, 1, 1)");
});

test("the verdict goes by lengths, and by both starts", async ({ page }) => {
  await play(page, "maze m { a -- z length 5.5; a -- b length 0.1; b -- z length 0.2; c -- a; start a, c; goal z }");
  await expect(status(page)).toHaveText("Choose where to start.");
  await press(page, "Start at a");
  await press(page, /^To z/);
  await expect(status(page)).toHaveText(
    "You reached the goal in 1 step, length 5.5! The best way has 2 steps, length 0.3.",
  );
  await press(page, "Undo");
  await tapWord(page, "b");
  await press(page, /^To z/);
  await expect(status(page)).toContainText("No way is shorter.");
  await press(page, "Start again");
  for (const name of ["Start at c", /^To a/, /^To b/, /^To z/]) await press(page, name);
  await expect(status(page)).toContainText("The best way, from a, has 2 steps");
});

test("a tap crosses that bridge, the player chooses a start, and a goal counts", async ({ page }) => {
  await play(page, example("monk"));
  await expect(tally(page)).toHaveText("This puzzle has 16 ways over every bridge.");
  await tapWord(page, "d");
  await expect(help(page)).toHaveText("That bridge does not lead from near.");
  await tapWord(page, "b");
  await expect(buttonNamed(page, "a, to near")).toBeVisible();
  for (const bridge of "aecd") await tapWord(page, bridge);
  await expect(status(page)).toHaveText("You have crossed every bridge once!");

  await play(page, "bridges line { mid -- left, right; goal left }");
  await expect(status(page)).toHaveText("Choose where to start.");
  for (const name of ["Start at left", "To mid", "To right"]) await press(page, name);
  await expect(status(page)).toContainText("the walk must end at left");
  await press(page, "Start again");
  for (const name of ["Start at right", "To mid", "To left"]) await press(page, name);
  await expect(status(page)).toHaveText("You have crossed every bridge once!");
});

test("only a tap on a wall changes it, the walk stays, and Undo takes it back", async ({ page }) => {
  const script = "maze yard = grid(2, 3)";
  await play(page, script);
  await keys(page, "ArrowDown");
  await page.getByLabel("Change walls").check();
  await tapCell(page, 1, 1.5, { button: "right" });
  await tapCell(page, 0.3, 1.5);
  await tapCell(page, 2, 2);
  await page.mouse.move(...(await onScreen(page, "#play-stage", 24, 12)));
  await page.mouse.down();
  await page.mouse.move(...(await onScreen(page, "#play-stage", 48, 12)));
  await page.mouse.up();
  await tapCell(page, 2, 2.5);
  await expect(tally(page)).toHaveText("This maze has 2 routes.");
  expect(await kept(page)).toBe(`${script} {\n  remove (2, 2) -- (2, 3)\n}`);
  await keys(page, "ArrowRight", "ArrowUp", "ArrowRight", "ArrowDown");
  await expect(status(page)).toHaveText("You reached the goal in 5 steps! The best way has 3 steps.");
  await keys(page, "Shift+ArrowUp");
  await expect(status(page)).toHaveText("At (1, 3), after 4 steps.");
  await expect(tally(page)).toHaveText("This maze has 0 routes.");
  await press(page, "Undo");
  await expect(status(page)).toContainText("You reached the goal in 5 steps!");
  for (let undone = 0; undone < 5; undone++) await press(page, "Undo");
  await expect(tally(page)).toHaveText("This maze has 4 routes.");
  expect(await kept(page)).toBe(script);
  await tapCell(page, 1, 1.5);
  await expect(tally(page)).toHaveText("This maze has 2 routes.");
  await tapCell(page, 1, 1.5);
  await expect(tally(page)).toHaveText("This maze has 4 routes.");
  expect(await kept(page)).toBe(script);
});

test("an end of the hedge cannot be walled in, and its script survives being shut", async ({ page }) => {
  await play(page, example("hedge"));
  await expect(tally(page)).toHaveText("This maze has 9 routes.");
  await page.getByLabel("Change walls").check();
  await tapCell(page, 13, 11);
  await expect(help(page)).toHaveText("A start or a goal cannot be made a wall.");
  await tapCell(page, 10, 11);
  await tapCell(page, 6, 10);
  await expect(tally(page)).toHaveText(/has 0 routes/);
  await expect(page.locator("#answers").getByText("there is no such route")).toHaveCount(2);
  await expect(page.locator("#answers .problem")).toHaveCount(0);
});

test("a puzzle is played by keys and taps on its board, and is never unfolded", async ({ page }) => {
  await play(page, example("keys"));
  await keys(page, "ArrowRight", "ArrowRight", "ArrowDown");
  await expect(status(page)).toContainText("3 moves so far");
  await tapCell(page, 4, 8);
  await expect(status(page)).toContainText("4 moves so far");
  await tapCell(page, 4, 7);
  await expect(status(page)).toHaveText("5 moves so far. Keys: a.");

  await play(page, example("blocks").replace(/GEF[^]*D\.A/, "ABC\n    D.E\n    GHF"));
  await tapWord(page, "E");
  await keys(page, "ArrowUp");
  await expect(status(page)).toHaveText("Solved in 2 moves! No way is shorter.");

  await play(page, 'puzzle up { start n in 1..2; move "double": n = 2 * n length 1.5; goal if n == 4 }');
  for (const name of ["n: 1", "double", "double"]) await press(page, name);
  await expect(status(page)).toHaveText("Solved in 2 moves, length 3! The best way has 1 move, length 1.5.");
  await press(page, "Undo");
  await expect(status(page)).toHaveText("1 move, length 1.5 so far.");
});

test("the library's puzzles are played by taps and keys", async ({ page }) => {
  await play(page, 'maze m = sokoban("######\\n#@ $.#\\n######")');
  await keys(page, "ArrowRight", "ArrowLeft", "ArrowRight", "ArrowUp");
  // The tally comes when it is ready, which may be after the refusal.
  await expect(tally(page)).toContainText("best solution");
  await expect(page.locator("#play-help")).toHaveText("The rules do not allow that move.");
  await expect(status(page)).toHaveText("0 moves so far.");
  await keys(page, "ArrowRight");
  await expect(status(page)).toHaveText("Solved in 1 move! No way is shorter.");

  await play(page, 'maze m = sliding("AB\\nC.", ".A\\nCB")');
  await tapWord(page, "B");
  await expect(status(page)).toHaveText("1 move so far.");
  await tapWord(page, "A");
  await expect(status(page)).toHaveText("Solved in 2 moves! No way is shorter.");
});

test("the best way is shown for each kind of game, or why there is none", async ({ page }) => {
  for (const [name, words] of [
    ["river", "The start."],
    ["monk", "The walk starts at near."],
  ]) {
    await play(page, example(name));
    await expect(tally(page)).toHaveText(/has \d/);
    if (name === "river") await expect(page.locator("#play-aim")).toContainText(/A farmer must.*cabbage, goat, wolf/s);
    await press(page, "Best way");
    await expect(page.locator("#watch-told")).toHaveText(words);
    await press(page, "Close");
  }
  await play(page, example("konigsberg"));
  await expect(tally(page)).toHaveText("This puzzle has 0 ways over every bridge.");
  await press(page, "Best way");
  await expect(page.locator("#notice")).toContainText("an odd number of bridges");
  await play(page, "maze m = grid(2, 2)");
  await expect(tally(page)).toHaveText("This maze has 2 routes.");
  await press(page, "Best way");
  await expect(page.locator("#play-stage .best")).toHaveAttribute("d", /^M/);
  await play(page, "puzzle p { start x = 3; move x = x - 1 if 6 / x > 0; goal if x < 0 }");
  await expect(tally(page)).toContainText("by zero");
});

test("Play does not wait for a script that has been replaced", async ({ page }) => {
  await visit(page, "let n = 0\nwhile true { let n = n + 1 }\nmaze m = grid(3, 3)");
  await press(page, "Play");
  await expect(page.locator(".work", { hasText: "Setting up" })).toBeVisible();
  await retype(page, "maze m = grid(4, 4)");
  await expect(tally(page)).toHaveText("This maze has 184 routes.");
});

test("a car is dragged, as far as the drag goes", async ({ page }) => {
  await play(page, 'maze m = rush_hour("BB...\\nAA...")');
  const box = await page.locator("#play-stage svg text").getByText("A", { exact: true }).boundingBox();
  const { x, width } = await page.locator("#play-stage svg").boundingBox();
  await page.mouse.move(box.x, box.y + box.height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width * 0.8, box.y + box.height / 2, { steps: 1 });
  await page.mouse.up();
  await expect(status(page)).toHaveText("Solved in 1 move! No way is shorter.");
});

const JAM = 'maze m = rush_hour("BB...\\nCC...\\nAA...")';

async function middleOfSquare(page, letter, squaresRight) {
  const [own, above] = await Promise.all(
    [letter, letter === "B" ? "C" : "B"].map((it) => page.locator("#play-stage svg text").getByText(it).boundingBox()),
  );
  const pitch = Math.abs(own.y - above.y) / (letter === "A" ? 2 : 1);
  return [own.x + own.width / 2 + (squaresRight - 0.5) * pitch, own.y + own.height / 2];
}

test("a car goes as far as it is dragged by either end, or to the square that is tapped", async ({ page }) => {
  await play(page, JAM);
  const expectShifted = async (squares) => {
    await expect(status(page)).toHaveText("1 move so far.");
    await expect(buttonNamed(page, `C left ${squares}`)).toBeVisible();
    await expect(buttonNamed(page, `C left ${squares + 1}`)).toHaveCount(0);
    await press(page, "Undo");
    await expect(status(page)).toHaveText("0 moves so far.");
  };
  for (const [grip, squares] of [
    [0, 1],
    [0, 2],
    [1, 2],
    [1, 3],
  ]) {
    await page.mouse.move(...(await middleOfSquare(page, "C", grip)));
    await page.mouse.down();
    await page.mouse.move(...(await middleOfSquare(page, "C", grip + squares)), { steps: 3 });
    await page.mouse.up();
    await expectShifted(squares);
  }
  await page.mouse.click(...(await middleOfSquare(page, "C", 1)));
  await page.mouse.click(...(await middleOfSquare(page, "C", 3)));
  await expectShifted(2);
});

test("an arrow moves the car that is in hand, and does not guess one", async ({ page }) => {
  await play(page, JAM);
  await keys(page, "ArrowRight");
  await expect(help(page)).toContainText("Several moves go that way");
  await expect(buttonNamed(page, "Up and right")).toHaveAttribute("aria-disabled", "true");
  await page.mouse.click(...(await middleOfSquare(page, "A", 0)));
  await keys(page, "ArrowRight", "ArrowRight", "ArrowRight");
  await expect(status(page)).toContainText("Solved in 3 moves!");
});
