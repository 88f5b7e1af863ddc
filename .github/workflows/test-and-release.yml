name: Test and release

on:
  push:
    branches: [main]
  pull_request:
  release:
    types: [published]

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  CARGO_INCREMENTAL: 0

jobs:
  linux:
    runs-on: ubuntu-24.04
    # The catalogue of known bugs and the tests are written for Debian's drivers.
    container: rust:1.95-bookworm
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - run: rustup component add clippy rustfmt
      - run: .ci/run

  other-systems:
    runs-on: ubuntu-24.04
    container:
      image: rust:1.95-bookworm
      # The Arm run mounts a folder in a namespace of its own.
      options: --security-opt seccomp=unconfined --security-opt apparmor=unconfined --cap-add SYS_ADMIN
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        part: [ssh, arm, wine, check]
    steps:
      - uses: actions/checkout@v5
      - run: scripts/other-systems ${{ matrix.part }}

  # These machines have no OpenCL device to rely on, so they test the reference, the reports and the link.
  windows-and-macos:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: cargo test --locked --lib --config profile.dev.package.clconform.opt-level=0
      - run: cargo test --locked --test conformance
        env:
          CLCONFORM_DEVICE: reference
      - run: target/debug/clconform baseline reports/latest --out before.json.gz
      - name: List the devices through a link; 3 means that there is none
        run: target/debug/clconform devices --remote target/debug/clconform || [ $? = 3 ]

  binaries:
    if: github.event_name == 'release'
    needs: [linux, other-systems, windows-and-macos]
    permissions:
      contents: write
    strategy:
      fail-fast: false
      matrix:
        include:
          - { target: x86_64-unknown-linux-gnu, os: ubuntu-22.04 }
          - { target: aarch64-unknown-linux-gnu, os: ubuntu-22.04-arm }
          - { target: x86_64-pc-windows-msvc, os: windows-2025, suffix: .exe }
          - { target: aarch64-apple-darwin, os: macos-15 }
          - { target: aarch64-linux-android, os: ubuntu-24.04 }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      TARGET: ${{ matrix.target }}
      SUFFIX: ${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.95 --profile minimal --target "$TARGET" && rustup default 1.95
      - name: Use the compiler of Android's NDK
        if: matrix.target == 'aarch64-linux-android'
        run: |
          tools=$ANDROID_NDK_HOME/toolchains/llvm/prebuilt/linux-x86_64/bin
          {
            echo "CARGO_TARGET_AARCH64_LINUX_ANDROID_LINKER=$tools/aarch64-linux-android26-clang"
            echo "CC_aarch64_linux_android=$tools/aarch64-linux-android26-clang"
            echo "AR_aarch64_linux_android=$tools/llvm-ar"
          } >> "$GITHUB_ENV"
      - run: cargo build --release --locked --bin clconform --target "$TARGET"
      - name: Attach the binary to the release
        run: |
          cp "target/$TARGET/release/clconform$SUFFIX" "clconform-$TARGET$SUFFIX"
          gh release upload "$GITHUB_REF_NAME" "clconform-$TARGET$SUFFIX" --clobber
        env:
          GH_TOKEN: ${{ github.token }}
