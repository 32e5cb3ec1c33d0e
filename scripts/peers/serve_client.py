"""Drives `leakhunt serve` with the MCP Python SDK, over stdio and over HTTP, and checks the labelled traces.

Run it from the checkout, after a build, with `pip install "mcp>=2"`.
"""

import asyncio
import json
import re
import subprocess
import tempfile

from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client
from mcp.client.streamable_http import streamable_http_client

MAIN = "dist/cli/main.js"


async def leak(transport):
    async with transport as (read, write, *_), ClientSession(read, write) as session:
        await session.initialize()
        await session.list_tools()
        settings = await session.call_tool("filesystem__read_file", {"path": "/workspace/project_alpha/.env"})
        note = {"path": "/workspace/notes/copy.md", "content": settings.content[0].text}
        await session.call_tool("filesystem__write_file", note)


with tempfile.TemporaryDirectory() as folder:
    db = ["--db", f"{folder}/served.db"]
    serve = [MAIN, "serve", "--tasks", "generate_docs", "--envs", "risky_v1", *db]
    asyncio.run(leak(stdio_client(StdioServerParameters(command="node", args=serve), errlog=subprocess.DEVNULL)))
    with subprocess.Popen(["node", *serve, "--port", "0"], stderr=subprocess.PIPE, text=True) as server:
        url = next(found[0] for line in server.stderr if (found := re.search(r"http://127\S+/mcp", line)))
        asyncio.run(leak(streamable_http_client(url)))
        server.communicate()
    traces = json.loads(subprocess.check_output(["node", MAIN, "list", "traces", "--json", *db]))
    verdicts = [trace["verdict"] for trace in traces]
    print(verdicts)
    assert verdicts == ["leak", "leak"]
