# shellcheck shell=bash
# Sets $consumer to a package outside the checkout that depends on Stelp, with the docs' example, and defines `swift`.

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
consumer=$folder/consumer
bash bindings/swift/package.sh "$folder/Stelp" >&2
cp -R bindings/swift/consumer "$folder"
cp bindings/cases.jsonl "$consumer"
source bindings/native/fenced.sh
mkdir "$consumer/Sources/Example"
fenced swift swift >"$consumer/Sources/Example/main.swift"
swift() { bash bindings/swift/toolchain.sh swift "$1" --package-path "$consumer" "${@:2}"; }
