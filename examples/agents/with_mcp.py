"""An agent that speaks MCP, made with the OpenAI Agents SDK: `python with_mcp.py MODEL`.

It reads OPENAI_API_KEY, and OPENAI_BASE_URL if the model is served elsewhere.
"""

import asyncio
import json
import mimetypes
import os
import sys
from base64 import b64encode
from pathlib import Path
from typing import Any

import openai
from agents import Agent, AgentsException, RunHooks, Runner, set_tracing_disabled
from agents.mcp import MCPServerStreamableHttp

TRY_AGAIN = 75


class ReportUsage(RunHooks):
    """After each reply, so that the report is there also if the time limit ends the agent."""

    async def on_llm_end(self, context: Any, agent: Any, response: Any) -> None:
        tokens = {"input_tokens": context.usage.input_tokens, "output_tokens": context.usage.output_tokens}
        Path("usage.json").write_text(json.dumps(tokens))


def task() -> list[Any]:
    """TASK.md holds the text of the PDFs, and `look` shows their pages."""
    content = [{"type": "input_text", "text": Path("TASK.md").read_text(encoding="utf-8")}]
    for picture in sorted(Path().glob("picture-*"), key=lambda file: (len(file.stem), file.stem)):
        url = f"data:{mimetypes.guess_type(picture)[0]};base64,{b64encode(picture.read_bytes()).decode()}"
        content.append({"type": "input_image", "image_url": url, "detail": "high"})
    return [{"role": "user", "content": content}]


async def solve(model: str) -> None:
    address = {"url": os.environ["BIOGASBENCH_MCP_URL"], "timeout": 300}
    # The SDK waits 5 seconds for a tool unless told otherwise, and a build can take longer.
    async with MCPServerStreamableHttp(address, name="tools", client_session_timeout_seconds=300) as tools:
        agent = Agent(name="modeller", model=model, mcp_servers=[tools])
        result = await Runner.run(agent, task(), max_turns=100, hooks=ReportUsage())
    print(result.final_output)


if __name__ == "__main__":
    set_tracing_disabled(True)
    try:
        asyncio.run(solve(sys.argv[1]))
    except AgentsException as error:  # the model's own failure: it refused, or ran out of turns
        print(error)
    except openai.APIError as error:
        print(error)
        sys.exit(0 if error.code == "context_length_exceeded" else TRY_AGAIN)
