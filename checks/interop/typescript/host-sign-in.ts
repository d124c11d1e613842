// mcp-host, given only Reservo's URL, signs in through a real provider and books across an expiry.
// Usage: node host-sign-in.ts HOST RESERVO SOON REVISION

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import { browse, startProvider } from "./provider.ts";

const [hostProgram = "", reservo = "", start = "", revision = ""] = process.argv.slice(2);

const SECONDS_TO_EXPIRY = 5;

const provider = await startProvider(0, SECONDS_TO_EXPIRY);
execFileSync(reservo, ["member", "add", "ana@example.com"], { stdio: "ignore" });
const flags = ["serve", "--http", "127.0.0.1:0", "--oauth-issuer", provider.issuer];
const server = spawn(reservo, flags, { stdio: ["ignore", "pipe", "inherit"] });
const folder = mkdtempSync(join(tmpdir(), "tokens-"));
const tokenFile = join(folder, "tokens.json");
process.on("exit", () => {
  server.kill();
  rmSync(folder, { recursive: true });
});
const [url] = await once(createInterface(server.stdout), "line");
let pagesOpened = 0;

function startHost(): { book: (room: string) => Promise<void>; stop: () => Promise<void> } {
  const host = spawn(hostProgram, [url, revision, start, tokenFile], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  const lines = createInterface(host.stdout)[Symbol.asyncIterator]();
  return {
    async book(room) {
      host.stdin.write(`${room}\n`);
      let line: string = (await lines.next()).value;
      while (line?.startsWith("open ")) {
        await signIn(new URL(line.slice("open ".length)));
        line = (await lines.next()).value;
      }
      assert.match(line, /^booked .*"member":"ana@example.com"/);
    },
    async stop() {
      host.stdin.end();
      assert.deepEqual(await once(host, "exit"), [0, null]);
    },
  };
}

async function signIn(page: URL): Promise<void> {
  pagesOpened += 1;
  const query = await browse(page, "ana");
  const back = await fetch(`${page.searchParams.get("redirect_uri")}?${query}`);
  assert.equal(back.status, 200);
}

async function untilReservoRefusesTheToken(): Promise<void> {
  const stored = JSON.parse(readFileSync(tokenFile, "utf8"));
  const headers = { authorization: `Bearer ${stored[url].access_token}` };
  while ((await fetch(url, { method: "POST", headers })).status !== 401) {
    await setTimeout(250);
  }
}

const first = startHost();
await first.book("Focus");
await untilReservoRefusesTheToken();
await first.book("Studio");
await first.stop();

// Another run finds only an expired token in the file, and the refresh token that came last.
await untilReservoRefusesTheToken();
const second = startHost();
await second.book("Boardroom");
await second.stop();

assert.equal(pagesOpened, 1);
assert.deepEqual(provider.grants.slice(0, 3), [
  "authorization_code",
  "refresh_token",
  "refresh_token",
]);
process.exit(0);
