name: Release
on:
  push:
    tags: ["v*"]
permissions:
  contents: write
jobs:
  release:
    # The bundle's runtime needs the C library that it was built for, so an older system builds it.
    runs-on: ubuntu-22.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
      - name: Build the archives
        run: |
          mvn -B -ntp -Pbundle -Dmaven.test.skip package
          # The action finds the bundle by the tag, so the two must agree.
          test -f "target/bakeoff-${GITHUB_REF_NAME#v}-linux-x64.tar.gz"
      - name: Build the image
        run: |
          docker build --file Containerfile --tag "bakeoff:${GITHUB_REF_NAME#v}" .
          docker run --rm --read-only --tmpfs /tmp:exec "bakeoff:${GITHUB_REF_NAME#v}" -r 3 true true
          docker save "bakeoff:${GITHUB_REF_NAME#v}" | gzip >"target/bakeoff-${GITHUB_REF_NAME#v}-image.tar.gz"
      - name: Publish them
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" --verify-tag --notes "" target/bakeoff-*.tar.gz
