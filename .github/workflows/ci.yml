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
      - run: apt-get update -qq && apt-get install -y -qq git
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$PWD" && .ci/run
