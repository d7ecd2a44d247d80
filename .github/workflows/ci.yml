name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 75
    container:
      # Debian 12 with Rust and a C compiler. The tests make namespaces, and Swift runs in a chroot.
      image: rust:1.95-bookworm
      options: --privileged --init
    steps:
      - uses: actions/checkout@v4
        with:
          path: stelp
          persist-credentials: false
      # `.ci/run` reads conform.py and the corpus from a folder `shared` beside the checkout.
      - name: Require the conformance suite
        if: vars.SHARED_REPOSITORY == ''
        run: echo "::error::Set the variable SHARED_REPOSITORY to the repository that holds conform.py" && exit 1
      - uses: actions/checkout@v4
        with:
          repository: ${{ vars.SHARED_REPOSITORY }}
          path: shared
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: rustup component add clippy rustfmt
      - run: stelp/.ci/run
