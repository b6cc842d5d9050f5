#!/usr/bin/env bash
# Rebuilds the browser's module and copies Preact into client/web/built, which is committed so that `cargo run` needs
# neither a wasm target nor Node.
# With --check, only says whether that was built from the sources as they are now.
set -euo pipefail
cd "$(dirname "$0")/.."
built=client/web/built

# Builds differ between machines, so it is the inputs that are compared: our files, and the other crates' versions.
inputs() {
  {
    find scripts/web.sh client/web/package.json {protocol,client/core,client/web}/{src,Cargo.toml} client/core/locales -type f \
      ! -name '.*' ! -name '*.snap*' ! -name '*tests.rs' ! -path '*/tests/*' | LC_ALL=C sort | xargs git hash-object
    sed -n '/^\[profile.web\]/,/^$/p' Cargo.toml
    cargo tree --locked --package arcade-web --target wasm32-unknown-unknown --edges normal,no-proc-macro \
      --color never --prefix none --format '{p} {f}' | sed 's/ ([^)]*)//g' | LC_ALL=C sort -u
  } | git hash-object --stdin
}

if [ "${1:-}" = --check ]; then
  [ "$(inputs)" = "$(cat $built/inputs)" ] && exit
  echo "$built is stale: run scripts/web.sh, and commit what it changes" >&2
  exit 1
fi

version=$(sed -n 's/^wasm-bindgen = "=\(.*\)"/\1/p' Cargo.toml)
tool=target/wasm-bindgen-$version
[ -x "$tool/bin/wasm-bindgen" ] ||
  cargo install wasm-bindgen-cli --version "$version" --bin wasm-bindgen --debug --root "$tool"

hash=$(inputs)
# Panic messages name their files, which must not say where they were on this machine.
remaps=(--remap-path-prefix="$HOME=~" --remap-path-prefix="$PWD=.")
for registry in "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*; do remaps+=(--remap-path-prefix="$registry=crates"); done
CARGO_ENCODED_RUSTFLAGS=$(IFS=$'\x1f'; echo "-Copt-level=z$IFS${remaps[*]}") \
  .ci/wasm rustc --locked --package arcade-web --profile web --crate-type cdylib

out=target/wasm/bound
"$tool/bin/wasm-bindgen" --target web --omit-default-module-path --remove-name-section --remove-producers-section \
  --out-name module --out-dir $out \
  target/wasm/wasm32-unknown-unknown/web/arcade_web.wasm
mkdir -p $built
cp $out/module.js $out/module.d.ts $built
gzip --best --no-name <$out/module_bg.wasm >$built/module.wasm.gz
(cd client/web && npm install --silent --no-package-lock --no-audit --no-fund)
preact=client/web/node_modules/preact
{ echo '/*! Preact'; cat $preact/LICENSE; echo '*/'; sed '/sourceMappingURL/d' $preact/dist/preact.module.js; } >$built/preact.js
echo 'export * from "preact";' >$built/preact.d.ts
echo "$hash" >$built/inputs
