#!/bin/bash
# Builds target/android/stelp.aar with the NDK at $ANDROID_NDK_HOME.
set -euo pipefail

out=$PWD/target/android
contents=$out/contents
rm -rf "$out"
mkdir -p "$contents"
for pair in arm64-v8a:aarch64-linux-android x86_64:x86_64-linux-android; do
    bash bindings/mobile/android-library.sh "${pair#*:}" "${STELP_PROFILE:-small}" "$STELP_FEATURES" \
        "$contents/jni/${pair%:*}/libstelp_native.so"
done

# The classes are those of the desktop's jar, without its library.
bash bindings/kotlin/package.sh
mkdir "$out/classes"
jar=$(echo "$PWD"/bindings/kotlin/target/stelp-*[0-9].jar)
(cd "$out/classes" && jar --extract --file "$jar" stelp META-INF)
jar --create --no-manifest --file "$contents/classes.jar" -C "$out/classes" .

cp bindings/mobile/aar/* "$contents"
touch "$contents/R.txt"
jar --create --no-manifest --file "$out/stelp.aar" -C "$contents" .
echo "$out/stelp.aar"
