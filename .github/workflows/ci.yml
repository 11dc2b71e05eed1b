name: CI
on: [push, pull_request]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    container:
      image: debian:bookworm
      # Tests look for processes that are left, so something must reap orphans.
      options: --init
    timeout-minutes: 30
    env:
      LANG: C.UTF-8
    steps:
      - run: apt-get update -qq && apt-get install -y -qq bzip2 ca-certificates git
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$PWD" && .ci/run
