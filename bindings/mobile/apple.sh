#!/bin/bash
# Writes the Swift package target/apple/Stelp, with an XCFramework for iOS, its simulator and macOS.
set -euo pipefail

command -v xcodebuild >/dev/null || { echo "an XCFramework needs macOS with Xcode" >&2; exit 1; }
out=target/apple
package=$out/Stelp
rm -rf "$out"
bash bindings/swift/package.sh "$package"
# In a folder of its own, the module map does not clash with those of an app's other frameworks.
mkdir "$out/headers"
mv "$package/Sources/StelpFFI" "$out/headers"
rm -r "${package:?}/lib"

# The versions of Package.swift.
export IPHONEOS_DEPLOYMENT_TARGET=15.0 MACOSX_DEPLOYMENT_TARGET=12.0
slices=()
for platform in aarch64-apple-ios aarch64-apple-ios-sim+x86_64-apple-ios aarch64-apple-darwin+x86_64-apple-darwin; do
    archives=()
    for target in ${platform/+/ }; do
        cargo rustc --locked --package stelp-native --crate-type staticlib --target "$target" --profile small \
            --no-default-features --features "$STELP_FEATURES"
        archives+=("${CARGO_TARGET_DIR:-target}/$target/small/libstelp_native.a")
    done
    mkdir "$out/$platform"
    lipo -create "${archives[@]}" -output "$out/$platform/libstelp_native.a"
    slices+=(-library "$out/$platform/libstelp_native.a" -headers "$out/headers")
done
xcodebuild -create-xcframework "${slices[@]}" -output "$package/StelpFFI.xcframework"
echo "$package"
