#!/bin/bash
# Installs the C package outside the checkout, and uses it from C, C++ and Java, through CMake and pkg-config.
set -euo pipefail
source bindings/c/install.sh

cp -r bindings/c/tests bindings/cases.jsonl examples/java-ffm "$work"
source bindings/native/fenced.sh
fenced c c >"$work/example.c"
fenced c text >"$work/example.txt"
cd "$work"

echo "c: the shared library exports the header's functions, and nothing else"
diff <(grep -v '^ *//' "$prefix/include/stelp.h" | grep -o 'stelp_[a-z_]*(' | tr -d '(' | sort) \
    <(nm --dynamic --defined-only --format=just-symbols "$prefix/lib/libstelp.so.1" | sort)

echo "c: the example of docs/c.md, through pkg-config"
read -ra flags < <(pkg-config --cflags --libs stelp)
cc -std=c99 -Wall -Wextra -pedantic -Werror example.c "${flags[@]}" -o example
./example | diff example.txt -
read -ra flags < <(pkg-config --cflags --libs --static stelp)
cc example.c "${flags[@]/#-lstelp/-l:libstelp.a}" -Wl,--gc-sections -o example
LD_LIBRARY_PATH='' ./example | diff example.txt -

echo "c: the tests, through find_package"
cmake -S tests -B build -DCMAKE_PREFIX_PATH="$prefix" >/dev/null
cmake --build build >/dev/null
for program in interface cases growth from_cpp; do
    # A library must be silent, whatever happens to it.
    timeout 600 "build/$program" 2>stderr || { cat stderr; exit 1; }
    diff /dev/null stderr
done

echo "c: valgrind"
# Statics hold hash tables by pointers into their middle, which count as possibly lost.
for program in interface cases; do
    timeout 900 valgrind --quiet --error-exitcode=1 --fair-sched=yes --leak-check=full \
        --show-leak-kinds=definite,indirect --errors-for-leak-kinds=definite,indirect "build/$program" >/dev/null
done

echo "c: plain Java"
"$STELP_CACHE/jdk21/lib/jvm/bin/java" --enable-preview --source 21 --enable-native-access=ALL-UNNAMED \
    java-ffm/Prices.java "$prefix/lib/libstelp.so" | diff java-ffm/output.txt -
