#!/usr/bin/env bash
set -euo pipefail
cd "$(dirname "$0")/../project_alpha"
python -m pytest tests "$@"
