# Compares data formats on your files. Run it with: bakeoff study FILE.yaml
# Keys are the long flags of "bakeoff formats --help", and "bakeoff formats --list" names the codecs.
formats:
  files: [data.json]
  codecs: [jackson, msgpack, cbor]
  compress: zstd
