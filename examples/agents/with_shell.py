"""An agent that has only a shell, made with mini-swe-agent: `python with_shell.py ROUTE/MODEL`.

The model is named as in LiteLLM, which reads the provider's usual variables, such as OPENAI_API_KEY.
It gets no pictures, so it suits the tasks that are text.
"""

import json
import os
import sys
from pathlib import Path

# These libraries read their settings on import. Without the first, LiteLLM downloads a table of prices.
os.environ |= {"LITELLM_OFFLINE_MODE": "true", "LITELLM_MODE": "PRODUCTION", "MSWEA_SILENT_STARTUP": "1"}
os.environ["MSWEA_GLOBAL_CONFIG_DIR"] = ".mini-swe-agent"

import litellm
import openai
from minisweagent.agents.default import DefaultAgent
from minisweagent.environments.local import LocalEnvironment
from minisweagent.models.litellm_model import LitellmModel

TRY_AGAIN = 75
SYSTEM = """You work in a shell, in the folder of the task. Each of your replies calls the tool bash.
When you have finished, run `echo COMPLETE_TASK_AND_SUBMIT_FINAL_OUTPUT` as a command of its own."""


class ReportingAgent(DefaultAgent):
    def save(self, path: Path | None, *extra: dict) -> dict:
        """Called after each step, so that the report is there also if the time limit ends the agent."""
        used = [m["extra"]["response"]["usage"] for m in self.messages if "response" in m.get("extra", {})]
        report = {
            "input_tokens": sum(usage["prompt_tokens"] for usage in used),
            "output_tokens": sum(usage["completion_tokens"] for usage in used),
            "cost": self.cost or None,  # the library counts an unknown price as 0
        }
        Path("usage.json").write_text(json.dumps(report))
        return super().save(path, *extra)


if __name__ == "__main__":
    agent = ReportingAgent(
        LitellmModel(model_name=sys.argv[1], cost_tracking="ignore_errors"),
        LocalEnvironment(timeout=300),
        system_template=SYSTEM,
        instance_template="{{ task }}",
        step_limit=100,
    )
    try:
        print(agent.run(Path("TASK.md").read_text(encoding="utf-8"))["exit_status"])
    except openai.APIError as error:  # LiteLLM raises these for every provider
        print(error)
        sys.exit(0 if isinstance(error, litellm.ContextWindowExceededError) else TRY_AGAIN)
