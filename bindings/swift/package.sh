#!/bin/bash
# Writes a whole SwiftPM package around the library in $STELP_NATIVE, to the folder $1.
set -euo pipefail

package=${1:-target/swift/Stelp}
rm -rf "$package/Sources/Stelp"
glue=$package/Sources/StelpGlue
mkdir -p "$package"/{lib,Sources/StelpGlue,Sources/StelpFFI}
cp -R LICENSE-* bindings/swift/{Package.swift,Sources} "$package"
cp "$STELP_NATIVE/libstelp_native.a" "$package/lib"

uniffi-bindgen generate --no-format --language swift --out-dir "$glue" "$STELP_NATIVE/libstelp_native.a"
mv "$package"/Sources/{StelpGlue,StelpFFI}/StelpFFI.h
echo 'module StelpFFI { header "StelpFFI.h" export * }' >"$package/Sources/StelpFFI/module.modulemap"
# SwiftPM lets an app import any target, but shows it nothing that is `package`.
sed -E -i.public 's/^( *|@Sendable )(public|open)( |$)/\1package\3/' "$glue/StelpGlue.swift"
rm "$glue/StelpGlue.swift.public"
