// Starts headless Chromium: the program that `CHROMIUM` names, or `chromium` on the PATH.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "playwright-core";

function findChromium(): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = folders.map((folder) => join(folder, "chromium")).find(existsSync);
  const program = process.env.CHROMIUM ?? onPath;
  if (program === undefined) {
    throw new Error("this needs `chromium` on the PATH, or CHROMIUM set to such a browser");
  }
  return program;
}

export function launchBrowser(): Promise<Browser> {
  // Neither the browser nor a page may reach beyond this machine.
  const loopbackOnly = "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost";
  return chromium.launch({
    executablePath: findChromium(),
    args: [`--host-resolver-rules=${loopbackOnly}`, "--no-proxy-server", "--disable-quic"],
  });
}
