// Drives reservo with the official TypeScript client.

import assert from "node:assert/strict";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { answer, capabilities, drive, era, identity, program, url } from "./scenario.ts";

const mode = era === "handshake" ? "legacy" : "auto";
const client = new Client(identity, { capabilities, versionNegotiation: { mode } });
client.setRequestHandler("elicitation/create", answer);
await client.connect(
  url ? new StreamableHTTPClientTransport(url) : new StdioClientTransport(program),
);
assert.equal(
  client.getNegotiatedProtocolVersion(),
  mode === "legacy" ? "2025-11-25" : "2026-07-28",
);
await drive(client);
