#!/bin/bash
# Fetches Swift if there is none.
exec bash "$(dirname "$0")/toolchain.sh"
