#!/usr/bin/env bash
# Every task of the project. Each installs the tools that it lacks into the user's cache folder.
set -euo pipefail

usage() {
  cat <<'TEXT'
./x run [serve options]   build, then serve on port 8080
./x test                  run the Rust tests, and the journeys in Chromium
./x test --release        likewise, with the release binary for the journeys
./x check                 run rustfmt, clippy and the Rust tests on SQLite: the quick loop
./x lint                  run the formatters' checks, linters and type checks
./x dev                   serve with live reload
./x bench [names]         measure against the budgets
./x build                 build the release binary, and print its path
./x package               make an archive of it with the licence notices, and print its path
./x package --target T    likewise, a zip for `windows`, or a `static` site's folder
./x wine                  make that zip, and test it under Wine
./x engines               play each game and a match in Firefox and WebKit
./x fuzz TARGET [SECONDS] fuzz import, run, socket or pages
./x record                record the built-in words that have no recording
./x postgres CMD...       run a command beside a PostgreSQL for tests
./x exec CMD...           run a command with the toolchain on PATH
TEXT
}

RUST=1.96.0 TRUNK=0.21.14 BINARYEN=121 ABOUT=0.9.3 WASM=wasm32-unknown-unknown WINDOWS=x86_64-pc-windows-gnu
KOKORO=1.2.1 MISAKI=0.9.4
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
      rust=$RUST rust-src=$RUST rust-std-$WASM=$RUST trunk=$TRUNK binaryen=$BINARYEN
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

# Whether Rust is the version that is named above, and its library's source is there or can be installed.
has_rust_source() {
  [ "$(rustc --version | cut -d' ' -f2)" = $RUST ] || return
  if [ -d "$(rustc --print sysroot)/lib/rustlib/src" ]; then
    :
  elif [ "$(rustc --print sysroot)" = "$TOOLS/rust" ]; then
    micromamba install -y -q -p "$TOOLS/rust" -c conda-forge rust-src=$RUST
  else
    has rustup && rustup component add rust-src
  fi
}

# Installs Debian packages, which only a machine with apt and the right to use it can do unaided.
need_packages() {
  local sudo=sudo
  [ "$(id -u)" != 0 ] || sudo=
  has apt-get || die "please install $*, and run this again."
  $sudo apt-get update -qq && $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y "$@"
}

need_from_conda_forge() {
  has "$1" && return
  has micromamba || die "please install $1, and run this again."
  micromamba create -y -q -p "$TOOLS/$1" -c conda-forge "$1"
  mkdir -p "$TOOLS/bin" && ln -sf "$TOOLS/$1/bin/$1" "$TOOLS/bin/"
}

# Unpacked and not installed, since installing it would start a web server.
need_nginx() {
  export PATH="$PATH:/usr/sbin:$TOOLS/nginx/usr/sbin"
  has nginx && return
  has apt-get || die "please install nginx, and run this again."
  need_packages libpcre2-8-0
  mkdir -p "$TOOLS/nginx" && (cd "$TOOLS/nginx" && apt-get download -qq nginx && dpkg -x nginx_*.deb .)
}

need_postgres() {
  export PATH="$PATH:$TOOLS/postgresql/bin"
  if has initdb || compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null; then
    :
  elif has micromamba && [ "$(id -u)" != 0 ]; then
    # Root runs it as another user, who cannot read root's cache folder.
    micromamba create -y -q -p "$TOOLS/postgresql" -c conda-forge postgresql
  else
    # Otherwise Debian would start a server of its own.
    need_packages --no-install-recommends postgresql-common
    [ ! -w /etc/postgresql-common/createcluster.conf ] || echo 'create_main_cluster = false' >>/etc/postgresql-common/createcluster.conf
    need_packages --no-install-recommends postgresql
  fi
}

# Runs a command beside a new PostgreSQL, whose folder is RECESS_TEST_POSTGRES.
with_postgres() (
  need_postgres
  RECESS_TEST_POSTGRES=$(mktemp -d)
  export RECESS_TEST_POSTGRES
  tests/support/postgres.sh "$RECESS_TEST_POSTGRES" -c fsync=off &
  server=$!
  trap 'kill -QUIT $server && wait $server; rm -rf "$RECESS_TEST_POSTGRES"' EXIT
  until grep -qs ready "$RECESS_TEST_POSTGRES/data/postmaster.pid"; do
    kill -0 $server || die "PostgreSQL did not start."
    sleep 0.2
  done
  "$@"
)

need_node() {
  has npm || need_packages nodejs npm
  has_at_least node 20.19 || die "the tests need Node.js 20.19 or later, from https://nodejs.org."
  [ node_modules/.package-lock.json -nt package-lock.json ] || npm ci
}

need_browser() {
  need_node
  has curl || need_packages curl
  has python3 || need_packages python3
  node tests/support/browser.mjs || need_packages chromium fonts-noto-cjk
  # The tests do without it, more slowly.
  has chromium-headless-shell || ! apt-cache show chromium-headless-shell >/dev/null 2>&1 ||
    need_packages --no-install-recommends chromium-headless-shell
}

# Either variable would override the wasm features in .cargo/config.toml.
run_trunk() { env -u RUSTFLAGS -u CARGO_ENCODED_RUSTFLAGS trunk "$@"; }

build_site() {
  need_site_tools
  export RECESS_SITE=$CARGO_TARGET_DIR/site
  # See .cargo/small-wasm.toml.
  [ "${RECESS_SMALL_WASM:-}" = 0 ] || ! has_rust_source || export RECESS_SMALL_WASM=1
  # Trunk rewrites every file, which would relink the server on each run even if nothing changed.
  run_trunk build --release --locked --offline --dist "$RECESS_SITE.new"
  diff -rq "$RECESS_SITE.new" "$RECESS_SITE" >/dev/null 2>&1 || { rm -rf "$RECESS_SITE" && mv "$RECESS_SITE.new" "$RECESS_SITE"; }
}

build() {
  build_site
  export RECESS_BINARY=$CARGO_TARGET_DIR/release/recess
  cargo build --release --locked -p recess
  [ ! -f "$RECESS_BINARY.exe" ] || RECESS_BINARY+=.exe
}

# A release's code and site, but a server that is not optimised, so that it shares its dependencies with the Rust tests.
# Naming the workspace and a test gives those dependencies the same features.
build_for_journeys() {
  build_site
  export RECESS_BINARY=$CARGO_TARGET_DIR/journeys/recess
  cargo build --locked --workspace --bin recess --test shared --config profile.dev.package.recess.debug-assertions=false
  mkdir -p "$(dirname "$RECESS_BINARY")" && cp -f "$CARGO_TARGET_DIR/debug/recess" "$RECESS_BINARY"
}

# Points RECESS_BINARY at recess.exe. It has a folder of its own, since its standard library may be built from source.
build_for_windows() {
  local options=(--release --locked -p recess --target "$WINDOWS" --target-dir "$CARGO_TARGET_DIR/windows")
  has x86_64-w64-mingw32-gcc || need_packages --no-install-recommends gcc-mingw-w64-x86-64
  if [ "$(rustc --print sysroot)" = "$TOOLS/rust" ]; then
    # conda-forge has no library for this target.
    has_rust_source || die "the source of Rust $RUST could not be installed."
    RUSTC_BOOTSTRAP=1 cargo build "${options[@]}" -Zbuild-std=std,panic_abort,panic_unwind
  else
    [ -d "$(rustc --print target-libdir --target $WINDOWS)" ] || rustup target add $WINDOWS
    cargo build "${options[@]}"
  fi
  RECESS_BINARY=$CARGO_TARGET_DIR/windows/$WINDOWS/release/recess.exe
}

add_notices() {
  has cargo-about || cargo install --locked --root "$TOOLS" --features cli cargo-about@$ABOUT
  cargo about generate --workspace --frozen --fail -c deploy/about.toml -o "$1/NOTICES.txt" deploy/notices.hbs
  cp LICENSE "$1/LICENSE.txt"
}

# Sets PACKAGE to what it has made.
package() {
  local target name out=$CARGO_TARGET_DIR/package
  case $* in
    "" | "--target windows" | "--target static" | --target=windows | --target=static) target=${2:-${1:-}} ;;
    *) die "package takes nothing, --target windows or --target static." ;;
  esac
  build
  case ${target#--target=}-$(rustc --print host-tuple) in
    static-*) target=static ;;
    -* | *-windows-*) target=$(rustc --print host-tuple) ;;
    *) target=$WINDOWS; build_for_windows ;;
  esac
  name=recess-$(awk -F'"' '/^version/ { print $2; exit }' Cargo.toml)-$target
  PACKAGE=$out/$name
  rm -rf "$PACKAGE" "$PACKAGE.zip" && mkdir -p "$PACKAGE"
  if [ "$target" = static ]; then
    "$RECESS_BINARY" site "$PACKAGE"
    add_notices "$PACKAGE"
    return
  fi
  add_notices "$PACKAGE"
  mkdir "$PACKAGE/words" && cp -R server/data/README.md server/data/licenses "$PACKAGE/words"
  cp "$RECESS_BINARY" "$PACKAGE"
  case $target in
    *windows*) cp deploy/windows/* "$PACKAGE"; (cd "$out" && make_zip "$name"); PACKAGE+=.zip ;;
    *) cp deploy/START.txt "$PACKAGE"; PACKAGE+=.tar.gz; tar -czf "$PACKAGE" -C "$out" "$name" ;;
  esac
  rm -r "${out:?}/$name"
}

make_zip() {
  if [ -n "${SYSTEMROOT:-}" ]; then
    "$SYSTEMROOT/System32/tar" -acf "$1.zip" "$1"
  else
    has zip || need_packages zip
    zip -qr "$1.zip" "$1"
  fi
}

# Not part of `test`, since the Windows build would double its time.
test_under_wine() {
  need_browser
  for tool in wine unzip; do has $tool || need_packages --no-install-recommends wine wine64 unzip; done
  package --target windows
  RECESS_ZIP=$PACKAGE npx playwright test --config tests/windows "$@"
}

test_other_engines() {
  need_node
  for tool in firefox WebKitWebDriver xvfb-run; do
    has $tool || need_packages --no-install-recommends firefox-esr webkit2gtk-driver xvfb xauth
  done
  need_from_conda_forge geckodriver
  build
  xvfb-run --auto-servernum --server-args '-screen 0 1280x1024x24' npx playwright test --config tests/engines "$@"
}

# What only a browser reads is fuzzed in one.
fuzz_pages() {
  need_browser
  build
  FUZZ_SECONDS=${1:-600} npx playwright test --config tests/fuzz
}

# With libFuzzer, on stable Rust. An input that fails is left in the folder that it names.
fuzz() {
  [ "${1:-}" != pages ] || { fuzz_pages "${2:-}"; return; }
  need_rust
  [ -d "fuzz/inputs/${1:-none}" ] || die "fuzz which: import, run, socket or pages?"
  local out=$CARGO_TARGET_DIR/fuzz flags="--cfg fuzzing -Cpasses=sancov-module" option
  for option in level=4 inline-8bit-counters pc-table trace-compares; do
    flags+=" -Cllvm-args=-sanitizer-coverage-$option"
  done
  mkdir -p "$out/corpus/$1" && cp Cargo.lock fuzz/
  FUZZ_TARGET=$1 RUSTFLAGS=$flags cargo run --manifest-path fuzz/Cargo.toml --target host-tuple --target-dir "$out" -- \
    -max_total_time="${2:-600}" -max_len=8192 -timeout=30 -artifact_prefix="$out/" "$out/corpus/$1" "fuzz/inputs/$1"
}

# The only task that needs the voice and the speech recogniser: about 4 GB in all.
record() {
  has micromamba || die "please install micromamba, and run this again."
  for tool in espeak-ng lame; do has $tool || need_packages $tool; done
  local tools=$TOOLS/record
  if [ ! -d "$tools/package" ]; then
    has npm || need_packages nodejs npm
    micromamba create -y -q -p "$tools/python" -c conda-forge python=3.12 pip pytorch-cpu transformers onnxruntime scipy
    "$tools/python/bin/pip" install -q soundfile ctranslate2 onnx misaki==$MISAKI
    # Kokoro's voices are in its makers' npm package.
    (cd "$tools" && tar -xzf "$(npm pack --silent kokoro-js@$KOKORO)")
  fi
  OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 "$tools/python/bin/python" -B server/data/record/main.py "$tools"
}

rust_lints() {
  cargo fmt --check
  cargo clippy --locked --workspace --all-targets -- -D warnings
}

# Runs a command in a time zone where it is about noon, so that no test spans midnight.
at_noon() { TZ=$(printf 'Etc/GMT%+d' $((10#$(date -u +%H) - 12))) "$@"; }

# The entry points have no tests, and nextest cannot run those in doc comments.
rust_tests() {
  has cargo-nextest || has micromamba || cargo install --locked --root "$TOOLS" cargo-nextest
  need_from_conda_forge cargo-nextest
  at_noon cargo nextest run --locked --workspace --lib --test '*'
  cargo test --locked --workspace --doc
}

postgres_tests() { with_postgres at_noon cargo nextest run --locked --workspace --lib --test '*' --profile postgres; }

test_all() {
  need_rust
  need_nginx
  need_postgres
  need_browser
  if [ "${1:-}" = --release ]; then shift && build; else build_for_journeys; fi
  rust_tests
  postgres_tests
  at_noon npx playwright test "$@"
}

check() {
  need_rust
  rust_lints
  rust_tests
}

lint() {
  need_rust
  need_node
  has shellcheck || need_packages shellcheck
  for tool in actionlint ruff mypy; do need_from_conda_forge $tool; done
  rust_lints
  rustfmt --check --edition 2024 fuzz/src/main.rs
  cargo clippy --locked --workspace --exclude recess --exclude entry-points --target $WASM -- -D warnings
  node --test --test-reporter dot tests/lint/imports.check.mjs
  node tests/lint/imports.mjs shared/src shared/import/src server/src frontend/src frontend/*/src
  node tests/lint/strings.mjs
  npx biome ci --error-on-warnings
  npx stylelint 'static/**/*.css'
  npx eslint --max-warnings 0 static
  npx tsc
  npx tsc -p tsconfig.worker.json
  (cd server/data/record && ruff format --no-cache --check && ruff check --no-cache && mypy --cache-dir "$CARGO_TARGET_DIR/mypy" .)
  shellcheck x .ci/run tests/support/postgres.sh
  actionlint
}

dev() {
  need_site_tools
  run_trunk build --offline
  cargo build -p recess
  "$CARGO_TARGET_DIR/debug/recess" serve --listen 127.0.0.1:8081 --data "$CARGO_TARGET_DIR/dev-data" >/dev/null &
  trap 'kill $!' EXIT
  run_trunk serve --offline
}

task=${1:-}
shift || true
# `run` and `exec` stay in the caller's folder, so that relative paths mean what was typed.
case $task in
  run) cd "$ROOT"; build >&2; cd - >/dev/null; exec "$RECESS_BINARY" serve "$@" ;;
  postgres) cd "$ROOT"; need_rust; with_postgres "$@" ;;
  exec) need_site_tools >&2; exec "$@" ;;
  build) cd "$ROOT"; build >&2; echo "$RECESS_BINARY" ;;
  test) cd "$ROOT"; test_all "$@" ;;
  bench) cd "$ROOT"; need_browser >&2; need_postgres >&2; build >&2; node tests/bench/main.mjs "$@" ;;
  package) cd "$ROOT"; package "$@" >&2; echo "$PACKAGE" ;;
  engines) cd "$ROOT"; test_other_engines "$@" ;;
  wine) cd "$ROOT"; test_under_wine "$@" ;;
  check | lint | dev | fuzz | record) cd "$ROOT"; "$task" "$@" ;;
  "" | help | -h | --help) usage ;;
  *) usage >&2; exit 2 ;;
esac
