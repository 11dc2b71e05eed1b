title: What Go's bounds checks cost
suite: go
contenders:
  checked: {}
  unchecked:
    build-flags: -gcflags=-B
