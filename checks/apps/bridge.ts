// Tests the bridge of mcp-apps in Chromium. The page plays the host, and has two sandboxed frames:
// the view, and a stranger.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import type { Frame, Page } from "playwright-core";
import { launchBrowser } from "./browser.ts";

// These are globals of the page and of the view.
declare const received: JsonRpcMessage[];
declare const events: unknown[][];
declare const bridge: McpBridge;

const script = readFileSync(new URL("../../extensions/mcp-apps/src/bridge.js", import.meta.url));

const HOST = `<!doctype html>
<script>
  const received = [];
  addEventListener("message", (event) => received.push(event.data));
</script>
<iframe name="view" sandbox="allow-scripts"></iframe>
<iframe name="stranger" sandbox="allow-scripts"></iframe>`;

const VIEW = `<!doctype html>
<script>${script}</script>
<script>
  const events = [];
  const bridge = new McpBridge({
    name: "test",
    onToolInput: (args) => events.push(["input", args]),
    onToolResult: (result) => events.push(["result", result]),
    onToolCancelled: (reason) => events.push(["cancelled", reason]),
    onTeardown: async () => events.push(["teardown"]),
  });
</script>
<body style="margin: 0; height: 40px">`;

const browser = await launchBrowser();
after(() => browser.close());

function frame(page: Page, name: string): Frame {
  const found = page.frame(name);
  assert(found);
  return found;
}

async function openView(): Promise<Page> {
  const page = await browser.newPage();
  await page.setContent(HOST);
  await frame(page, "view").setContent(VIEW);
  return page;
}

async function connectView(hostContext: HostContext = {}): Promise<Page> {
  const page = await openView();
  const { id } = await take(page, "ui/initialize");
  await send(page, { id, result: { hostContext } });
  await take(page, "ui/notifications/initialized");
  return page;
}

// Posts anything to the view from `sender`, and waits until it has arrived.
async function post(page: Page, sender: Frame, data: unknown): Promise<void> {
  const arrival = await frame(page, "view").evaluateHandle(() => ({
    done: new Promise((resolve) => addEventListener("message", () => resolve(true))),
  }));
  await sender.evaluate((data) => window.parent.frames[0].postMessage(data, "*"), data);
  await arrival.evaluate((arrival) => arrival.done);
}

function send(page: Page, message: JsonRpcMessage): Promise<void> {
  return post(page, page.mainFrame(), { jsonrpc: "2.0", ...message });
}

// The view's next message that has this method, or that answers this id.
async function take(page: Page, key: string): Promise<JsonRpcMessage> {
  const found = await page.waitForFunction((key) => {
    const index = received.findIndex((message) => (message.method ?? message.id) === key);
    return index >= 0 && received.splice(index, 1)[0];
  }, key);
  return (await found.jsonValue()) as JsonRpcMessage;
}

function eventsOf(page: Page): Promise<unknown[][]> {
  return frame(page, "view").evaluate(() => events);
}

test("it shakes hands first, and holds a call back until then", async () => {
  const page = await openView();
  await frame(page, "view").evaluate(() => void bridge.callTool("early"));
  const { id, params } = await take(page, "ui/initialize");
  assert.deepEqual(params.appInfo, { name: "test", version: "0" });

  await send(page, { id, result: {} });
  await page.waitForFunction(() => received.length >= 2);
  const methods = await page.evaluate(() => received.map((message) => message.method));
  assert.deepEqual(methods.slice(0, 2), ["ui/notifications/initialized", "tools/call"]);
});

test("it passes on the tool's input, result and cancellation", async () => {
  const page = await connectView();
  await send(page, { method: "ui/notifications/tool-input", params: { arguments: { a: 1 } } });
  await send(page, { method: "ui/notifications/tool-result", params: { isError: true } });
  await send(page, { method: "ui/notifications/tool-cancelled", params: { reason: "late" } });
  assert.deepEqual(await eventsOf(page), [
    ["input", { a: 1 }],
    ["result", { isError: true }],
    ["cancelled", "late"],
  ]);
});

test("each call gets its own answer, and a refusal rejects", async () => {
  const page = await connectView();
  const outcomes = frame(page, "view").evaluate(() => {
    const refused = bridge.callTool("pay").catch((error) => error.cause);
    return Promise.all([refused, bridge.callTool("search", { word: "tea" })]);
  });
  const pay = await take(page, "tools/call");
  const search = await take(page, "tools/call");
  assert.deepEqual(search.params, { name: "search", arguments: { word: "tea" } });

  const error = { code: -32000, message: "Not for views." };
  await send(page, { id: search.id, result: { content: [] } });
  await send(page, { id: pay.id, error });
  assert.deepEqual(await outcomes, [error, { content: [] }]);
});

test("it ignores messages that are not from its host", async () => {
  const page = await connectView();
  const view = frame(page, "view");
  const outcome = view.evaluate(() => bridge.callTool("search"));
  const { id } = await take(page, "tools/call");

  for (const sender of [frame(page, "stranger"), view]) {
    await post(page, sender, { jsonrpc: "2.0", id, result: "forged" });
    await post(page, sender, { jsonrpc: "2.0", method: "ui/notifications/tool-result" });
    await post(page, sender, { jsonrpc: "2.0", id: "bye", method: "ui/resource-teardown" });
  }
  await send(page, { id, result: "genuine" });
  assert.equal(await outcome, "genuine");
  assert.deepEqual(await eventsOf(page), []);
});

test("it ignores what is not JSON-RPC, and an answer to nothing", async () => {
  const page = await connectView();
  const errors: Error[] = [];
  page.on("pageerror", (error) => errors.push(error));
  const unversioned = { method: "ui/notifications/tool-result" };
  for (const data of [null, "text", 7, [], unversioned, { jsonrpc: "2.0", id: 99, result: {} }]) {
    await post(page, page.mainFrame(), data);
  }
  assert.deepEqual(await eventsOf(page), []);
  assert.deepEqual(errors, []);
});

test("it answers a ping and a teardown, and refuses any other request", async () => {
  const page = await connectView();
  await send(page, { id: "a", method: "ping" });
  await send(page, { id: "b", method: "ui/resource-teardown" });
  await send(page, { id: "c", method: "tools/list" });
  assert.deepEqual((await take(page, "a")).result, {});
  assert.deepEqual((await take(page, "b")).result, {});
  assert.equal((await take(page, "c")).error?.code, -32601);
  assert.deepEqual(await eventsOf(page), [["teardown"]]);
});

test("it takes on the host's styles, and merges changes of its context", async () => {
  const page = await connectView({ theme: "light", styles: { variables: { "--ink": "red" } } });
  await send(page, { method: "ui/notifications/host-context-changed", params: { theme: "dark" } });
  const view = frame(page, "view");
  const style = await view.evaluate(() => document.documentElement.style.cssText);
  assert.equal(style, "color-scheme: dark; --ink: red;");
  assert.ok(await view.evaluate(() => bridge.hostContext.styles));
});

test("it reports the document's height as that changes", async () => {
  const page = await connectView();
  assert.equal((await take(page, "ui/notifications/size-changed")).params.height, 40);
  await frame(page, "view").evaluate(() => document.body.style.setProperty("height", "90px"));
  assert.equal((await take(page, "ui/notifications/size-changed")).params.height, 90);
});
