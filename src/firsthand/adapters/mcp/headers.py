"""The headers that streamable HTTP wants with each message, which a stdio client does not send."""

from mcp.shared import inbound
from mcp.shared.message import ClientMessageMetadata

from firsthand.adapters.mcp import wire
from firsthand.adapters.mcp.wire import Message
from firsthand.readers.content import mapping, objects


class Headers:
    """Works them out from the messages that pass."""

    def __init__(self) -> None:
        self._negotiated: str | None = None
        self._mirrored: dict[str, dict[tuple[str, ...], str]] = {}
        """For each tool, the arguments that its schema wants repeated as headers."""

    def learn(self, message: Message) -> None:
        """Note what the server's reply settles."""
        result = mapping(message.get("result"))
        if "serverInfo" in result and isinstance(result.get("protocolVersion"), str):
            self._negotiated = result["protocolVersion"]
        for tool in objects(result.get("tools")):
            if inbound.find_invalid_x_mcp_header(schema := tool.get("inputSchema")) is None:
                self._mirrored[str(tool.get("name"))] = inbound.x_mcp_header_map(schema)

    def for_message(self, message: Message) -> ClientMessageMetadata:
        """The headers of a message to the server, in the form that the SDK's transport takes."""
        stated, given = wire.revision(message), wire.params(message)
        revision = stated or self._negotiated
        headers = {inbound.MCP_PROTOCOL_VERSION_HEADER: revision} if revision else {}
        if stated:
            method = headers[inbound.MCP_METHOD_HEADER] = message["method"]
            name = given.get(inbound.NAME_BEARING_METHODS.get(method, ""))
            if isinstance(name, str):
                headers[inbound.MCP_NAME_HEADER] = inbound.encode_header_value(name)
                mirrored = self._mirrored.get(name, {}) if method == "tools/call" else {}
                headers |= inbound.mcp_param_headers(mirrored, mapping(given.get("arguments")))
        return ClientMessageMetadata(headers=headers)
