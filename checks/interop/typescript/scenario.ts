// What both versions of the official TypeScript client do with reservo.

import assert from "node:assert/strict";

const POLICY = "reservo://policies/cancellation-policy";

/** The calls that the two versions share. */
interface Peer {
  listTools(): Promise<{ tools: { name: string }[] }>;
  callTool(call: { name: string; arguments: Record<string, unknown> }): Promise<object>;
  readResource(read: { uri: string }): Promise<{ contents: { mimeType?: string }[] }>;
  getPrompt(get: {
    name: string;
    arguments: Record<string, string>;
  }): Promise<{ messages: { content: { type: string } }[] }>;
  complete(params: {
    ref: { type: "ref/prompt"; name: string };
    argument: { name: string; value: string };
  }): Promise<{ completion: { values: string[] } }>;
  close(): Promise<void>;
}

interface Data {
  price_cents?: number;
  fee_cents?: number;
  bookings?: { booking_id: string }[];
}

type Answer = { action: "decline" | "accept"; content?: { confirm: boolean } };

// Usage: node CLIENT.ts handshake|stateless PROGRAM_OR_URL SOON
export const [era = "", target = "", soon = ""] = process.argv.slice(2);
export const url = target.startsWith("http://") ? new URL(target) : undefined;
export const program = { command: target, env: process.env as Record<string, string> };
export const identity = { name: "interop", version: "0" };
export const capabilities = { elicitation: {} };

const answers: Answer[] = [{ action: "decline" }, { action: "accept", content: { confirm: true } }];

/** The user declines the fee, and accepts it the second time. */
export function answer(request: { params: { message: string } }): Answer {
  assert.match(request.params.message, /12\.50 USD/);
  return answers.shift() ?? assert.fail("asked too often");
}

export async function drive(client: Peer): Promise<void> {
  /** The tool's data, which the SDK checks against its schema, or undefined if it fails. */
  async function call(name: string, args: Record<string, unknown>): Promise<Data | undefined> {
    const result: { structuredContent?: Data } = await client.callTool({ name, arguments: args });
    assert.equal("isError" in result, !result.structuredContent);
    return result.structuredContent;
  }

  const { tools } = await client.listTools();
  assert.ok(tools.some((tool) => tool.name === "get_quote"));
  const threeHours = { room: "Focus", tier: "pro", hours: 3 };
  const quote = await call("get_quote", threeHours);
  assert.equal(quote?.price_cents, 6000);
  assert.equal(await call("get_quote", { ...threeHours, hours: "three" }), undefined);

  const policy = await client.readResource({ uri: POLICY });
  assert.equal(policy.contents[0]?.mimeType, "text/markdown");
  const prompt = await client.getPrompt({ name: "plan_booking", arguments: { room: "Focus" } });
  assert.deepEqual(
    prompt.messages.map((message) => message.content.type),
    ["text", "resource"],
  );
  const { completion } = await client.complete({
    ref: { type: "ref/prompt", name: "plan_booking" },
    argument: { name: "room", value: "st" },
  });
  assert.deepEqual(completion.values, ["Studio"]);

  const booked = await call("book_room", { room: "Focus", start: soon, hours: 1 });
  const booking = booked?.bookings?.[0];
  assert.equal(await call("book_room", { room: "Focus", start: soon, hours: 2 }), undefined);
  const cancel = { booking_id: booking?.booking_id };
  assert.equal(await call("cancel_booking", cancel), undefined);
  const remaining = await call("list_bookings", {});
  assert.deepEqual(remaining?.bookings, [booking]);
  const cancelled = await call("cancel_booking", cancel);
  assert.equal(cancelled?.fee_cents, 1250);
  assert.deepEqual(answers, []);
  await client.close();
}
