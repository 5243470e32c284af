import { createInterface } from "node:readline";
import { type Browser, chromium, type Locator } from "playwright-core";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { findBrowser } from "./find-browser.ts";
import { startExample } from "./run-example.ts";

const executablePath = findBrowser("the chat page's tests");
const REASON = "Stopped by max_turns: turn 5 reached the turn limit of 5";

describe.runIf(executablePath)("the chat page", () => {
  let url: string;
  let browser: Browser;

  beforeAll(async () => {
    const server = startExample("chat/server.ts", { env: { PORT: "0" } });
    server.stderr.pipe(process.stderr);
    for await (const line of createInterface(server.stdout)) {
      url = line.replace("Open ", "");
      return () => server.kill();
    }
    throw new Error("the server ended before it listened");
  });

  beforeAll(async () => {
    browser = await chromium.launch({ executablePath, args: ["--disable-quic", "--disable-background-networking"] });
    return () => browser.close();
  });

  async function open() {
    const page = await browser.newPage({ timezoneId: "Europe/Oslo", viewport: { width: 375, height: 560 } });
    onTestFinished(() => page.close());
    /** The role of the last message of each request: `assistant` when the page sent it by itself. */
    const requests: string[] = [];
    page.on("request", (request) => {
      if (request.method() === "POST") requests.push(request.postDataJSON().messages.at(-1).role);
    });
    await page.goto(url);

    async function send(question: string): Promise<void> {
      await page.getByLabel("Question").fill(question);
      await page.getByRole("button", { name: "Send" }).click();
    }

    let asked = 0;
    async function ask(question: string): Promise<string> {
      await send(question);
      const reason = page.getByRole("status").filter({ hasText: "Stopped by" }).nth(asked++);
      await reason.waitFor({ state: "visible" });
      await page.getByRole("button", { name: "Send" }).waitFor();
      return reason.innerText();
    }
    return { page, requests, send, ask };
  }

  test("is served on loopback only", () => {
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  });

  test("shows why the agent stopped, and does not restart it", async () => {
    const { page, requests, ask } = await open();

    expect(await ask("How do solid-state batteries work?")).toBe(REASON);
    expect(await page.getByText("Searched for").count()).toBe(5);
    expect(requests).toEqual(["user"]);

    // A restart would come before this question, so no wait is needed to rule out a late one.
    await ask("And what do they cost?");
    expect(requests).toEqual(["user", "user"]);
  });

  test("sends a browser tool's result by itself, and the limit counts the turns of both requests", async () => {
    const { page, requests, ask } = await open();

    expect(await ask("What is new in batteries today?")).toBe(REASON);
    expect(await page.getByText("Read your time zone").innerText()).toContain("Europe/Oslo");
    expect(await page.getByText("Searched for").count()).toBe(4);
    expect(requests).toEqual(["user", "assistant"]);
  });

  test("shows the newest message, also when the reader had scrolled away", async () => {
    const { page, ask } = await open();
    const isInView = async (element: Locator) => {
      const [box, log] = await Promise.all([element.boundingBox(), page.getByRole("log").boundingBox()]);
      return box.y >= log.y - 1 && box.y + box.height <= log.y + log.height + 1;
    };
    const inView = () => Promise.all([page.getByText("First?"), page.getByRole("status").last()].map(isInView));

    await ask("First?");
    await ask("Second?");
    expect(await inView()).toEqual([false, true]);
    await page.getByText("First?").scrollIntoViewIfNeeded();
    expect(await inView()).toEqual([true, false]);
    await ask("Third?");
    expect(await inView()).toEqual([false, true]);
  });

  test("shows that it is working until its stop button is pressed, and then takes a new question", async () => {
    const { page, requests, send, ask } = await open();
    await send("Please hang.");
    await page.getByText("Searched for").nth(1).waitFor();
    await page.getByLabel("Question").fill("Typed meanwhile.");
    await page.getByLabel("Question").press("Enter");
    expect(await page.getByText("Working").count()).toBe(1);

    await page.getByRole("button", { name: "Stop" }).click();
    expect(await page.getByRole("status").innerText()).toBe("You stopped the agent.");
    expect([await page.getByText("Working").count(), await page.getByRole("alert").count()]).toEqual([0, 0]);
    expect(await ask("Go on.")).toBe(REASON);
    expect(requests).toEqual(["user", "user"]);
  });

  test("shows an error as an error, and then takes a new question", async () => {
    const { page, send, ask } = await open();
    await send("Please fail.");

    expect(await page.getByRole("alert").innerText()).toMatch(/^The request failed/);
    expect(await page.getByRole("status").count()).toBe(0);
    expect(await ask("Go on.")).toBe(REASON);
    expect(await page.getByRole("alert").count()).toBe(0);
  });
});
