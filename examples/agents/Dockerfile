# An image for both example agents. It must not hold biogasbench, which has the answers.
ARG BASE_IMAGE=python:3.11-slim
FROM ${BASE_IMAGE}
RUN PIP_BREAK_SYSTEM_PACKAGES=1 python3 -m pip install --no-cache-dir "openai-agents~=0.28.0" "mini-swe-agent~=2.4"
COPY with_mcp.py with_shell.py /agents/
