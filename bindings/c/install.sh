# Sourced by test.sh and bench.sh: installs the package under $prefix, in the temporary folder $work.

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cmake -S bindings/c -B "$work/build" -DSTELP_NATIVE="$STELP_NATIVE" -DCMAKE_INSTALL_LIBDIR=lib >/dev/null
cmake --build "$work/build" >/dev/null
cmake --install "$work/build" --prefix "$work/staged" >/dev/null
# Nothing may depend on where it was built or first installed.
prefix=$work/prefix
mv "$work/staged" "$prefix"
rm -r "$work/build"
export PKG_CONFIG_PATH=$prefix/lib/pkgconfig LD_LIBRARY_PATH=$prefix/lib
