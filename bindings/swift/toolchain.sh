#!/bin/bash
# Runs a command where Swift 6 is on the PATH: `toolchain.sh swift build`. Without a command it only sets Swift up.
#
# An installed Swift is used as it is. Debian 12 has none, so Debian 13's packages are unpacked into the cache, and
# stand in for /usr in a mount namespace that only the command sees. Nothing is installed, and root is not needed.
set -euo pipefail

command -v swift >/dev/null && exec "${@:-true}"

cache=${XDG_CACHE_HOME:-$HOME/.cache}/stelp
toolchain=$cache/swift

unpack() {
    work=$(mktemp -d "$toolchain.XXXXXX")
    trap 'rm -rf "$work"' EXIT
    mkdir -p "$work"/{lists/partial,archives/partial,parts,root}
    touch "$work/status"
    local mirror
    mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' 'Release: bookworm' | sed -n 1p)
    [ -n "$mirror" ] || { echo "Install Swift 6: it can be fetched only on Debian 12." >&2; exit 1; }
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror trixie main" >"$work/sources.list"
    # The machine's hooks would tidy up its own cache, perhaps under another apt.
    printf '#clear APT::Update::%s;\n' Post-Invoke Post-Invoke-Success >"$work/apt.conf"
    # With an empty status file, apt takes nothing for installed and fetches every dependency.
    local apt=(
        apt-get -qq -c "$work/apt.conf" -o Acquire::Retries=3 -o "APT::Sandbox::User=$(id -un)" -o "Dir::Cache=$work"
        -o "Dir::Etc::SourceList=$work/sources.list" -o "Dir::Etc::SourceParts=$work/parts"
        -o "Dir::State::Lists=$work/lists" -o "Dir::State::Status=$work/status"
    )
    "${apt[@]}" update
    "${apt[@]}" install --download-only --no-install-recommends \
        swiftlang swiftlang-dev libc6-dev libstdc++-14-dev coreutils dash
    # The debugger, the editor support and the embedded targets are over half of the bytes.
    for package in "$work"/archives/*.deb; do
        dpkg-deb --fsys-tarfile "$package" | tar --extract --directory "$work/root" \
            --exclude={'*lldb*','*sourcekit*',clangd,'libLTO*',embedded,swift_static,./usr/share}
    done
    mv "$work/root/usr" "$toolchain"
}

# The lock makes a test wait for a set-up that was started in the background.
mkdir -p "$cache"
(
    flock 9
    if [ ! -d "$toolchain" ]; then unpack; fi
) 9>"$toolchain.lock"

exec unshare --map-root-user --mount \
    sh -c 'mount --bind "$0" /usr && PATH=/usr/libexec/swift/bin:/usr/bin exec "$@"' "$toolchain" "${@:-true}"
