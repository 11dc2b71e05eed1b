title: What do tables and defaults save?
parameters:
  records: [dns, flows]
formats:
  setup: /usr/bin/python3 generate.py "{tmp}"
  files: ["{tmp}/{records}.json"]
  proto: "{records}.proto"
  thrift: "{records}.thrift"
  compress: zlib
  sizes-only: true
contenders:
  json: {codec: jackson, layout: [records, table]}
  yaml: {codec: yaml, layout: [records, table]}
  thrift-defaults: {codec: thrift-compact, omit-defaults: true}
  protobuf-defaults: {codec: protobuf, omit-defaults: true}
