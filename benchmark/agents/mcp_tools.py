"""An episode's tools as an MCP server."""

import logging
from base64 import b64encode
from collections.abc import Callable, Mapping, MutableMapping, Sequence
from importlib.metadata import version
from typing import Any

import anyio
from anyio import to_thread
from mcp import types
from mcp.server.lowlevel import Server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager

from biogasbench.models.protocol import Tool, ToolResult

Call = Callable[[str, Mapping[str, object]], ToolResult]
Headers = Sequence[tuple[str, str]]

# A client is told of its faulty requests. They are no news for the terminal of whoever runs the benchmark.
logging.getLogger("mcp").addHandler(logging.NullHandler())


def tool_server(tools: Sequence[Tool], call: Call, instructions: str | None = None) -> Server[Any]:
    listed = [types.Tool(name=t.name, description=t.description, input_schema=t.parameters) for t in tools]

    async def list_tools(context: object, params: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=listed)

    async def call_tool(context: object, params: types.CallToolRequestParams) -> types.CallToolResult:
        result = await to_thread.run_sync(call, params.name, params.arguments or {})
        pictures = [
            types.ImageContent(data=b64encode(image.data).decode(), mime_type=image.media_type)
            for image in result.images
        ]
        return types.CallToolResult(
            content=[types.TextContent(text=result.text), *pictures], is_error=result.failed
        )

    return Server(
        "biogasbench",
        version=version("biogasbench"),
        instructions=instructions,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )


def answer_post(server: Server[Any], headers: Headers, body: bytes) -> tuple[int, bytes]:
    """The status and the JSON that answer one request of MCP's Streamable HTTP, which keeps no session."""
    scope = {
        "type": "http",
        "method": "POST",
        "path": "/",
        "query_string": b"",
        "headers": [(name.lower().encode("latin-1"), value.encode("latin-1")) for name, value in headers],
    }
    unread = [{"type": "http.request", "body": body}]
    sent: list[MutableMapping[str, Any]] = []

    async def receive() -> Any:
        return unread.pop() if unread else await anyio.sleep_forever()

    async def send(message: MutableMapping[str, Any]) -> None:
        sent.append(message)

    async def handle() -> None:
        transport = StreamableHTTPSessionManager(server, json_response=True, stateless=True)
        async with transport.run():
            await transport.handle_request(scope, receive, send)

    anyio.run(handle)
    return sent[0]["status"], b"".join(message.get("body", b"") for message in sent)
