#!/usr/bin/env bash
# Installs pytest beside the grader. Gradescope needs its own Python's packages left alone.
set -euo pipefail
cd "$(dirname "$0")"

if ! python3 -m pip --version >/dev/null 2>&1; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq python3 python3-pip
fi
python3 -c 'import sys; sys.exit(sys.version_info < (3, 10) and "Choose Ubuntu 22.04 or later.")'
python3 -m pip install --quiet --upgrade --target site-packages --requirement requirements.txt
python3 -m compileall -q oopdeck
