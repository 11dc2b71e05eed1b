package dev.bakeoff.kind.load.traffic;

import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.kind.load.driver.Destination;
import dev.bakeoff.kind.load.driver.Feature;
import dev.bakeoff.kind.load.driver.Request;
import dev.bakeoff.secret.Masker;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that one contender is sent, ready for its users. It is immutable. */
public final class Traffic {
  /** How many of a secret variable's first values are masked before any is sent. */
  private static final int FIRST_SECRETS = 256;

  final List<Plan> before = new ArrayList<>();

  /** A replay has one, which only gives its requests the user's headers. */
  final List<Plan> plans = new ArrayList<>();

  final boolean inOrder;
  final boolean hasSessions;
  final boolean hasCommands;
  final @Nullable Replay replay;

  /** Whether it goes over HTTP without TLS, where a cookie that is marked Secure is kept back. */
  final boolean isPlainHttp;

  final boolean keepsCookies;

  private final BaseUrl base;
  private final Scope scope;
  private final List<Step> steps = new ArrayList<>();
  private final double[] weightsSoFar;
  private final Set<String> givenHeaders = new HashSet<>();

  /** Throws {@link BadInput} for a mistake in a template or in a file. */
  public Traffic(TrafficSpec spec, Destination destination, Masker masker) {
    inOrder = spec.inOrder();
    hasSessions = destination.target().protocol().has(Feature.SESSIONS);
    hasCommands = destination.target().protocol().has(Feature.COMMANDS);
    base = BaseUrl.of(destination.target(), spec.headers());
    base.given().forEach(header -> givenHeaders.add(header.getKey().toLowerCase(Locale.ROOT)));
    keepsCookies = destination.target().protocol().has(Feature.METHODS);
    isPlainHttp = destination.target().protocol().scheme().equals("http");
    scope =
        new Scope(
            spec.variables(),
            spec.parameters(),
            spec.directory(),
            spec.tableFlags(),
            spec.hasValues(),
            masker);
    spec.before().forEach(entry -> before.add(plan(entry, destination, spec)));
    scope.endBefore();
    spec.steps().forEach(entry -> plans.add(plan(entry, destination, spec)));
    requireEndedTransactions(before, spec.before(), true);
    requireEndedTransactions(plans, spec.steps(), inOrder);
    replay = spec.replay() == null ? null : Replay.of(spec.replay(), spec.replayHosts());
    (replay == null ? allPlans() : before.stream()).forEach(plan -> steps.add(plan.step));
    if (replay != null) {
      replay.keepSecrets(masker);
      for (String name : replay.groups()) {
        steps.add(
            new Step(steps.size(), steps.size() - before.size(), name, Step.Rules.USUAL, null));
      }
    }
    weightsSoFar = spec.steps().stream().mapToDouble(TrafficSpec.Entry::weight).toArray();
    Arrays.parallelPrefix(weightsSoFar, Double::sum);
    Sequence sequence = new Sequence(0, 1);
    IntStream.range(0, FIRST_SECRETS)
        .forEach(i -> keepSecrets(new Scope.Values(sequence.ofUser(i))));
  }

  private Plan plan(TrafficSpec.Entry entry, Destination destination, TrafficSpec spec) {
    return entry
        .place()
        .blame(
            () -> {
              // A login cannot send the study's header with the token that it has yet to fetch.
              BaseUrl usable =
                  base.withoutHeadersThatUse(
                      name -> spec.captures().contains(name) && !scope.knows(name));
              RequestTemplate template = entry.request().template(destination, usable, scope);
              String name = requireNonNullElse(entry.name(), template.name());
              int index = before.size() + plans.size();
              Step step =
                  new Step(
                      index, index - spec.before().size(), name, entry.rules(), template.method());
              requireNoPlaceholder(requireNonNullElse(entry.rules().text(), ""), "in expect-body");
              entry.rules().captures().forEach(capture -> scope.addCapture(capture.name));
              return new Plan(
                  step, template, entry.place(), inOrder ? allPlans().toList() : before);
            });
  }

  /** One that stayed open would hold its locks, and its cost of committing would never show. */
  private static void requireEndedTransactions(
      List<Plan> plans, List<TrafficSpec.Entry> entries, boolean inOrder) {
    boolean isOpen = false;
    for (int i = 0; i < plans.size(); i++) {
      isOpen = plans.get(i).template.leavesTransactionOpen(isOpen);
      if (isOpen && (!inOrder || i == plans.size() - 1)) {
        String mistake =
            "a transaction is still open after "
                + RequestLine.quoted(plans.get(i).step.name())
                + (inOrder
                    ? "; add a step that ends it"
                    : "; end it there, or use a study's steps");
        entries
            .get(i)
            .place()
            .blame(
                () -> {
                  throw new BadInput(mistake);
                });
      }
    }
  }

  Stream<Plan> allPlans() {
    return Stream.concat(before.stream(), plans.stream());
  }

  /** Throws {@link BadInput} if a text that is never filled has a placeholder of this traffic. */
  public void requireNoPlaceholder(String text, String where) {
    scope.requireNoPlaceholder(text, where);
  }

  /**
   * The study's masker, which must be told of each secret that turns up while requests are sent.
   */
  public Masker masker() {
    return scope.masker();
  }

  void keepSecrets(Scope.Values values) {
    allPlans()
        .flatMap(plan -> plan.variables.stream())
        .forEach(variable -> variable.keepSecret(values, masker()));
  }

  /** Those of {@code before}, and then those that are measured. */
  public List<Step> steps() {
    return Collections.unmodifiableList(steps);
  }

  public List<Step> measuredSteps() {
    return steps().subList(before.size(), steps.size());
  }

  /**
   * What reports call the measured steps; none if there is only one. Trials have these names from
   * the start, so that the gate sees the same requests while a case runs as in its journal.
   */
  public List<String> requestNames() {
    List<String> names = measuredSteps().stream().map(Step::name).toList();
    return names.size() < 2 ? List.of() : Names.distinct(masker()::mask, names);
  }

  public boolean hasBefore() {
    return !before.isEmpty();
  }

  /** Whether its users keep cookies and captures. */
  public boolean isScenario() {
    return inOrder || hasBefore();
  }

  /** Whether it is one request that never changes. */
  public boolean isPlain() {
    return !isScenario() && replay == null && plans.size() == 1 && plans.get(0).fixed != null;
  }

  /** Whether a measured request is known to change what others read. */
  public boolean writes() {
    return plans.stream().anyMatch(plan -> plan.template.writes());
  }

  /** Only a Redis server knows which of its commands write. */
  public boolean mayWrite() {
    return hasCommands || writes();
  }

  /** A table that one request of a mix plainly writes, and on which another's reply depends. */
  public Optional<String> tableWrittenAndRead() {
    return plans.stream()
        .filter(writer -> !inOrder)
        .flatMap(
            writer ->
                writer
                    .template
                    .writtenTables()
                    .filter(
                        table ->
                            plans.stream()
                                .anyMatch(other -> other != writer && other.template.reads(table))))
        .findFirst();
  }

  public boolean hasBodies() {
    return plans.stream().anyMatch(plan -> plan.template.hasBody())
        || (replay != null && replay.hasBodies());
  }

  public boolean hasOnlyIdempotentRequests() {
    return plans.stream().allMatch(plan -> plan.template.isIdempotent())
        && (replay == null || replay.hasOnlyIdempotentMethods());
  }

  public List<String> unusedVariables() {
    return scope.unusedVariables();
  }

  /** What the user should know of how a replayed file and the variables' files were read. */
  public List<String> remarks() {
    return Stream.concat(
            Stream.ofNullable(replay).flatMap(file -> file.remark().stream()), scope.remarks())
        .toList();
  }

  Plan choose(Sequence.Draw draw) {
    if (plans.size() == 1) {
      return plans.get(0);
    }
    int found =
        Arrays.binarySearch(
            weightsSoFar, draw.random("").nextDouble(weightsSoFar[weightsSoFar.length - 1]));
    return plans.get(found < 0 ? -found - 1 : found);
  }

  /** The headers that the user gives win over those of the file. */
  Call replayed(Replay file, Scope.Values values, boolean identified) {
    int place = values.pass.place(file.size());
    Replay.Line line = file.line(place);
    HttpTemplate given = (HttpTemplate) plans.get(0).template;
    List<Map.Entry<String, String>> headers = given.headers(values);
    for (Map.Entry<String, String> recorded : line.headers()) {
      if (!givenHeaders.contains(recorded.getKey().toLowerCase(Locale.ROOT))) {
        headers.add(recorded);
      }
    }
    boolean isItsPath = line.headers().isEmpty() && !line.body().isReadable();
    long identity =
        !identified
            ? 0
            : Call.identity(
                plans.get(0).identity(values),
                isItsPath ? line.method() + line.path() : Integer.toString(place));
    String path = BaseUrl.resolve(given.path(values), line.path());
    Request request = new Request(line.method(), path, headers, line.body(), false);
    return new Call(steps.get(before.size() + file.group(place)), request, identity, line.status());
  }
}
