#!/bin/bash
# Builds the jar around the library in $STELP_NATIVE, and installs it in Maven's local repository.
set -euo pipefail

input=bindings/kotlin/target/input
case $(uname -s) in
Darwin) library=$STELP_NATIVE/libstelp_native.dylib ;;
*) library=$STELP_NATIVE/libstelp_native.so ;;
esac
rm -rf bindings/kotlin/target

# The glue is no part of the API, but uniffi has no setting to say so.
uniffi-bindgen generate --no-format --language kotlin --out-dir "$input/kotlin" --library "$library"
sed -E -i.public 's/^(public )?(open|sealed|data|enum|abstract|inline|class|interface|object|fun) /internal \2 /
    s/^( *@Throws\([^)]*\)) fun /\1 internal fun /' "$input"/kotlin/stelp/ffi/*.kt

# JNA looks in a folder such as linux-x86-64 or darwin-aarch64.
platform=$input/resources/$(uname -sm | tr 'A-Z _' 'a-z--' | sed s/arm64/aarch64/)
mkdir -p "$platform"
strip -x -o "$platform/${library##*/}" "$library"

bash bindings/kotlin/maven.sh --file bindings/kotlin/pom.xml install
