import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { test as base, expect } from "@playwright/test";

const NMOKU = process.env.NMOKU ?? fileURLToPath(new URL("../../../../target/debug/nmoku", import.meta.url));

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

class Server {
  data = mkdtempSync(join(tmpdir(), "nmoku-"));

  async start() {
    const port = this.url ? new URL(this.url).port : "0";
    const options = { stdio: ["ignore", "pipe", "inherit"] };
    this.process = spawn(NMOKU, ["serve", "--port", port, "--data", this.data], options);
    this.url = String((await once(this.process.stdout, "data"))[0]).trim();
  }

  async kill() {
    this.process.kill("SIGKILL");
    await once(this.process, "exit");
  }
}

/** A script error or a breach of the content security policy fails whichever test meets it. */
function collectFaults(page, faults) {
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (line) => line.text().includes("Content Security Policy") && faults.push(line.text()));
  return page;
}

export const test = base.extend({
  server: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const server = new Server();
      await server.start();
      await use(server);
      await server.kill();
      rmSync(server.data, { recursive: true });
    },
    { scope: "worker" },
  ],
  baseURL: ({ server }, use) => use(server.url),
  async page({ page }, use) {
    const faults = [];
    await use(collectFaults(page, faults));
    expect(faults).toEqual([]);
  },
  /** Opens a page in another person's browser. */
  async stranger({ browser }, use) {
    const [pages, faults] = [[], []];
    await use(async (options) => {
      pages.push(collectFaults(await (await browser.newContext(options)).newPage(), faults));
      return pages.at(-1);
    });
    for (const page of pages) await page.context().close();
    expect(faults).toEqual([]);
  },
});

export const verdict = (page) => page.locator(".verdict");
export const spoken = (page) => page.getByRole("log");
export const grid = (page) => page.getByRole("grid");
export const cell = (page, name) => page.locator(`[role=gridcell][aria-label^="${name}:"]`);
export const stones = (page) => page.locator('[role=gridcell][aria-label*=": Player"]');
export const button = (page, name) => page.getByRole("button", { name, exact: true });

/** Starts a game from the builder. A seat is "human", "open" or a level. */
export async function startGame(page, game, seats, moves = "") {
  await page.goto(`/new?${new URLSearchParams({ game, moves })}`);
  for (const [index, seat] of seats.entries()) {
    const isLevel = typeof seat === "number";
    await page.getByLabel(`Player ${index + 1}`, { exact: true }).selectOption(isLevel ? "computer" : seat);
    if (isLevel) await page.getByLabel(`Level of player ${index + 1}`).selectOption(String(seat));
  }
  await button(page, "Start the game").click();
  await expect(page.locator("[role=gridcell]").first()).toBeAttached();
}

/** Clicks cells, each once the move before it is confirmed. */
export async function play(page, cells) {
  for (const name of cells.split(" ")) {
    const count = await page.locator(".move").count();
    await cell(page, name).click();
    await expect(page.locator(".move").nth(count)).toBeAttached();
  }
}

/** Lets a test hold back what a page sends, as a slow network would. */
export async function slowNetwork(page) {
  const network = { held: null };
  await page.routeWebSocket(/\/ws/, (socket) => {
    const server = socket.connectToServer();
    socket.onMessage((message) => (network.held ? network.held.push(message) : server.send(message)));
    network.release = () => {
      for (const message of network.held) server.send(message);
      network.held = null;
    };
  });
  return network;
}
