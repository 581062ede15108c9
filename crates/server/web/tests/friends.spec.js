import { expect } from "@playwright/test";
import { button, cell, play, spoken, startGame, stones, test, verdict } from "./fixtures.js";

async function join(page, link, name) {
  await page.goto(link);
  await page.getByLabel("Your name").fill(name);
  await button(page, "Take the seat").click();
  await expect(page.locator(".seats li", { hasText: "you" })).toContainText(name);
  return page;
}

test("three friends play by one link, through a reload, a takeback and a rematch", async ({
  page,
  stranger,
}) => {
  const markup = '<img src=x onerror="alert(1)">';
  await startGame(page, "7x6,k=3,gravity,players=3", ["human", "open", "open"]);
  const link = await page.getByLabel("Invitation link").inputValue();
  const players = [
    page,
    await join(await stranger(), link, markup),
    await join(await stranger(), link, "さくら"),
  ];
  const spectator = await stranger();
  await spectator.goto(link);
  await expect(spectator.getByText("You are watching")).toBeVisible();
  await expect(page.locator(".seats bdi")).toHaveText(["Player 1", markup, "さくら"]);
  await expect(page.getByLabel("Hints")).toBeHidden();
  const round = async (columns) => {
    for (const [index, column] of columns.entries()) {
      await expect(verdict(players[index])).toHaveText("Your turn");
      await cell(spectator, "7,6").click();
      await play(players[index], `${column},6`);
    }
  };

  await round([1, 3, 5]);
  await players[1].reload();
  await expect(stones(players[1])).toHaveCount(3);
  await button(players[2], "Takeback").click();
  await button(players[0], "Allow").click();
  await expect(stones(spectator)).toHaveCount(3);
  await button(players[1], "Allow").click();
  await expect(verdict(players[2])).toHaveText("Your turn");
  await play(players[2], "6,6");
  await round([2, 3, 6]);
  await round([1, 3]);
  for (const each of [...players, spectator]) await expect(verdict(each)).toHaveText(`${markup} wins`);
  await expect(spoken(page)).toContainText(`${markup} played 3, landing at 3,3`);
  await expect(page.getByLabel("Hints")).toBeVisible();

  await button(page, "Rematch").click();
  await players[1].getByRole("link", { name: "Go to the rematch" }).click();
  await expect(verdict(players[1])).toHaveText("Your turn");
  await spectator.getByRole("link", { name: "Games" }).click();
  await expect(spectator.getByText("Nothing here yet.")).toBeVisible();
});

test("pages reconnect by themselves after the server is killed", async ({ page, stranger, server }) => {
  await page.goto("/");
  await page.getByLabel("Friend by link").check();
  await page.getByRole("button", { name: /^Connect Four/ }).click();
  const friend = await join(await stranger(), await page.getByLabel("Invitation link").inputValue(), "Ann");
  await play(page, "4,1");
  await expect(verdict(friend)).toHaveText("Your turn");
  await server.kill();
  await expect(friend.getByText("Reconnecting…")).toBeVisible();
  await cell(friend, "4,2").click();
  await server.start();
  await expect(cell(page, "4,2")).toHaveAttribute("aria-label", /Player 2/);
  await button(friend, "Resign").click();
  await friend.getByRole("dialog").getByRole("button", { name: "Resign" }).click();
  await expect(page.locator(".status")).toHaveText("Player 1 winsAnn resigned.");
});
