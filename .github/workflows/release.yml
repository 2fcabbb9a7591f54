name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  package:
    strategy:
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        include:
          # Ubuntu 22.04 inside the runner, so that the binary asks for an older C library.
          - os: ubuntu-latest
            container: buildpack-deps:jammy
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - name: Install Rust, which the container lacks
        if: matrix.container
        run: |
          curl --fail --silent --show-error https://sh.rustup.rs | sh -s -- -y --profile minimal
          echo "$HOME/.cargo/bin" >> "$GITHUB_PATH"
      - uses: ./.github/actions/small-site
      - run: ./x package
      - name: Start what was built
        run: |
          target/release/recess serve --listen 127.0.0.1:8080 --data "$RUNNER_TEMP/data" > /dev/null &
          trap 'kill $!' EXIT
          curl --fail --retry 10 --retry-connrefused http://127.0.0.1:8080/healthz
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.os }}
          path: target/package/recess-*
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: |
          sha256sum recess-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes recess-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
