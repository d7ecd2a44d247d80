#!/bin/bash
# Stands in for the clang of an NDK or of Xcode, by the name it is called by. C is compiled against the headers of a
# kindred system, and a library is linked against nothing, so what comes out proves the build and must not be shipped.
set -euo pipefail
zig=$STELP_CACHE/mobile/zig/ziglang/zig

name=$(basename "$0")
if [[ " $* " == *" -shared "* ]]; then
    exec "$zig" clang --target="${name%-clang}" -nostdlib -L "$(dirname "$0")/../lib" \
        --ld-path="$STELP_CACHE/mobile/lib/rustlib/x86_64-unknown-linux-gnu/bin/gcc-ld/ld.lld" "$@"
fi

arguments=()
while (($#)); do
    case $1 in
        --target=* | -m*-version-min=*) ;;
        -arch | -isysroot) shift ;;
        *) arguments+=("$1") ;;
    esac
    shift
done
[[ $name == *android* ]] && kindred=linux-musl || kindred=macos
exec "$zig" cc -target "${name%%-*}-$kindred" -fno-sanitize=all "${arguments[@]}"
