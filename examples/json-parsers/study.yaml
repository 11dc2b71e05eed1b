title: Which parser, for which shape of data?
parameters:
  kilobytes: [4000]
formats:
  setup: /usr/bin/python3 generate.py {kilobytes} "{tmp}"
  files: ["{tmp}/string.json", "{tmp}/objects.json", "{tmp}/floats.json"]
  python: /usr/bin/python3
  primary: decode_time
  codecs:
    - python:json
    - python:simplejson
    - python:ujson
    - python:rapidjson
    - python:msgpack
    - python:pickle
    - python:marshal
    - jackson
    - gson
    - fastjson2
