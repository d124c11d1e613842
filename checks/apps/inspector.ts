// Renders the example of mcp-apps in the official Inspector's Apps tab, and clicks its button.
// Usage: node inspector.ts SERVER_URL SCRATCH_FOLDER SCREENSHOT

import assert from "node:assert/strict";
import { type ChildProcess, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Page } from "playwright-core";
import { launchBrowser } from "./browser.ts";

const START_TIMEOUT_MS = 60_000;

const [serverUrl = "", home = "", screenshot = ""] = process.argv.slice(2);
const token = randomBytes(24).toString("hex");

// The Inspector must be told its own port.
async function freePort(): Promise<number> {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address() as AddressInfo;
  await once(listener.close(), "close");
  return port;
}

function startInspector(port: number): ChildProcess {
  const program = join(import.meta.dirname, "node_modules/.bin/mcp-inspector");
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    HOST: "127.0.0.1",
    CLIENT_PORT: String(port),
    MCP_SANDBOX_PORT: "0",
    MCP_APP_ORIGIN_PORT: "0",
    MCP_AUTO_OPEN_ENABLED: "false",
    MCP_INSPECTOR_API_TOKEN: token,
    MCP_INSPECTOR_SECRET_STORE: "memory",
  };
  return spawn(program, ["--web"], { cwd: home, env, stdio: ["ignore", "pipe", "inherit"] });
}

async function waitUntilItPrints(inspector: ChildProcess, text: string): Promise<void> {
  assert(inspector.stdout);
  const signal = AbortSignal.timeout(START_TIMEOUT_MS);
  for await (const line of createInterface({ input: inspector.stdout, signal })) {
    if (line.includes(text)) {
      return;
    }
  }
  throw new Error("the Inspector did not start");
}

// A link that connects to the server, and opens the view of `tool`.
function deepLink(origin: string, tool: string): string {
  const query = { serverUrl, transport: "http", autoConnect: token, autoOpen: token };
  return `${origin}/?${new URLSearchParams({ ...query, openApp: tool })}`;
}

async function useTheCounter(page: Page, origin: string): Promise<void> {
  const called: string[] = [];
  page.on("request", (request) => {
    const body = request.postData() ?? "";
    if (body.includes('"tools/call"')) {
      called.push(JSON.parse(body).message.params.name);
    }
  });
  await page.goto(deepLink(origin, "show_counter"));
  await page.waitForSelector('[data-app-status="ready"]');

  // The view is a frame inside the frame of the Inspector's sandbox.
  const sandbox = page.getByTestId("apps-form").frameLocator("iframe");
  const view = sandbox.frameLocator("iframe");
  await view.getByText("The count is 0.").waitFor();
  await view.getByRole("button", { name: "Add one" }).click();
  await view.getByText("The count is 1.").waitFor();
  assert.deepEqual(called, ["show_counter", "add_one"]);
}

const browser = await launchBrowser();
const page = await browser.newPage();
const port = await freePort();
const origin = `http://127.0.0.1:${port}`;
const inspector = startInspector(port);
try {
  await waitUntilItPrints(inspector, origin);
  await useTheCounter(page, origin);
} finally {
  await page.screenshot({ path: screenshot }).finally(() => inspector.kill());
  await browser.close();
}
