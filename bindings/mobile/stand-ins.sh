# Sourced by test.sh: makes stand-ins for an NDK and for Xcode's compiler, from what setup.sh installed.

export PATH=$STELP_CACHE/mobile/bin:$PATH CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target}/mobile
export ANDROID_NDK_HOME=$CARGO_TARGET_DIR/ndk
tools=$ANDROID_NDK_HOME/toolchains/llvm/prebuilt/stand-in/bin
mkdir -p "$tools" "$tools/../lib"
ln -sf "$STELP_CACHE"/mobile/lib/rustlib/x86_64-unknown-linux-gnu/bin/llvm-* "$tools"
for compiler in {aarch64,x86_64}-linux-android26 aarch64-apple-ios; do
    ln -sf "$PWD/bindings/mobile/stand-in-clang.sh" "$tools/$compiler-clang"
done
for library in c dl log m unwind; do
    printf '!<arch>\n' >"$tools/../lib/lib$library.a"
done
export CC_aarch64_apple_ios=$tools/aarch64-apple-ios-clang AR_aarch64_apple_ios=$tools/llvm-ar SDKROOT=$ANDROID_NDK_HOME
