#!/bin/bash
# android-library.sh TARGET PROFILE FEATURES OUT: builds the shared library with the NDK, for pages of 16 KB.
set -euo pipefail
target=$1 profile=$2 features=$3 out=$4

tools=$(echo "${ANDROID_NDK_HOME:?set it to the folder of an Android NDK}"/toolchains/llvm/prebuilt/*/bin)
# The API level of AndroidManifest.xml.
clang=$tools/${target}26-clang
env "CC_${target//-/_}=$clang" "AR_${target//-/_}=$tools/llvm-ar" \
    cargo rustc --locked --package stelp-native --crate-type cdylib --target "$target" --profile "$profile" \
    --no-default-features --features "$features" --config "target.$target.linker='$clang'" \
    -- -C link-arg=-Wl,-z,max-page-size=16384,--icf=all,--pack-dyn-relocs=android
mkdir -p "$(dirname "$out")"
"$tools/llvm-strip" "${CARGO_TARGET_DIR:-target}/$target/${profile/#dev/debug}/libstelp_native.so" -o "$out"

alignments=$("$tools/llvm-readobj" --elf-output-style=GNU --program-headers "$out" | awk '$1 == "LOAD" { print $NF }' | sort -u)
[ "$alignments" = 0x4000 ] || { echo "$out is aligned to $alignments, not to 16 KB" >&2; exit 1; }
