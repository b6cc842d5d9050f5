#!/usr/bin/env bash
# Builds arcade and packs it with its licence, man page and shell completions. Prints each archive's path.
# Usage: scripts/release.sh [--all] [FOLDER]     FOLDER defaults to target/archives.
#
# It builds for this machine. On x86-64 Linux, --all adds aarch64 Linux and Windows, which needs MinGW's gcc.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
build=${CARGO_TARGET_DIR:-$root/target}
host=$(rustc --print host-tuple)
targets=("$host")
if [ "${1:-}" = --all ]; then
  [ "$host" = x86_64-unknown-linux-gnu ] || { echo "--all needs x86-64 Linux, and this is $host" >&2 && exit 2; }
  command -v x86_64-w64-mingw32-gcc >/dev/null ||
    { echo "--all needs x86_64-w64-mingw32-gcc, which Debian has in gcc-mingw-w64-x86-64-win32" >&2 && exit 2; }
  targets+=(aarch64-unknown-linux-gnu x86_64-pc-windows-gnu)
  shift
fi
case "$# ${1:-}" in 0* | "1 "[!-]*) ;; *) echo "usage: $0 [--all] [FOLDER]" >&2 && exit 2 ;; esac
mkdir -p "${1:-$build/archives}"
out=$(cd "${1:-$build/archives}" && pwd)

# The oldest that Rust supports, as in CentOS 7 and Debian 8.
glibc=2.17
python=$(command -v python3 || command -v python)
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
umask 022

compile() {
  local flags=(--locked --profile dist --bin arcade --manifest-path "$root/Cargo.toml" --target-dir "$build")
  [ -d "$(rustc --print target-libdir --target "$1")" ] || rustup target add "$1"
  # Panic messages name their files, which must not say where they were on this machine.
  # The level holds for the crates that Cargo.toml leaves unoptimised too.
  export CARGO_ENCODED_RUSTFLAGS=--remap-path-prefix=$HOME=~$'\x1f'-Copt-level=3
  case $1 in
  *-linux-gnu)
    # Zig compiles C for either processor, and links against an older glibc than this machine's.
    [ -d "$build/zig" ] || "$python" -m venv "$build/zig"
    "$build/zig/bin/pip" install --quiet --disable-pip-version-check cargo-zigbuild==0.24.1 ziglang==0.15.2
    PATH=$build/zig/bin:$PATH cargo zigbuild "${flags[@]}" --target "$1.$glibc"
    ;;
  *-windows-msvc)
    # Otherwise it would need Microsoft's C runtime installed.
    CARGO_ENCODED_RUSTFLAGS+=$'\x1f'-Ctarget-feature=+crt-static cargo build "${flags[@]}" --target "$1"
    ;;
  *) cargo build "${flags[@]}" --target "$1" ;;
  esac >&2
}

# Saves what a command prints, as a file of the archive.
put() {
  mkdir -p "$(dirname "$stage/$name/$1")"
  "${@:2}" >"$stage/$name/$1"
}

# Laid out like /usr/local, so that installing is one command.
pack_for_unix() {
  put bin/arcade cat "$build/$1/dist/arcade"
  chmod +x "$stage/$name/bin/arcade"
  put share/doc/arcade/LICENSE cat "$root/LICENSE"
  put share/man/man1/arcade.1 "$native" man
  put share/bash-completion/completions/arcade "$native" completions bash
  put share/zsh/site-functions/_arcade "$native" completions zsh
  put share/fish/vendor_completions.d/arcade.fish "$native" completions fish
  archive=$name.tar.gz
  # Unpacked by root, the files would otherwise belong to whoever has the builder's user id.
  "$(command -v gtar || echo tar)" --owner=0 --group=0 --numeric-owner -czf "$out/$archive" -C "$stage" "$name"
}

pack_for_windows() {
  put arcade.exe cat "$build/$1/dist/arcade.exe"
  put LICENSE.txt cat "$root/LICENSE"
  put completions.ps1 "$native" completions powershell
  archive=$name.zip
  "$python" -m zipfile --create "$out/$archive" "$stage/$name"
}

# As sha256sum prints it. macOS lacks that, and Windows has no shasum.
checksum() {
  local hash='import hashlib, sys; sys.stdout.write(hashlib.sha256(sys.stdin.buffer.read()).hexdigest())'
  echo "$("$python" -c "$hash" <"$out/$1")  $1"
}

# It comes first, and writes the man page and the completions for all.
native=$build/$host/dist/arcade
for target in "${targets[@]}"; do
  compile "$target"
  name=arcade-$("$native" --version | cut -d ' ' -f 2)-$target
  case $target in
  *-windows-*) pack_for_windows "$target" ;;
  *) pack_for_unix "$target" ;;
  esac
  checksum "$archive" >"$out/$archive.sha256"
  echo "$out/$archive"
done
