"""A server on the official Python SDK, for mcp-host to drive.

It serves stdio, or with --http a free loopback port, whose URL it prints.
"""

import socket
import sys
from typing import Annotated

import uvicorn
from mcp.server.mcpserver import Elicit, MCPServer, Resolve
from pydantic import BaseModel

server = MCPServer("python-peer", log_level="WARNING")


class Guest(BaseModel):
    name: str


def ask_name() -> Elicit[Guest]:
    return Elicit("Who are you?", Guest)


@server.tool()
def add(a: int, b: int) -> int:
    """Add two numbers."""
    return a + b


@server.tool()
def welcome(guest: Annotated[Guest, Resolve(ask_name)]) -> str:
    """Welcome the user by name."""
    return f"Welcome, {guest.name}."


@server.resource("peer://rooms/{name}")
def room(name: str) -> str:
    """A room."""
    return f"Room {name}"


@server.prompt()
def greet(name: str) -> str:
    """Say hello."""
    return f"Greet {name}."


def serve_http() -> None:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        print(f"http://127.0.0.1:{listener.getsockname()[1]}/mcp", flush=True)
        config = uvicorn.Config(server.streamable_http_app(), log_level="warning")
        uvicorn.Server(config).run(sockets=[listener])


if __name__ == "__main__":
    if "--http" in sys.argv:
        serve_http()
    else:
        server.run()
