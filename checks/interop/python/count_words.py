"""Calls the one tool of the server in the README of mcp-tools. Usage: count_words.py PROGRAM"""

import asyncio
import sys

from mcp import Client, StdioServerParameters, types


async def main(program: str) -> None:
    async with Client(StdioServerParameters(command=program)) as client:
        result = await client.call_tool("count_words", {"text": "who decides here"})
    if result.content != [types.TextContent(type="text", text="3")]:
        sys.exit(f"expected 3, got {result}")


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
