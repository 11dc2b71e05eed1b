package dev.bakeoff.kind.suite;

import dev.bakeoff.harness.Benchmark;
import dev.bakeoff.harness.Harness;
import dev.bakeoff.harness.Listing;
import dev.bakeoff.harness.Project;
import dev.bakeoff.model.Absence;
import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Status;
import dev.bakeoff.plan.ContenderSpec;
import dev.bakeoff.plan.Option;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.StagedCase;
import dev.bakeoff.plan.TrialOptions;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Builds each contender's suite, and pairs their benchmarks by name. */
final class SuiteBuilds {
  private final List<Build> builds = new ArrayList<>();

  /** By the name of each benchmark that any contender has, its part. */
  private final Map<String, String> parts = new LinkedHashMap<>();

  /**
   * One contender's harness, and what that found.
   *
   * @param only the benchmark that it was built for, unless it was built for all
   */
  record Build(
      Harness harness, Listing listing, Map<String, Benchmark> byName, Optional<String> only) {
    boolean covers(Optional<String> benchmark) {
      return only.isEmpty() || only.equals(benchmark);
    }
  }

  SuiteBuilds(StagedCase staged, Rounds rounds) {
    List<ContenderSpec> contenders = staged.spec().contenders();
    Optional<String> followed =
        staged.followed().map(parameters -> parameters.get(BenchmarkCase.parameterOf(staged)));
    rounds.endProcesses();
    for (int i = 0; i < contenders.size(); i++) {
      List<Object> key = List.of(staged.spec().parameters(), contenders.get(i).name());
      Build build = followed.isPresent() ? rounds.builds.get(key) : null;
      if (build == null || !build.covers(followed)) {
        int contender = i;
        build =
            rounds
                .context()
                .during(
                    "building the benchmarks of " + contenders.get(i).name(),
                    () -> build(staged, contender, followed, rounds));
        rounds.builds.put(key, build);
      }
      build.listing.benchmarks().forEach(each -> parts.putIfAbsent(each.name(), each.part()));
      builds.add(build);
    }
    requireBenchmarks(contenders.get(0).subject());
    builds.forEach(this::addBrokenParts);
    followed.ifPresent(this::keepOnly);
  }

  private static Build build(
      StagedCase staged, int contender, Optional<String> only, Rounds rounds) {
    ContenderSpec spec = staged.spec().contenders().get(contender);
    Harness harness = harnessOf(spec, rounds);
    rounds.enter(List.of(harness), 0);
    Listing listing;
    try {
      // The program may come from --relink alone, so it is linked before it is listed.
      listing =
          staged
              .enterBuild(contender, only.isPresent() ? 1 : 0)
              .map(Listing::broken)
              .orElseGet(
                  () ->
                      staged.watched(() -> only.map(harness::buildFor).orElseGet(harness::build)));
    } catch (BadInput e) {
      if (e.isFatal() || only.isEmpty()) {
        throw e;
      }
      // The same study could be built at the ends of the range, so this commit is at fault.
      listing = Listing.broken(String.valueOf(e.getMessage()));
    }
    Map<String, Benchmark> byName = new HashMap<>();
    listing.benchmarks().forEach(benchmark -> byName.put(benchmark.name(), benchmark));
    return new Build(harness, listing, byName, only);
  }

  /** A race needs its benchmark at every commit, and is not worth a trial otherwise. */
  private void keepOnly(String name) {
    for (Build build : builds) {
      Benchmark benchmark = build.byName.get(name);
      if (benchmark == null) {
        throw new BadInput(
            build.listing.broken().values().stream().findFirst().orElse("it lacks " + name));
      }
      if (benchmark.problem() != null) {
        throw new BadInput(String.valueOf(benchmark.problem().reason()));
      }
    }
    parts.keySet().retainAll(List.of(name));
  }

  /** A broken part that has no known benchmark to fail is a case itself, or it would go unseen. */
  private void addBrokenParts(Build build) {
    for (String part : build.listing.broken().keySet()) {
      boolean whole = part.equals(Listing.WHOLE);
      if (parts.keySet().stream()
          .filter(name -> whole || part.equals(parts.get(name)))
          .allMatch(build.byName::containsKey)) {
        parts.putIfAbsent(whole ? "(the rest of the suite)" : part, part);
      }
    }
  }

  private static Harness harnessOf(ContenderSpec contender, Rounds rounds) {
    SuiteCommand command = SuiteCommand.parse(contender.subject());
    Options options = contender.options();
    Map<String, String> programs = new HashMap<>();
    for (Option<String> option : SuiteOptions.PROGRAMS) {
      options.find(option).ifPresent(program -> programs.put(option.name(), program));
    }
    return command
        .harness()
        .factory()
        .apply(
            new Project(
                command.targets(),
                command.words(),
                SuiteOptions.buildFlags(options),
                programs,
                contender.directory(),
                options.byName(TrialOptions.ENV),
                options.find(SuiteOptions.TIMEOUT).orElse(rounds.usualTimeout()),
                rounds.context()));
  }

  private void requireBenchmarks(String subject) {
    if (parts.isEmpty()) {
      throw new BadInput(
          builds.stream()
              .flatMap(build -> build.listing.broken().values().stream())
              .findFirst()
              .orElse(subject + " finds no benchmark"));
    }
    for (String target : builds.get(0).listing.unmatched()) {
      if (builds.stream().allMatch(build -> build.listing.unmatched().contains(target))) {
        throw new BadInput(target + " has no benchmark");
      }
    }
  }

  List<Build> all() {
    return builds;
  }

  List<String> names() {
    return List.copyOf(parts.keySet());
  }

  /** A contender's benchmark of this name. One that it lacks has a problem that says why. */
  Benchmark find(int contender, String name) {
    Build build = builds.get(contender);
    String part = parts.getOrDefault(name, Listing.WHOLE);
    Map<String, String> broken = build.listing.broken();
    boolean hadIt =
        builds.stream().limit(contender).anyMatch(each -> each.byName.containsKey(name));
    Absence absence = hadIt ? Absence.GONE : Absence.NEW;
    Outcome lacking =
        Optional.ofNullable(broken.getOrDefault(part, broken.get(Listing.WHOLE)))
            .map(Outcome::failed)
            .orElse(
                Outcome.measured(Map.of())
                    .rejected(Status.UNSUPPORTED, "the benchmark is " + Words.of(absence))
                    .with(Fact.ABSENCE, absence));
    return build.byName.getOrDefault(name, new Benchmark(name, part, name, lacking));
  }
}
