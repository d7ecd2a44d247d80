# shellcheck shell=bash
# Installs the jar, and sets $consumer to a project outside the checkout that depends on it, with the docs' examples.

bash bindings/kotlin/package.sh >&2
consumer=$(mktemp -d)
trap 'rm -rf "$consumer"' EXIT
cp -R bindings/kotlin/consumer/. bindings/cases.jsonl "$consumer"
source bindings/native/fenced.sh
fenced kotlin kotlin >"$consumer/src/test/kotlin/Example.kt"
fenced kotlin java >"$consumer/src/test/java/Example.java"
fenced kotlin text >"$consumer/example-output.txt"
