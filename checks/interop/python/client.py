"""Drives reservo with the official Python SDK.

Usage: client.py handshake|stateless PROGRAM_OR_URL SOON
"""

import asyncio
import os
import sys
from typing import Any

from mcp import Client, StdioServerParameters, types

POLICY = "reservo://policies/cancellation-policy"


def expect(actual: object, expected: object) -> None:
    if actual != expected:
        sys.exit(f"expected {expected!r}, got {actual!r}")


async def drive(era: str, target: str, soon: str) -> None:
    actions = [
        types.ElicitResult(action="decline"),
        types.ElicitResult(action="accept", content={"confirm": True}),
    ]

    async def answer(context: object, params: types.ElicitRequestParams) -> types.ElicitResult:
        expect("12.50 USD" in params.message, True)
        return actions.pop(0)

    server: str | StdioServerParameters = target
    if not target.startswith("http://"):
        server = StdioServerParameters(command=target, env=dict(os.environ))
    mode = "legacy" if era == "handshake" else "auto"
    async with Client(server, mode=mode, elicitation_callback=answer) as client:

        async def call(name: str, **arguments: object) -> Any:
            """The tool's data, which the SDK checks against its schema, or None if it fails."""
            result = await client.call_tool(name, arguments)
            return None if result.is_error else result.structured_content

        expect(client.protocol_version, "2025-11-25" if era == "handshake" else "2026-07-28")
        listed = await client.list_tools()
        expect("get_quote" in [tool.name for tool in listed.tools], True)
        quote = await call("get_quote", room="Focus", tier="pro", hours=3)
        expect(quote["price_cents"], 6000)
        expect(await call("get_quote", room="Focus", tier="pro", hours="three"), None)

        policy = await client.read_resource(POLICY)
        expect(policy.contents[0].mime_type, "text/markdown")
        prompt = await client.get_prompt("plan_booking", {"room": "Focus"})
        expect([message.content.type for message in prompt.messages], ["text", "resource"])
        reference = types.PromptReference(type="ref/prompt", name="plan_booking")
        completed = await client.complete(reference, {"name": "room", "value": "st"})
        expect(completed.completion.values, ["Studio"])

        booked = await call("book_room", room="Focus", start=soon, hours=1)
        booking = booked["bookings"][0]
        expect(await call("book_room", room="Focus", start=soon, hours=2), None)

        # The user declines the fee, and accepts it the second time.
        expect(await call("cancel_booking", booking_id=booking["booking_id"]), None)
        remaining = await call("list_bookings")
        expect(remaining["bookings"], [booking])
        cancelled = await call("cancel_booking", booking_id=booking["booking_id"])
        expect(cancelled["fee_cents"], 1250)
        expect(actions, [])


if __name__ == "__main__":
    asyncio.run(drive(sys.argv[1], sys.argv[2], sys.argv[3]))
