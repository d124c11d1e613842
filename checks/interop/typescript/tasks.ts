// Drives the example of mcp-tasks with the official TypeScript client's own Tasks extension.
// Usage: node tasks.ts PROGRAM

import assert from "node:assert/strict";
import { Client } from "@modelcontextprotocol/client";
import { TasksClientExtension } from "@modelcontextprotocol/client/ext/tasks";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const [command = ""] = process.argv.slice(2);
const tasks = new TasksClientExtension();
const client = new Client(
  { name: "interop", version: "0" },
  { capabilities: { elicitation: {} }, extensions: [tasks], versionNegotiation: { mode: "auto" } },
);
await client.connect(new StdioClientTransport({ command }));

async function startReport(): Promise<string> {
  const outcome = await tasks.callTool({ name: "build_report", arguments: {} });
  assert(outcome.kind === "task");
  return outcome.task.taskId;
}

const report = await startReport();
const asking = await tasks.get(report);
assert(asking.status === "input_required");
const [key = ""] = Object.keys(asking.inputRequests);
assert.match(JSON.stringify(asking.inputRequests[key]), /This takes a while/);

await tasks.update(report, { [key]: { action: "accept", content: { confirm: true } } });
const completed = await tasks.waitFor(report);
assert(completed.status === "completed");
assert.deepEqual(completed.result.content, [{ type: "text", text: "The report has 3 pages." }]);

const unwanted = await startReport();
await tasks.cancel(unwanted);
assert.equal((await tasks.waitFor(unwanted)).status, "cancelled");
await client.close();
