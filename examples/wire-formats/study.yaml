title: Does a schema pay, in bytes and in time?
parameters:
  records: [dns, flows]
formats:
  setup: /usr/bin/python3 generate.py "{tmp}"
  files: ["{tmp}/{records}.json"]
  proto: "{records}.proto"
  thrift: "{records}.thrift"
  compress: zlib
  python: /usr/bin/python3
contenders:
  json: jackson
  thrift-binary: thrift-binary-generated
  thrift-compact: thrift-generated
  protobuf: protobuf-generated
  python-json: python:json
  python-thrift-binary: python:thrift-binary-generated
  python-thrift-compact: python:thrift-generated
  python-protobuf: python:protobuf-generated
