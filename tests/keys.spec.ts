import { expect, test } from "./support/fixtures";

test("each default key does its job", async ({ page, game }) => {
  await game.open();
  const up = "-1,4 0,3 0,4 0,5";
  for (const [keys, cells] of [
    [["ArrowLeft", "KeyA"], "-1,3 0,2 0,3 0,4"],
    [["ArrowRight", "KeyD"], "-1,5 0,4 0,5 0,6"],
    [["ArrowDown", "KeyS"], "0,4 1,3 1,4 1,5"],
    [["ArrowUp", "KeyW"], "-1,4 0,4 0,5 1,4"],
    [["KeyZ"], "-1,4 0,3 0,4 1,4"],
    [["KeyX"], "0,3 0,4 0,5 1,4"],
    [["KeyC", "Space"], "-1,4 -1,5 0,4 0,5"],
    [["KeyQ"], up],
  ]) {
    for (const key of keys) {
      await page.getByTestId("start").click();
      await game.press(key);
      expect((await game.state()).piece.cells.map(String).sort().join(" "), key).toBe(cells);
      await game.press("KeyP");
      await page.evaluate(() => localStorage.removeItem("recess.blocks.save.marathon"));
      await game.button("Save and leave").click();
    }
  }
});

test("a held direction repeats at the set delay and rate", async ({ page, game }) => {
  await game.start({ repeatDelay: 190, repeatRate: 100 });
  await page.keyboard.down("ArrowRight");
  const columns = [];
  for (let step = 0; step < 4; step++) {
    // The operating system's key repeats must not move the piece.
    await page.keyboard.down("ArrowRight");
    await game.wait(100);
    columns.push(await game.leftEdge());
  }
  expect(columns).toEqual([4, 5, 6, 7]);
});

test("instant repeat and soft drop go all the way, and only the direction carries over", async ({ page, game }) => {
  await game.start({ repeatDelay: 0, repeatRate: 0, softDropRate: 0 });
  await page.keyboard.down("ArrowLeft");
  await page.keyboard.down("ArrowDown");
  expect([await game.leftEdge(), await game.bottom()]).toEqual([0, 19]);
  await game.wait(700);
  expect([(await game.state()).pieces, await game.leftEdge(), await game.bottom()]).toEqual([1, 0, 0]);
});

test("tapping the opposite direction does not cancel a held one", async ({ page, game }) => {
  await game.start();
  await page.keyboard.down("ArrowLeft");
  await game.press("ArrowRight");
  expect(await game.leftEdge()).toBe(3);
  await game.wait(500);
  expect(await game.leftEdge()).toBe(0);
});

test("keys within one frame all count, in their order", async ({ game }) => {
  await game.start();
  await game.press("ArrowLeft", "ArrowLeft", "Space", "ArrowRight");
  expect(await game.state()).toMatchObject({ tick: 0, board: expect.arrayContaining([".TTT......"]) });
  expect(await game.leftEdge()).toBe(5);
});

test("no key sticks after the focus is lost", async ({ page, game }) => {
  await game.start();
  await page.keyboard.down("ArrowLeft");
  await game.loseFocus();
  await game.button("Resume").click();
  await game.wait(600);
  expect(await game.leftEdge()).toBe(2);
});

test("a held hard drop places one piece", async ({ page, game }) => {
  await game.start();
  for (let repeat = 0; repeat < 5; repeat++) {
    await page.keyboard.down("Space");
    await game.wait(100);
  }
  expect((await game.state()).pieces).toBe(1);
});

test("a hard drop just too late for its piece does not drop the next", async ({ game }) => {
  await game.start({ softDropRate: 0 });
  await game.press("ArrowDown");
  await game.wait(550);
  await game.press("Space");
  expect((await game.state()).pieces).toBe(1);
  await game.wait(200);
  await game.press("Space");
  expect((await game.state()).pieces).toBe(2);
});

test("hard drops that go on after the end do not skip the result", async ({ game }) => {
  await game.start();
  for (let press = 0; press < 30; press++) {
    await game.press("Space");
    await game.wait(200);
  }
  expect((await game.state()).phase).toBe("over");
  await game.wait(500);
  await expect(game.button("Play again")).toBeFocused();
});

test("keys work by their place on AZERTY and under an input method", async ({ page, game }) => {
  await game.start();
  const cdp = await page.context().newCDPSession(page);
  for (const key of [
    { key: "Process", windowsVirtualKeyCode: 229 },
    { key: "q", windowsVirtualKeyCode: 81 },
  ]) {
    for (const type of ["rawKeyDown", "keyUp"])
      await cdp.send("Input.dispatchKeyEvent", { type, code: "KeyA", ...key });
  }
  expect(await game.leftEdge()).toBe(1);
  await game.press("F1");
  await expect(page.getByRole("dialog").locator(".row", { hasText: "Move left" })).toContainText("←Q");
});

test("keys can be remapped, a conflict is shown, and the map is kept", async ({ page, game }) => {
  await game.open("/settings");
  await game.button("Controls").click();
  const row = (name) => page.getByRole("group", { name, exact: true });
  await row("Hard drop").getByRole("button", { name: "Add" }).click();
  await game.press("KeyC");
  await expect(row("Hard drop")).toContainText("C is also set to “Hold”.");
  await expect(row("Hold")).toContainText("C is also set to “Hard drop”.");
  await row("Hold").getByRole("button", { name: "Remove C" }).click();
  await expect(page.locator(".conflict")).toHaveCount(0);

  // Enter starts the wait and must not become the answer; Esc gives up.
  await row("Hold").getByRole("button", { name: "Add" }).press("Enter");
  await game.press("Escape", "Enter", "ControlLeft");
  await expect(row("Hold").locator("kbd")).toHaveText(["LB", "RB", "Left Ctrl"]);

  await game.start();
  await game.press("KeyC", "ControlLeft+ArrowLeft");
  expect(await game.state()).toMatchObject({ pieces: 1, hold: "O" });
  expect(await game.leftEdge()).toBe(2);

  await game.open("/settings");
  await game.button("Controls").click();
  await game.button("Restore defaults").first().click();
  await expect(row("Hold").locator("kbd")).toHaveText(["C", "LB", "RB"]);
});

test("the mouse drags, turns and holds", async ({ page, game }) => {
  await game.start();
  const cell = (await page.locator(".board").boundingBox()).width / 10;
  await page.mouse.move(640, 400);
  await page.mouse.down();
  await page.mouse.move(640 + 2 * cell, 400, { steps: 4 });
  await page.mouse.up();
  await page.mouse.move(200, 400);
  expect(await game.leftEdge()).toBe(5);
  await page.mouse.click(640, 400);
  expect(await game.leftEdge()).toBe(6);
  await page.locator(".hold").click();
  expect((await game.state()).hold).toBe("T");
});
