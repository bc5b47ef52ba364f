name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    # The tests need root, Debian's Chromium, and network namespaces of their own.
    container:
      image: rust:1-bookworm
      options: --init --privileged
    steps:
      - uses: actions/checkout@v4
      - run: apt-get update -qq && apt-get install -y -qq maven
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: "25"
          cache: maven
      - uses: actions/setup-node@v4
        with:
          node-version: "20"
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - uses: actions/cache@v4
        with:
          path: ~/.cache/troupe-tools
          key: tools-${{ hashFiles('scripts/tools/**') }}
      - run: scripts/test
