"""Speak the Model Context Protocol on standard input and output."""

import asyncio
import inspect
from itertools import count
from threading import Event
from typing import Any

import msgspec
from mcp import types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

from fcamine.errors import FcamineError
from fcamine.runtime.version import __version__
from fcamine.server.replies import MOST_BYTES, clipped, error_reply, reply
from fcamine.server.session import Session
from fcamine.server.tools import TOOLS, Tool

_INSTRUCTIONS = """\
Exact answers about the Java code in {paths}, which follow every edit. Begin with overview. \
A place is file:line, relative to that folder; a reply gives a file's folder only the first \
time. "+N" after a list counts the names left out; a higher `top` gives more rows."""
_SECONDS_BETWEEN_PROGRESS = 0.5

Context = ServerRequestContext[Any]


async def serve(session: Session, paths: str) -> None:
    """Until the input ends. The project is read meanwhile, so that the handshake does not wait."""

    async def list_tools(_: Context, __: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=[_described(*each) for each in TOOLS.items()])

    async def call_tool(
        context: Context, call: types.CallToolRequestParams
    ) -> types.CallToolResult:
        if call.name not in TOOLS:
            return _result(f"there is no such tool; they are {', '.join(TOOLS)}", is_error=True)
        try:
            tool = msgspec.convert(call.arguments or {}, TOOLS[call.name], strict=False)
        except msgspec.ValidationError as error:
            known = ", ".join(TOOLS[call.name].__struct_fields__)
            return _result(f"{error}; the arguments are {known}", is_error=True)
        try:
            return _result(await _answer(session, tool, context))
        except FcamineError as error:
            return _result(error_reply(tool, error), is_error=True)

    server = Server(
        "fcamine",
        version=__version__,
        instructions=_INSTRUCTIONS.format(paths=clipped(paths, 1000)),
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )
    async with stdio_server() as (reading, writing):
        session.ask(lambda project: None, Event())
        await server.run(reading, writing, server.create_initialization_options())


def _described(name: str, tool: type[Tool]) -> types.Tool:
    schema = msgspec.json.schema(tool)["$defs"][tool.__name__]
    del schema["title"], schema["description"]
    return types.Tool(
        name=name,
        description=" ".join(inspect.cleandoc(tool.__doc__ or "").split()),
        input_schema=schema,
        annotations=types.ToolAnnotations(read_only_hint=True, open_world_hint=False),
    )


async def _answer(session: Session, tool: Tool, context: Context) -> str:
    cancelled = Event()
    answer = asyncio.wrap_future(session.ask(lambda p: reply(tool, tool.answer(p)), cancelled))
    try:
        # The steps of an answer are not known beforehand, and the protocol's progress must rise.
        for ticks in count(1):
            if (await asyncio.wait([answer], timeout=_SECONDS_BETWEEN_PROGRESS))[0]:
                break
            await context.session.report_progress(ticks, message=session.status)
        return answer.result()
    finally:
        cancelled.set()
        answer.cancel()


def _result(text: str, *, is_error: bool = False) -> types.CallToolResult:
    content = types.TextContent(type="text", text=clipped(text, MOST_BYTES))
    return types.CallToolResult(content=[content], is_error=is_error)
