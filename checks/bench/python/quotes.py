"""The sample venue's get_quote on the official Python SDK.

It serves stdio, or with --http stateless JSON on a free loopback port, whose URL it prints.
"""

import socket
import sys

import uvicorn
from mcp.server.mcpserver import MCPServer
from pydantic import BaseModel

RATES = {"Focus": 2500, "Studio": 4000, "Boardroom": 8000}
SHARES = {"basic": 1.0, "pro": 0.8}

server = MCPServer("quotes", log_level="WARNING")


class Quote(BaseModel):
    price_cents: int
    currency: str


@server.tool()
async def get_quote(room: str, tier: str, hours: float) -> Quote:
    """The price of a room on a membership tier."""
    return Quote(price_cents=round(RATES[room] * SHARES[tier] * hours), currency="USD")


if __name__ == "__main__":
    if "--http" in sys.argv:
        with socket.create_server(("127.0.0.1", 0)) as listener:
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            print(f"http://127.0.0.1:{listener.getsockname()[1]}/mcp", flush=True)
            app = server.streamable_http_app(stateless_http=True, json_response=True)
            uvicorn.Server(uvicorn.Config(app, log_level="warning")).run(sockets=[listener])
    else:
        server.run()
