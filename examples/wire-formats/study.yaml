title: How far does compression close the gap in size?
formats:
  setup: /usr/bin/python3 generate.py "{tmp}"
  files: ["{tmp}/dns.json", "{tmp}/flows.json"]
  sizes-only: true
  compress: zlib
contenders:
  json: {codec: jackson, layout: [records, table]}
  yaml: {codec: yaml, layout: [records, table]}
  thrift-binary: thrift-binary
  thrift-compact: thrift-compact
  thrift-defaults: {codec: thrift-compact, omit-defaults: true}
  protobuf: protobuf
  protobuf-defaults: {codec: protobuf, omit-defaults: true}
