#!/usr/bin/env bash
# Every task of the project. Each installs the tools that it lacks into the user's cache folder.
set -euo pipefail

usage() {
  cat <<'TEXT'
./x run [serve options]   build, then serve on port 8080
./x test                  run every test, browser journeys included
./x lint                  run the formatters' checks, linters and type checks
./x dev                   serve with live reload
./x bench [names]         measure against the budgets
./x build                 build the release binary, and print its path
./x exec CMD...           run a command with the toolchain on PATH
TEXT
}

RUST=1.96.0 TRUNK=0.21.14 BINARYEN=121 WASM=wasm32-unknown-unknown
ROOT=$(cd "$(dirname "$0")" && pwd)
TOOLS=${RECESS_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/recess}
export PATH="$TOOLS/rust/bin:$TOOLS/bin:$PATH"
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$ROOT/target}

has() { command -v "$1" >/dev/null; }
die() { echo "x: $*" >&2 && exit 1; }
# Whether a program is installed, at major.minor version $2 or later.
has_at_least() {
  has "$1" && { echo "$2"; "$1" --version | grep -Eo '[0-9]+\.[0-9]+' | head -1; } | sort -C -t. -k1,1n -k2,2n
}

need_rust() {
  local oldest
  oldest=$(awk -F'"' '/^rust-version/ { print $2 }' "$ROOT/Cargo.toml")
  if has_at_least rustc "$oldest" && [ -d "$(rustc --print target-libdir --target $WASM)" ]; then
    :
  elif has micromamba; then
    micromamba create -y -q -p "$TOOLS/rust" -c conda-forge \
      rust=$RUST rust-std-$WASM=$RUST trunk=$TRUNK binaryen=$BINARYEN
    hash -r
  elif has rustup; then
    if ! has_at_least rustc "$oldest"; then
      rustup toolchain install $RUST --no-self-update
      export RUSTUP_TOOLCHAIN=$RUST
    fi
    rustup target add $WASM
  else
    die "Rust $oldest or later is missing. Install it from https://rustup.rs and run this again."
  fi
}

need_site_tools() {
  need_rust
  has_at_least trunk ${TRUNK%.*} || cargo install --locked --root "$TOOLS" trunk@$TRUNK
  local bindgen
  bindgen=$(awk -F'"' '/^name = "wasm-bindgen"$/ { getline; print $2 }' "$ROOT/Cargo.lock")
  [ "$(wasm-bindgen --version 2>/dev/null)" = "wasm-bindgen $bindgen" ] ||
    cargo install --force --root "$TOOLS" --bin wasm-bindgen "wasm-bindgen-cli@$bindgen"
  cargo fetch --locked --manifest-path "$ROOT/Cargo.toml"
}

# Installs Debian packages, which only a machine with apt and the right to use it can do unaided.
need_packages() {
  local sudo=sudo
  [ "$(id -u)" != 0 ] || sudo=
  has apt-get || die "please install $*, and run this again."
  $sudo apt-get update -qq && $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y "$@"
}

need_node() {
  has npm || need_packages nodejs npm
  has_at_least node 20.0 || die "the tests need Node.js 20 or later, from https://nodejs.org."
  [ node_modules/.package-lock.json -nt package-lock.json ] || npm ci
}

need_browser() {
  need_node
  has curl || need_packages curl
  node tests/support/browser.mjs || need_packages chromium fonts-noto-cjk
}

build() {
  need_site_tools
  export RECESS_SITE=$CARGO_TARGET_DIR/site RECESS_BINARY=$CARGO_TARGET_DIR/release/recess
  # Trunk rewrites every file, which would relink the server on each run even if nothing changed.
  trunk build --release --locked --offline --dist "$RECESS_SITE.new"
  diff -rq "$RECESS_SITE.new" "$RECESS_SITE" >/dev/null 2>&1 || { rm -rf "$RECESS_SITE" && mv "$RECESS_SITE.new" "$RECESS_SITE"; }
  cargo build --release --locked -p recess
}

lint() {
  need_rust
  need_node
  has shellcheck || need_packages shellcheck
  cargo fmt --check
  cargo clippy --locked --workspace --all-targets -- -D warnings
  cargo clippy --locked -p shared -p frontend --target $WASM -- -D warnings
  npx biome ci --error-on-warnings
  npx tsc
  npx tsc -p tsconfig.worker.json
  shellcheck x .ci/run
}

dev() {
  need_site_tools
  trunk build --offline
  cargo build -p recess
  "$CARGO_TARGET_DIR/debug/recess" serve --listen 127.0.0.1:8081 --data "$CARGO_TARGET_DIR/dev-data" >/dev/null &
  trap 'kill $!' EXIT
  trunk serve --offline
}

task=${1:-}
shift || true
# `run` and `exec` stay in the caller's folder, so that relative paths mean what was typed.
case $task in
  run) cd "$ROOT"; build >&2; cd - >/dev/null; exec "$RECESS_BINARY" serve "$@" ;;
  exec) need_site_tools >&2; exec "$@" ;;
  build) cd "$ROOT"; build >&2; echo "$RECESS_BINARY" ;;
  test) cd "$ROOT"; need_browser; build; cargo test --locked --workspace; npx playwright test "$@" ;;
  bench) cd "$ROOT"; need_browser >&2; build >&2; node tests/bench/main.mjs "$@" ;;
  lint | dev) cd "$ROOT"; "$task" ;;
  "" | help | -h | --help) usage ;;
  *) usage >&2; exit 2 ;;
esac
