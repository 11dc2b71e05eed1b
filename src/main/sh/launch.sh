# shellcheck shell=bash
# Starts the JVM. Sourced with bakeoff_lib set to the folder of the jars.
# It is bash because dash would drop variables such as A.B from the user's environment.

bakeoff_launch() {
  local java=${JAVA_HOME:+$JAVA_HOME/bin/}java jar=${bakeoff_lib:?}/bakeoff.jar
  # The bundle has a runtime of its own, whatever else the machine has.
  [[ -x $bakeoff_lib/../runtime/bin/java && $bakeoff_lib != */target/lib ]] && java=$bakeoff_lib/../runtime/bin/java
  if ! command -v "$java" >/dev/null; then
    echo "bakeoff: $java is not found; install Java 17 or later, or set JAVA_HOME" >&2
    exit 2
  fi

  local terminals=
  [[ -t 1 ]] && terminals+=1
  [[ -t 2 ]] && terminals+=2
  local flags=(
    -XX:+UseSerialGC -XX:-UsePerfData -Xshare:auto -Xlog:disable
    # Without a path of its own, JNA runs ldconfig at each start.
    -Djna.platform.library.path=/usr/lib
    # Nor need picocli search every jar for Groovy and SQL types.
    -Dpicocli.disable.closures=true '-Dpicocli.converters.excludes=java.sql.*,java.time.*'
    -Djava.awt.headless=true -Dsun.misc.unsafe.memory.access=allow
  )
  # JNA makes a logger, for which Java searches every jar, unless logging has no configuration.
  [[ ${BAKEOFF_DEBUG+set} ]] || flags+=(-Djava.util.logging.config.file=)
  # Output that goes to a file or a pipe is laid out for 80 columns, unless COLUMNS is exported.
  local size=
  [[ $terminals == *2 ]] && size=$(stty size <&2 2>/dev/null)
  [[ $terminals == 1 ]] && { size=$(stty size <&3 2>/dev/null); } 3<&1
  [[ $size == *\ [1-9]* ]] && flags+=("-Dbakeoff.terminalColumns=${size#* }")
  if [[ ${COLUMNS-} =~ ^[1-9][0-9]{0,3}$ ]]; then
    flags+=("-Dbakeoff.columns=$COLUMNS")
  elif [[ $terminals == 1* && $size == *\ [1-9]* ]]; then
    flags+=("-Dbakeoff.columns=${size#* }")
  fi

  # A bisection's measuring command follows its range.
  local subcommand=${1-} heap
  if [[ $subcommand == bisect ]]; then
    [[ ${2-} == -* ]] && subcommand=$2 || subcommand=${3-}
  fi
  case $subcommand in
    # The load generator needs the optimising compiler, and room between collections. A resumed run
    # may be of load too, and must generate it as it did before.
    load | study | --resume*) heap=(-Xms128m -Xmn96m) ;;
    # This measures nothing, and may read hundreds of thousands of trials.
    report) heap=(-Xms256m -Xmn128m) ;;
    # A large site keeps two cores busy for a few seconds, of which that compiler would take half.
    publish) heap=(-Xms512m -Xmn128m) flags+=(-XX:MaxTenuringThreshold=0 -XX:TieredStopAtLevel=1) ;;
    # Elsewhere that compiler would only compete with the trials. The quick one is held back too,
    # since compiling code that runs only at the start took a third of the start's CPU time.
    # With this much room for new objects, the start needs no collection.
    *) heap=(-Xms48m -XX:NewSize=24m) flags+=(-XX:TieredStopAtLevel=1 -XX:CompileThresholdScaling=5) ;;
  esac
  # Java refuses to start with more heap than its limit, so under a small one it sizes the heap.
  local given=${BAKEOFF_JAVA_OPTS-}${JAVA_TOOL_OPTIONS-}${JDK_JAVA_OPTIONS-}${_JAVA_OPTIONS-}
  [[ $given =~ -Xmx[0-9]{1,3}[mM] ]] || flags+=("${heap[@]}")

  # The JVM raises its limit of open files to the hard one; children get the user's own back.
  local limits
  limits=$(ulimit -Sn; ulimit -Hn)
  if [[ ${limits%$'\n'*} != "${limits#*$'\n'}" ]]; then
    flags+=("-Dbakeoff.userOpenFiles=${limits%$'\n'*}")
  fi

  # Java needs a UTF-8 locale to read arguments; children get the user's own back.
  if [[ $OSTYPE == linux* ]]; then
    flags+=("-Dbakeoff.userLocale=${LC_ALL-}")
    export LC_ALL=C.UTF-8
  fi

  bakeoff_share_classes "$java" "$jar" "${flags[@]}"
  if [[ -n $bakeoff_archive ]]; then
    # If JNA does not find its native library there, it unpacks one as usual.
    flags+=("-XX:SharedArchiveFile=$bakeoff_archive" "-Djna.boot.library.path=$bakeoff_archive.native")
  fi
  # The options are split without a here-string, for which an older bash needs a writable /tmp.
  set -f
  # shellcheck disable=SC2086
  exec "$java" "${flags[@]}" \
    "-Dbakeoff.terminals=$terminals" ${bakeoff_handover-} ${BAKEOFF_JAVA_OPTS-} -jar "$jar" "$@"
}

# For "wait ... -- CMD": runs the JVM as a child, and returns only if this shell is to become CMD.
bakeoff_wait() {
  local go_ahead=100 code stopped='' jvm=''
  trap 'stopped=1; kill "$jvm" 2>/dev/null' INT TERM HUP
  local bakeoff_handover="-Dbakeoff.goAhead=$go_ahead -Dbakeoff.script=$$"
  bakeoff_launch "$@" &
  jvm=$!
  wait "$jvm"
  code=$?
  trap - INT TERM HUP
  if [[ -n $stopped ]]; then
    kill "$jvm" 2>/dev/null
    wait "$jvm"
    exit 130
  fi
  ((code == go_ahead)) || exit "$code"
}

# Sets bakeoff_archive to a class-data archive, which halves start-up. One is made on first use.
# That run also leaves JNA's native library beside it, which later runs then need not unpack.
bakeoff_share_classes() {
  local java=$1 jar=$2 cache=${XDG_CACHE_HOME:-${HOME-}/.cache}/bakeoff key
  shift 2
  # A clone keeps it with the build.
  [[ ${jar%/*} == */target/lib && -w ${jar%/*} ]] && cache=${jar%/lib/*}/cache
  # An image brings it along, so that it serves on a read-only root too.
  [[ -d ${jar%/*}/cache ]] && cache=${jar%/*}/cache
  key=$(command -v "$java")
  # The runtime's path can be long, and a file's name cannot.
  key=${key:${#key}>100?${#key}-100:0}
  bakeoff_archive=$cache/${key//[^A-Za-z0-9]/_}
  key=${jar//[^A-Za-z0-9]/_}
  bakeoff_archive+=${key:${#key}>100?${#key}-100:0}.jsa
  [[ $bakeoff_archive -nt $jar ]] && return
  local draft
  if mkdir -p "$cache" 2>/dev/null && draft=$(mktemp -d "$cache/draft.XXXXXX" 2>/dev/null); then
    XDG_STATE_HOME=$draft "$java" "$@" "-XX:ArchiveClassesAtExit=$draft/classes" \
      "-Djna.tmpdir=$draft/jna" -Djnidispatch.preserve=true -jar "$jar" \
      -r 3 -w 1 --summary "$draft/summary" true 'true x' </dev/null >/dev/null 2>&1
    mkdir -p "$bakeoff_archive.native"
    mv -f "$draft"/jna/*.tmp "$bakeoff_archive.native/libjnidispatch.so" 2>/dev/null
    # An empty file notes that this JVM cannot make one.
    touch "$draft/classes"
    mv -f "$draft/classes" "$bakeoff_archive"
    rm -rf "$draft"
  else
    bakeoff_archive=
  fi
}

if [[ ${1-} == wait && " $* " == *" -- "* ]]; then
  bakeoff_wait "$@"
  while [[ $1 != -- ]]; do shift; done
  shift
  exec -- "$@"
fi
bakeoff_launch "$@"
