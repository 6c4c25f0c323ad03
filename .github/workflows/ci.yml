name: Checks

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 24
          cache: npm
      # The tests take kube-apiserver, etcd and MinIO from conda-forge. The runner has Go, Python and Chrome.
      - uses: mamba-org/setup-micromamba@v3
      - name: Install the OCI registry
        run: sudo apt-get update -qq && sudo apt-get install -y -qq docker-registry
      - name: Lint, type check, tests, and agreement with real API servers
        run: bash .ci/run

  oldest-node:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: "20.19"
          cache: npm
      - run: npm test
