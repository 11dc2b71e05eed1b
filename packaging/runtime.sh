#!/usr/bin/env bash
# Makes the bundle's Java runtime. Usage: runtime.sh JDK FOLDER
set -euo pipefail
jdk=$1 runtime=$2

if [[ $(uname -sm) != "Linux x86_64" ]]; then
  echo "the bundle is for Linux on x86-64, and takes its runtime from the machine that builds it" >&2
  exit 1
fi
# Users' snippets and codecs may need any of Java SE. The compiler is for them and for generated code.
modules=java.se,jdk.charsets,jdk.compiler,jdk.crypto.ec,jdk.jshell,jdk.management,jdk.naming.dns,jdk.net,jdk.unsupported,jdk.zipfs
rm -rf "$runtime"
# Stripping the native libraries takes objcopy. The archive is compressed, so the modules need not be.
"$jdk/bin/jlink" --add-modules "$modules" --strip-native-debug-symbols exclude-debuginfo-files \
  --no-header-files --no-man-pages --output "$runtime"
# Bakeoff's class-data archive builds on the runtime's own, which jlink does not make.
"$runtime/bin/java" -Xshare:dump >/dev/null
