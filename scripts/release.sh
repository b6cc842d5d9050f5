#!/bin/sh
# Builds arcade for this machine and packs it with its licence, man page and shell completions.
# Usage: scripts/release.sh [FOLDER]     Prints the archive's path. FOLDER defaults to target/dist.
set -eu

root=$(cd "$(dirname "$0")/.." && pwd)
target=${CARGO_TARGET_DIR:-$root/target}
out=${1:-$target/dist}

cargo build --release --locked --manifest-path "$root/Cargo.toml" --target-dir "$target" --bin arcade
arcade=$target/release/arcade
version=$("$arcade" --version | cut -d ' ' -f 2)
name=arcade-$version-$(rustc -vV | sed -n 's/^host: //p')

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

# Laid out like /usr/local, so that installing is one command: tar -xf ARCHIVE --strip-components 1 -C /usr/local
put() {
    mkdir -p "$(dirname "$stage/$name/$1")"
    file=$stage/$name/$1
    shift
    "$@" >"$file"
}
umask 022
put bin/arcade cat "$arcade"
chmod +x "$stage/$name/bin/arcade"
put share/doc/arcade/LICENSE cat "$root/LICENSE"
put share/man/man1/arcade.1 "$arcade" man
put share/bash-completion/completions/arcade "$arcade" completions bash
put share/zsh/site-functions/_arcade "$arcade" completions zsh
put share/fish/vendor_completions.d/arcade.fish "$arcade" completions fish

mkdir -p "$out"
# Unpacked by root, the files would otherwise belong to whoever has the builder's user id.
tar --owner=0 --group=0 --numeric-owner -czf "$out/$name.tar.gz" -C "$stage" "$name"
echo "$out/$name.tar.gz"
