#!/usr/bin/env bash
# Makes the bundle's Java runtime. Usage: runtime.sh JDK FOLDER
set -euo pipefail
jdk=$1 runtime=$2

if [[ $(uname -s) != Linux ]]; then
  echo "the bundle is for Linux, and takes its runtime from the machine that builds it" >&2
  exit 1
fi
# Users' snippets and codecs may need any module, and some are only found as services, like locales.
# The two that make runtimes are left out, since they work only beside the JDK's own module files.
modules=$("$jdk/bin/java" --list-modules | cut -d@ -f1 | grep -vxE 'jdk\.(jlink|jpackage)' | paste -sd,)
rm -rf "$runtime"
# Stripping the native libraries takes objcopy. The archive is compressed, so the modules need not be.
"$jdk/bin/jlink" --add-modules "$modules" --strip-native-debug-symbols exclude-debuginfo-files \
  --no-header-files --no-man-pages --output "$runtime"
# Bakeoff's class-data archive builds on the runtime's own, which jlink does not make.
"$runtime/bin/java" -Xshare:dump >/dev/null
