name: test

on:
  push:
    branches: [main]
  pull_request:
  # A new Rust or Cargo can break ladle with no change here, and beta shows that six weeks early.
  schedule:
    - cron: "17 3 * * 1"

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        rust: [stable, beta]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      # This also updates the runner's own stable, which may lag behind.
      - run: rustup toolchain install ${{ matrix.rust }} --profile minimal --component clippy,rustfmt --no-self-update
      - run: rustup default ${{ matrix.rust }}
      - run: cargo test --workspace --locked --no-fail-fast
      - run: cargo xtask judge
      # Beta's lints and layout may still change.
      - if: matrix.rust == 'stable'
        run: cargo clippy --workspace --all-targets --locked -- -D warnings
      - if: matrix.rust == 'stable'
        run: cargo fmt --all --check
