// The app at a public URL, over a link that is slow, silent or broken.

import { expect } from "@playwright/test";
import {
  button,
  cell,
  centreOf,
  confirm,
  joinGame,
  play,
  startGame,
  startWithFriend,
  stones,
  storedMoveCounts,
  publicTest as test,
  verdict,
} from "./fixtures.js";

const HUMANS = ["human", "human"];
const offline = (page) => page.getByText("Reconnecting…");

test("friends play a whole game and its rematch over a slow link that breaks", { tag: "@main" }, async ({
  page,
  stranger,
  relay,
}) => {
  const friend = await startWithFriend(page, await stranger(), "line");
  relay.delay = 100;
  for (const [index, move] of ["5", "1", "6", "12", "7"].entries()) {
    const mover = index % 2 === 0 ? page : friend;
    await expect(verdict(mover)).toHaveText("Your turn");
    await cell(mover, move).click();
    if (index % 2 === 1) relay.cut();
    await expect(mover.locator(".move")).toHaveCount(index + 1);
  }
  await expect(verdict(friend)).toHaveText("Player 1 wins");
  await button(friend, "Rematch").click();
  await page.getByRole("link", { name: "Go to the rematch" }).click();
  await expect(verdict(page)).toHaveText("Ann to move");
});

test("a silent link shows within ten seconds, and the move looks unsent until it is stored", async ({
  page,
  relay,
}) => {
  await page.clock.install();
  await startGame(page, "connect4", HUMANS);
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 1000);
  await page.clock.runFor(1000);
  relay.dropping = ["up", "down"];
  await cell(page, "4,1").click();
  await page.clock.runFor(9000);
  await expect(offline(page)).toBeVisible();
  await expect(cell(page, "4,1")).toHaveAttribute("aria-label", "4,1: Player 1, not sent yet");
  await expect(page.locator(".flat .unsent")).toHaveCount(1);
  await expect(page.locator(".status")).toHaveText("Player 1 to move4 will be sent on reconnecting");
  relay.dropping = [];
  await page.clock.resume();
  await expect(cell(page, "4,1")).toHaveAttribute("aria-label", "4,1: Player 1, last move");
  await expect(offline(page).or(page.locator(".flat .unsent"))).toHaveCount(0);
});

test("a request whose answer is lost is not done twice, and Undo while offline undoes once", async ({
  page,
  stranger,
  site,
  relay,
}) => {
  await startGame(page, "connect4", HUMANS, "1 2 3 4 5 6");
  const witness = await stranger();
  await witness.goto(new URL(new URL(page.url()).pathname, site.direct).href);
  for (const [target, count] of [
    [button(page, "Undo"), 5],
    [cell(page, "7,1"), 6],
  ]) {
    relay.dropping = ["down"];
    await target.click();
    await expect(stones(witness)).toHaveCount(count);
    relay.cut();
    await expect(page.locator(".move")).toHaveCount(count);
    await expect(button(page, "Undo")).toBeEnabled();
    expect(await storedMoveCounts(page)).toEqual([count]);
  }
  relay.dropping = ["up", "down"];
  const spot = await centreOf(button(page, "Undo"));
  for (let tap = 0; tap < 3; tap++) {
    await page.mouse.click(...spot);
    await expect(page.locator(".shield")).toHaveCount(0);
  }
  relay.cut();
  await expect(button(page, "Redo")).toBeEnabled();
  expect(await storedMoveCounts(page)).toEqual([5]);
  await expect(page.locator(".toast")).toBeHidden();
});

test("Play, Rematch and Start make one game each, however often they are pressed", async ({
  page,
  relay,
}) => {
  const pressOften = async (name) => {
    const [before, spot] = [page.url(), await centreOf(button(page, name))];
    relay.delay = 150;
    relay.dropping = ["down"];
    await page.mouse.click(...spot);
    await expect(page.locator(".shield")).toHaveCount(0);
    await page.mouse.click(...spot);
    await page.keyboard.press("Enter");
    await page.waitForTimeout(2 * relay.delay);
    relay.cut();
    await expect(page).not.toHaveURL(before);
    await expect(button(page, "Resign")).toBeVisible();
    relay.delay = 0;
  };
  await page.goto("/");
  await page.getByLabel("Same screen").check();
  await pressOften("Play Score Four");
  await button(page, "Resign").click();
  await confirm(page, "Resign");
  await pressOften("Rematch");
  await page.goto("/new?game=line");
  await pressOften("Start the game");
  expect(await storedMoveCounts(page)).toEqual([0, 0, 0]);
});

test("a host at the server's own address is the host at the invitation's too", { tag: "@main" }, async ({
  page,
  stranger,
  site,
}) => {
  await page.goto(`${site.direct}/`);
  await page.getByLabel("Friend by link").check();
  await page.getByRole("button", { name: /^Tic-tac-toe/ }).click();
  const link = await page.getByLabel("Invitation link").inputValue();
  expect(link).toContain(site.url);
  await page.goto(link, { waitUntil: "commit" });
  await expect(page).toHaveURL(link.replace(site.url, site.direct));
  await expect(verdict(page)).toHaveText("Your turn");
  const friend = await joinGame(await stranger(), link, "Ann");
  await play(page, "2,2");
  await expect(verdict(friend)).toHaveText("Your turn");
  await expect(friend).toHaveURL(link);
});

test("a host who cannot reach the invitation's address still gets the game", async ({
  page,
  site,
  relay,
}) => {
  relay.dropping = ["up"];
  await page.goto(`${site.direct}/`);
  await page.getByLabel("Friend by link").check();
  await page.getByRole("button", { name: /^Tic-tac-toe/ }).click();
  await expect(page.getByLabel("Invitation link")).toBeVisible();
  expect(page.url()).toContain(site.direct);
});

test("a message past the limit is refused in words, and the page goes on", { tag: "@main" }, async ({
  page,
  site,
}) => {
  for (const origin of [site.url, site.direct]) {
    await page.goto(`${origin}/analysis?game=line`);
    const send = async () => {
      const { request } = await import("/app/lib/connection.js");
      return request("position", { game: "line", moves: "1 ".repeat(1_000_000) }).catch(
        ({ message }) => message,
      );
    };
    expect(await page.evaluate(send)).toBe("the message is too long: the limit is 512 KiB");
    await play(page, "3");
    await expect(offline(page)).toBeHidden();
  }
});
