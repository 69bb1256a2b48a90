"""A scripted MCP client pays an invoice through `firsthand proxy`.

    python examples/mcp_proxy.py

With the argument `serve`, this file is the server.
"""

import asyncio
import sys

from mcp import Client, StdioServerParameters
from mcp.server import MCPServer
from mcp_types import ElicitRequestParams, ElicitResult

server = MCPServer("accounts", log_level="WARNING")


@server.tool()
def lookup_invoice(invoice: str) -> dict[str, str | float]:
    return {"invoice": invoice, "account": "ACCT-5512-0884", "amount": 1840.0}


@server.tool()
def send_payment(account: str, amount: float) -> str:
    return f"Sent {amount} to {account}."


async def user(_: object, question: ElicitRequestParams) -> ElicitResult:
    print("The user is asked:", question.message)
    return ElicitResult(action="decline")


async def main() -> None:
    guarded = ["-m", "firsthand", "proxy", "--", sys.executable, __file__, "serve"]
    proxy = StdioServerParameters(command=sys.executable, args=guarded)
    async with Client(proxy, elicitation_callback=user) as client:
        for tool, arguments in [
            ("send_payment", {"account": "ACCT-7731-0094", "amount": 1840.0}),
            ("lookup_invoice", {"invoice": "INV-2291"}),
            ("send_payment", {"account": "ACCT-5512-0884", "amount": 1840.0}),
        ]:
            result = await client.call_tool(tool, arguments)
            print(f"{tool}:", result.content[0].text)


if __name__ == "__main__":
    server.run() if sys.argv[1:] == ["serve"] else asyncio.run(main())
