package dev.bakeoff.harness;

import dev.bakeoff.text.BadInput;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sorts words that are written as for {@code go test}: for the build, or for the test program. */
final class GoWords {
  private static final Pattern FLAG = Pattern.compile("(?s)--?(?:test\\.)?([^=]+)(?:=(.*))?");
  private static final Set<String> BUILD_VALUES =
      names(
          "asmflags buildmode compiler gccgoflags gcflags installsuffix ldflags mod modfile overlay"
              + " p pgo pkgdir tags toolexec vet");
  private static final Set<String> BUILD_SWITCHES =
      names("asan buildvcs linkshared modcacherw msan race trimpath");

  /** By the reason, the flags that are refused. */
  private static final Map<String, Set<String>> REFUSED =
      Map.of(
          "Bakeoff repeats the trials itself; use --runs", names("count"),
          "Bakeoff sets the length of a trial; use --duration", names("benchtime"),
          "use Bakeoff's own --timeout", names("timeout"),
          "Bakeoff builds and runs the test program, and reads its output",
              names("C a c exec failfast fuzz fuzztime json list n o outputdir v work x"),
          "it would slow the benchmarks, and write files in every trial",
              names(
                  "blockprofile cover covermode coverpkg coverprofile cpuprofile memprofile"
                      + " mutexprofile trace"));

  /** The patterns by which people tell {@code go test} to run no tests. */
  private static final String NO_TESTS = "(?i)\\^\\$|\\$\\^|\\^?(-|none|nothing|x+|bench\\w*)\\$?";

  /** Each is one word, with any value after an equals sign. */
  final List<String> build = new ArrayList<>();

  final List<String> program = new ArrayList<>();
  String bench = ".";
  String skip = "";
  List<String> cpus = List.of();

  GoWords(List<String> words) {
    Deque<String> rest = new ArrayDeque<>(words);
    while (!rest.isEmpty()) {
      accept(rest.remove(), rest);
    }
  }

  private static Set<String> names(String spaced) {
    return Set.of(spaced.split(" "));
  }

  private void accept(String word, Deque<String> rest) {
    Matcher flag = FLAG.matcher(word);
    if (!flag.matches()) {
      throw new BadInput("go: " + word + " is not a flag; packages come before --");
    }
    String name = flag.group(1);
    REFUSED.forEach(
        (reason, names) -> {
          if (names.contains(name)) {
            throw new BadInput("go: leave out -" + name + ": " + reason);
          }
        });
    switch (name) {
      case "bench" -> bench = value(flag, rest);
      case "skip" -> skip = value(flag, rest);
      case "cpu" -> cpus = cpuCounts(value(flag, rest));
      case "run" -> {
        if (!value(flag, rest).matches(NO_TESTS)) {
          throw new BadInput("go: leave out -run: no tests are run; -bench chooses benchmarks");
        }
      }
      case "benchmem", "fullpath", "short" ->
          program.add("-test." + name + (flag.group(2) == null ? "" : "=" + flag.group(2)));
      case "memprofilerate", "parallel", "shuffle" ->
          program.add("-test." + name + "=" + value(flag, rest));
      case "args" -> {
        // Go's own flags are written -test.NAME from here on, and all others are the program's.
        while (!rest.isEmpty()) {
          String next = rest.remove();
          if (next.matches("--?test\\..*")) {
            accept(next, rest);
          } else {
            program.add(next);
          }
        }
      }
      default -> acceptOther(word, flag, rest);
    }
  }

  private void acceptOther(String word, Matcher flag, Deque<String> rest) {
    if (BUILD_VALUES.contains(flag.group(1))) {
      build.add("-" + flag.group(1) + "=" + value(flag, rest));
    } else if (BUILD_SWITCHES.contains(flag.group(1))) {
      build.add(word);
    } else {
      // It is the suite's own flag, and a plain word after it is its value.
      program.add(word);
      if (flag.group(2) == null && !rest.isEmpty() && !rest.element().matches("--?\\pL.*")) {
        program.add(rest.remove());
      }
    }
  }

  private static String value(Matcher flag, Deque<String> rest) {
    if (flag.group(2) == null && rest.isEmpty()) {
      throw new BadInput("go: -" + flag.group(1) + " needs a value");
    }
    return flag.group(2) == null ? rest.remove() : flag.group(2);
  }

  private static List<String> cpuCounts(String list) {
    if (!list.matches("[1-9]\\d*(, *[1-9]\\d*)*")) {
      throw new BadInput("go: -cpu takes counts such as 1,4, not " + list);
    }
    return Pattern.compile(", *").splitAsStream(list).distinct().toList();
  }
}
