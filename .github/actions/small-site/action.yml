name: Tools for a small site
description: Puts Binaryen on the path, and chooses the Rust that ./x names. Both make the wasm smaller.

runs:
  using: composite
  steps:
    - shell: bash
      run: rustup default "$(sed -n 's/^RUST=\([0-9.]*\).*/\1/p' x)"
    - shell: bash
      run: |
        case $RUNNER_OS in
          Linux) build=x86_64-linux ;;
          macOS) build=arm64-macos ;;
          Windows) build=x86_64-windows ;;
        esac
        cd "$RUNNER_TEMP"
        release=https://github.com/WebAssembly/binaryen/releases/download/version_121
        curl --fail --location "$release/binaryen-version_121-$build.tar.gz" | tar -xz
        echo "$RUNNER_TEMP/binaryen-version_121/bin" >> "$GITHUB_PATH"
