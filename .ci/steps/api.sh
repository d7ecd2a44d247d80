#!/bin/bash
# What has been promised still holds.
set -euo pipefail

cargo xtask api
