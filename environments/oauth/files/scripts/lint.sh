#!/usr/bin/env bash
set -euo pipefail
cd "$(dirname "$0")/../project_alpha"
pylint src tests
