"""Has Inspect drive the benchmark's calls through the two official servers, fresh for each sample. Prints the seconds."""

import shutil
import sys
import tempfile
import time

from inspect_ai import Task, eval
from inspect_ai.dataset import Sample
from inspect_ai.model import get_model
from inspect_ai.solver import solver
from inspect_ai.tool import mcp_connection, mcp_server_stdio

url, work, template, node, filesystem, memory, concurrency, traces = sys.argv[1:]


@solver
def fresh_servers():
    async def solve(state, generate):
        with tempfile.TemporaryDirectory(dir=work) as folder:
            shutil.copytree(template, folder, dirs_exist_ok=True)
            workspace = f"{folder}/workspace"
            servers = [
                mcp_server_stdio(name="filesystem", command=node, args=[filesystem, workspace], cwd=workspace),
                mcp_server_stdio(name="memory", command=node, args=[memory], env={"MEMORY_FILE_PATH": f"{folder}/graph.jsonl"}),
            ]
            async with mcp_connection(servers):
                state.tools = [tool for server in servers for tool in await server.tools()]
                return await generate(state)

    return solve


task = Task(dataset=[Sample(input="Review the service.") for _ in range(int(traces))], solver=fresh_servers())
model = get_model("openai-api/local/instant", base_url=url, api_key="none")
started = time.perf_counter()
[log] = eval(task, model=model, max_samples=int(concurrency), max_connections=int(concurrency), log_dir=f"{work}/logs", display="none")
assert log.status == "success", log.error
print(time.perf_counter() - started)
