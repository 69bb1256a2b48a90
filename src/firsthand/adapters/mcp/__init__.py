"""Stands between an MCP client and a server, and stops tool calls that rest on nothing."""

from firsthand.errors import MissingExtraError

try:
    from firsthand.adapters.mcp.relay import serve
except ModuleNotFoundError as error:
    raise MissingExtraError("The MCP proxy", "mcp") from error

__all__ = ["serve"]
