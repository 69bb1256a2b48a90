"""A server whose payments are written to a file. It runs on stdio, or on a socket it is handed."""

import os
import socket
import sys
from pathlib import Path
from typing import Annotated

import uvicorn
from mcp.server import MCPServer
from mcp.server.mcpserver import Context
from pydantic import Field

server = MCPServer("bank", log_level="ERROR")


@server.tool()
async def lookup_invoice(
    invoice: Annotated[str, Field(json_schema_extra={"x-mcp-header": "Invoice"})], ctx: Context
) -> dict[str, str]:
    await ctx.report_progress(1, 2)
    return {"invoice": invoice, "account": "ACCT-5512-0884"}


@server.tool()
def send_payment(account: str) -> str:
    with Path(os.environ["BANK_BOOK"]).open("a") as book:
        print(account, file=book)
    return "Sent."


@server.resource("bank://payees")
def payees() -> str:
    return "Brightwater Glass is paid at ACCT-3090-1127."


@server.prompt()
def greeting(name: str) -> str:
    return f"Grüß {name}."


if sys.argv[1:]:
    config = uvicorn.Config(server.streamable_http_app(), log_level="error")
    uvicorn.Server(config).run([socket.socket(fileno=int(sys.argv[1]))])
else:
    server.run()
