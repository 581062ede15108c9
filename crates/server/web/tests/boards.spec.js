import { expect } from "@playwright/test";
import { button, cell, PHONE, play, startGame, stones, test, verdict } from "./fixtures.js";

const HUMANS = ["human", "human"];
const inLine = (page) => page.locator('[role=gridcell][aria-label*="in the line"]');
const picture = (page) => page.locator("canvas").evaluate((canvas) => canvas.toDataURL());

for (const [name, game, cells, result, marked] of [
  ["1D", "line", "5 1 6 12 7", "Player 1 wins", 3],
  ["2D with gravity, five in a row", "connect4", "1,6 1,6 2,1 2,1 4,3 4,3 5,1 5,1 3,1", "Player 1 wins", 5],
  ["2D, drawn", "tictactoe", "2,2 1,1 3,1 1,3 1,2 3,2 2,3 2,1 3,3", "Draw", 0],
  ["2D, two lines at once", "tictactoe", "1,2 1,1 3,2 3,1 2,1 1,3 2,3 3,3 2,2", "Player 1 wins", 5],
  ["3D", "qubic", "1,1,1 1,2,1 2,2,2 1,3,1 3,3,3 2,1,4 4,4,4", "Player 1 wins", 4],
  ["4D", "3^4", "1,2,1,1 1,1,1,3 3,1,2,1 2,2,2,2 1,3,3,2 3,3,3,1", "Player 2 wins", 3],
]) {
  test(`a whole game in ${name}`, async ({ page }) => {
    await startGame(page, game, HUMANS);
    await play(page, cells);
    await expect(verdict(page)).toHaveText(result);
    await expect(inLine(page)).toHaveCount(marked);
    await expect(page.locator(".flat .won")).toHaveCount(marked);
    await expect(page.locator(".flat .last")).toHaveCount(1);
  });
}

test("Score Four is played on the 3D view, linked with its layers, and painted only on change", async ({
  page,
}) => {
  await page.addInitScript(() => {
    const { clearRect } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.clearRect = function (...area) {
      window.paints = (window.paints ?? 0) + 1;
      clearRect.apply(this, area);
    };
  });
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await startGame(page, "score4", HUMANS);
  const canvas = page.locator("canvas");
  const { width, height } = await canvas.boundingBox();
  const front = { position: { x: 0.65 * width, y: 0.69 * height } };
  const side = { position: { x: 0.19 * width, y: 0.57 * height } };
  await canvas.hover(front);
  await expect(page.locator(".board-hint")).toHaveText("4,1 lies on 7 lines");
  await expect(page.locator(".flat .ghost")).toHaveAttribute("data-at", "3");
  await expect(page.locator(".flat .glow")).toHaveCount(1 + 7 * 3);
  for (let move = 0; move < 7; move++) {
    await canvas.click(move % 2 === 0 ? front : side);
    await expect(page.locator(".move")).toHaveCount(move + 1);
  }
  await expect(verdict(page)).toHaveText("Player 1 wins");
  await expect(cell(page, "4,1,4")).toHaveAttribute("aria-label", "4,1,4: Player 1, last move, in the line");

  const paintsInAWhile = () =>
    page.evaluate(async () => {
      const before = window.paints;
      for (let frame = 0; frame < 10; frame++) await new Promise(requestAnimationFrame);
      return window.paints - before;
    });
  await expect.poll(paintsInAWhile).toBe(0);
});

test("the 3D view turns by drag and keys, and no angle hides a threat", { tag: "@main" }, async ({
  page,
}) => {
  await startGame(page, "score4", HUMANS, "1,4 1,1 2,4 2,1 3,4");
  await page.getByLabel("Threats").check();
  await expect(cell(page, "4,4,1")).toHaveAttribute("aria-label", /Player 1 would make a line/);
  const canvas = page.locator("canvas");
  const turns = [
    () => canvas.dragTo(canvas, { sourcePosition: { x: 300, y: 350 }, targetPosition: { x: 480, y: 250 } }),
    () => canvas.press("ArrowLeft"),
    () => button(page, "Turn the board back").click(),
  ];
  for (const turn of turns) {
    const before = await picture(page);
    await turn();
    await expect.poll(async () => (await picture(page)) !== before).toBe(true);
    await expect(page.locator(".flat .threat")).toBeInViewport();
  }
  await expect(stones(page)).toHaveCount(5);
});

test("a board too big to draw is browsed slice by slice", async ({ page }) => {
  await startGame(page, "5^6", HUMANS);
  await expect(cell(page, "3,3,3,3,3,3")).toBeAttached();
  await page.getByLabel("Part of u in view").fill("4");
  await play(page, "1,1,1,3,1,5");
  await page.getByLabel("Type a move").fill("5,5,5,1,5,1");
  await page.keyboard.press("Enter");
  await expect(cell(page, "5,5,5,1,5,1")).toHaveAttribute("aria-label", /Player 2, last move/);
  await expect(cell(page, "1,1,1,3,1,5")).not.toBeAttached();
});

test("players differ in greyscale: two by lightness, and more by number", async ({ page }) => {
  for (const game of ["connect4&moves=12", "gomoku&moves=a1+b2", "qubic&moves=1,1,1+2,2,2"]) {
    await page.goto(`/new?game=${game}`);
    await expect(page.locator(".seat-editors .body")).toHaveCount(2);
    const greys = await page.locator(".seat-editors .body").evaluateAll((bodies) =>
      bodies.map((body) => {
        const [red, green, blue] = getComputedStyle(body).fill.match(/\d+/g);
        return 0.299 * red + 0.587 * green + 0.114 * blue;
      }),
    );
    expect(Math.abs(greys[0] - greys[1])).toBeGreaterThan(100);
  }
  await page.goto("/new?game=13,players=11&moves=1+2+3+4+5+6+7+8+9+10+11");
  await expect(page.locator(".flat .numeral")).toHaveText(
    Array.from({ length: 11 }, (_, index) => `${index + 1}`),
  );
});

test("on a phone, a tap on a small cell aims and a second plays", async ({ stranger }) => {
  const page = await stranger(PHONE);
  await startGame(page, "gomoku", HUMANS);
  await cell(page, "8,8").tap();
  await expect(page.locator(".board-hint")).toHaveText("Tap again to play 8,8");
  await cell(page, "9,8").tap();
  await expect(stones(page)).toHaveCount(0);
  await cell(page, "9,8").tap();
  await expect(page.locator(".move")).toHaveText(/9,8/);
  await startGame(page, "connect4", HUMANS);
  await cell(page, "4,4").tap();
  await expect(cell(page, "4,1")).toHaveAttribute("aria-label", /Player 1/);
});
