package dev.bakeoff.harness;

import dev.bakeoff.importer.GoOutput;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Status;
import dev.bakeoff.worker.CallMetrics;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds a package's benchmarks by running each for one call, since sub-benchmarks exist only at run
 * time. After a crash or a hang, a fresh process goes on with those that are left.
 */
final class GoListing {
  /** It makes Go mark its own lines, and print each name without the count of CPUs. */
  static final String MARKED = "-test.v=test2json";

  private static final String MARK = "\u0016";
  private static final Pattern START = Pattern.compile(MARK + "=== RUN +");
  private static final Pattern END = Pattern.compile(MARK + "(PASS|FAIL)\n");
  private static final Pattern LOGGED = Pattern.compile("(?m)^ +\\S+\\.go:\\d+: (.+)");

  /** A process is first given this long, so that a hang late in it costs one timeout, not two. */
  private static final Duration GLANCE = Duration.ofSeconds(3);

  /** By each benchmark's name, what its one call gave. */
  final Map<String, Outcome> found = new LinkedHashMap<>();

  /** Why the program could not tell all its benchmarks. */
  @Nullable String broken;

  /** False if the last process failed, as it does when a parent or TestMain fails at the end. */
  boolean endedWell;

  /** What all of its processes wrote to standard error. */
  final StringBuilder errors = new StringBuilder();

  /** One benchmark's share of the output, up to the start of the next. */
  record Section(String name, String text) {
    /** Empty if it only has sub-benchmarks, or has not ended. */
    Optional<Outcome> outcome() {
      GoOutput output = new GoOutput(text);
      if (output.skipped(name)) {
        String why =
            LOGGED
                .matcher(text)
                .results()
                .reduce("", (old, log) -> ": " + log.group(1), (a, b) -> b);
        return Optional.of(Outcome.failed("").rejected(Status.UNSUPPORTED, "it was skipped" + why));
      }
      return output.results(CallMetrics.CALL_TIME).stream()
          .findFirst()
          .or(
              () ->
                  output
                      .failure()
                      .filter(any -> text.contains("--- FAIL: " + name))
                      .map(Outcome::failed));
    }
  }

  /** It runs none of the benchmarks that are {@code leftOut}. */
  GoListing(Project project, GoPackage pkg, GoWords words, List<String> leftOut) {
    Duration full = project.timeout();
    Duration glance = full != null && full.compareTo(GLANCE) < 0 ? full : GLANCE;
    boolean patient = false;
    while (true) {
      List<String> flags =
          new ArrayList<>(List.of(MARKED, "-test.benchtime=1x", "-test.bench=" + words.bench));
      flags.add("-test.skip=" + toSkip(leftOut, words.skip));
      words.cpus.stream().limit(1).forEach(count -> flags.add("-test.cpu=" + count));
      Ran ran =
          project.launch(
              pkg.command(flags, words), pkg.folder(), pkg.variables(), patient ? full : glance);
      errors.append(ran.errors());
      List<Section> sections = sections(ran.output());
      int known = found.size();
      sections.forEach(each -> each.outcome().ifPresent(it -> found.putIfAbsent(each.name, it)));
      endedWell = ran.succeeded();
      if (endedWell || END.matcher(ran.output()).find()) {
        return;
      }
      Section last = sections.isEmpty() ? null : sections.get(sections.size() - 1);
      // A benchmark is blamed only if no other ran before it, and it had all the time.
      patient = found.size() == known && ran.exit().timedOut() && !patient && !glance.equals(full);
      if (found.size() > known || patient) {
        continue;
      }
      if (last == null || found.containsKey(last.name)) {
        broken = failure(ran, ran.output().replace(MARK, ""), "the test program");
        return;
      }
      found.put(last.name, Outcome.failed(failure(ran, last.text, "the benchmark")));
    }
  }

  static List<Section> sections(String output) {
    return START
        .splitAsStream("\n" + output)
        .skip(1)
        .map(text -> text.replaceAll(MARK + "=== NAME.*|[\u000e\u000f]", "").replace(MARK, "\n"))
        .map(text -> new Section(text.lines().findFirst().orElse(""), text))
        .toList();
  }

  private static String functionOf(String name) {
    return name.split("/", -1)[0];
  }

  /** A pattern for what is known. All functions but the last are done, and are named whole. */
  private String toSkip(List<String> leftOut, String usersPattern) {
    String current = functionOf(found.keySet().stream().reduce("", (earlier, later) -> later));
    // Go takes the first pattern that fits even in part, so the shorter ones must come first.
    Set<String> patterns = new TreeSet<>();
    leftOut.forEach(name -> patterns.add(GoPackage.pattern(name)));
    for (String name : found.keySet()) {
      patterns.add(GoPackage.pattern(functionOf(name).equals(current) ? name : functionOf(name)));
    }
    List<String> all = new ArrayList<>(patterns);
    if (!usersPattern.isEmpty()) {
      all.add(usersPattern);
    }
    return String.join("|", all);
  }

  /** Go says why it crashed or refuses a flag first, and then prints stacks or its usage. */
  static String failure(Ran ran, String output, String what) {
    String[] halves = ran.errors().split("(?m)^(goroutine \\d+ |runtime stack:|Usage of )", 2);
    String cause =
        halves[0]
            .lines()
            .filter(line -> line.matches("(panic|fatal error): .*"))
            .findFirst()
            .orElse("");
    String own = output.replaceAll("(?m)^(goos|goarch|pkg|cpu): .*|^Benchmark\\S*\\s*$", "");
    String reason = new Ran(ran.exit(), own, halves[0]).failure(what);
    return cause.isEmpty() ? reason : cause + "\n" + reason;
  }
}
