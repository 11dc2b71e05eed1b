package dev.bakeoff.importer;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Follows what {@code go test} says about failures, which its data format leaves out. */
final class GoFailures {
  private static final Pattern FAILED =
      Pattern.compile("\\s*(?:" + GoName.PATTERN + "\\s.*)?--- FAIL: (\\S+).*");
  private static final Pattern CRASH =
      Pattern.compile("(?:" + GoName.PATTERN + "\\s+)?((?:panic|fatal error): .*|signal: .*)");
  private static final Pattern PACKAGE_FAILED = Pattern.compile("FAIL\\s+(\\S+)(?:\\s+(.*))?");
  private static final Pattern LOGGED = Pattern.compile("\\s+(\\S+\\.go:\\d+: .*)");

  /**
   * One failure.
   *
   * @param benchmark empty if the package failed as a whole
   */
  record Failure(String pkg, String benchmark, String reason) {}

  private final List<Failure> all = new ArrayList<>();

  // These describe the package that is being read, whose name may only come on its last line.
  private final Map<String, String> reasons = new LinkedHashMap<>();
  private @Nullable String packageCause;
  private @Nullable String crash;
  private @Nullable String lastLogged;
  private @Nullable String justFailed;
  private boolean saidFail;

  static boolean isEvidence(String line) {
    return line.matches("\\s*--- FAIL: Benchmark.*|FAIL\\t\\S+(\\t[\\d.]+s| \\[.* failed])\\s*");
  }

  /**
   * Takes a line that is not a result, and says whether it ended the benchmark that was running.
   *
   * @param running the benchmark whose name has been printed but not its result
   */
  boolean accept(String line, @Nullable String running) {
    String failedAbove = justFailed;
    justFailed = null;
    Matcher match = LOGGED.matcher(line);
    if (match.matches()) {
      // The message follows "--- FAIL", but with -v it comes first.
      lastLogged = failedAbove == null ? match.group(1) : null;
      if (failedAbove != null) {
        reasons.put(failedAbove, match.group(1));
      }
    } else if (match.usePattern(FAILED).matches()) {
      failed(match.group(1));
      return true;
    } else if (match.usePattern(CRASH).matches()) {
      crash = requireNonNullElse(crash, match.group(1));
    } else if (match.usePattern(PACKAGE_FAILED).matches()) {
      String note = requireNonNullElse(match.group(2), "").strip();
      packageCause = note.startsWith("[") ? note.replaceAll("[\\[\\]]", "") : packageCause;
      saidFail = true;
      endPackage(match.group(1), running);
      return true;
    } else if (line.strip().equals("FAIL")) {
      // After several packages, go test says this once more for all of them.
      saidFail |= all.isEmpty();
    } else if (line.matches("PASS\\s*|ok\\s+\\S+\\s+(?:[\\d.]+s|\\(cached\\)).*")) {
      sawResult();
      return true;
    }
    return false;
  }

  private void failed(String name) {
    if (name.startsWith("Benchmark")) {
      reasons.putIfAbsent(name, requireNonNullElse(lastLogged, "go test says FAIL"));
      justFailed = name;
    } else {
      packageCause = requireNonNullElse(packageCause, name + " failed");
    }
    lastLogged = null;
  }

  /** The program went on, so what looked like a crash was only something that it printed. */
  void sawResult() {
    crash = null;
    lastLogged = null;
  }

  void endPackage(String pkg, @Nullable String running) {
    String cause = crash != null ? crash : packageCause;
    if (cause == null && saidFail && reasons.isEmpty()) {
      cause = "go test says FAIL";
    }
    if (cause != null) {
      if (running != null) {
        reasons.putIfAbsent(running, cause);
      }
      all.add(new Failure(pkg, "", cause));
    }
    reasons.forEach(
        (name, reason) -> {
          // A benchmark also fails when one of its sub-benchmarks does.
          if (reasons.keySet().stream().noneMatch(other -> other.startsWith(name + "/"))) {
            all.add(new Failure(pkg, name, reason));
          }
        });
    reasons.clear();
    packageCause = null;
    saidFail = false;
    sawResult();
  }

  List<Failure> all() {
    return all;
  }
}
