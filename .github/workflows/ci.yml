name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    runs-on: ubuntu-latest
    # Debian packages the three browsers that the tests use.
    container:
      image: node:24-bookworm
      options: --init --ipc=host
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: .ci/run
