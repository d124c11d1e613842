// Drives reservo with version 1 of the official TypeScript SDK, which has only the handshake era.

import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { answer, capabilities, drive, identity, program, url } from "./scenario.ts";

const client = new Client(identity, { capabilities });
client.setRequestHandler(ElicitRequestSchema, answer);
await client.connect(
  url ? new StreamableHTTPClientTransport(url) : new StdioClientTransport(program),
);
await drive(client);
