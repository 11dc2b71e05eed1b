package dev.bakeoff.kind.load.slices;

import dev.bakeoff.engine.SlicePolicy;
import dev.bakeoff.kind.load.LoadKind;
import dev.bakeoff.kind.load.LoadMetrics;
import dev.bakeoff.kind.load.driver.Destination;
import dev.bakeoff.kind.load.driver.Target;
import dev.bakeoff.kind.load.generator.Pace;
import dev.bakeoff.kind.load.options.Destinations;
import dev.bakeoff.kind.load.options.LoadOptions;
import dev.bakeoff.kind.load.options.TrafficOptions;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Timing;
import dev.bakeoff.plan.CaseSpec;
import dev.bakeoff.plan.ContenderSpec;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.StudyOptions;
import dev.bakeoff.plan.TrialOptions;
import dev.bakeoff.service.ServerMeter;
import dev.bakeoff.text.Amounts;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Allows slices for closed loops of quick requests, on servers that can be alive together.
 *
 * @param given the case as the user wrote it
 * @param sample the same with its placeholders filled
 * @param deciding the metrics on which a verdict or the gate depends
 */
public record LoadSlicePolicy(CaseSpec given, CaseSpec sample, Options study, List<String> deciding)
    implements SlicePolicy {
  /** A trial with fewer turns than this gains too little from taking them. */
  private static final int FEWEST_SLICES = 5;

  /**
   * Servers that are stopped between their slices cannot work in a rival's. They are checked only
   * for an error this large, which a timer or a disk can cause, so that noise seldom costs them
   * their slices.
   */
  private static final double GROSS_ERROR = 0.2;

  private static final Pattern TRIAL_FOLDER = Pattern.compile("(?<!\\{study\\.)tmp}");

  @Override
  public Optional<String> obstacle(Pilots pilots) {
    return obstacleInPlan().or(() -> obstacleInPilots(pilots));
  }

  @Override
  public boolean wouldApply(List<List<Outcome>> trials) {
    return obstacleInPlan().isEmpty() && tooFewSlices(trials).isEmpty();
  }

  private Optional<String> obstacleInPlan() {
    if (sample.contenders().size() < 2) {
      return Optional.of("there is only one contender");
    }
    if (deciding.contains(ServerMeter.PSS.name())) {
      return Optional.of("server_pss would leave out the pages that the rivals' servers share");
    }
    return sample.contenders().stream()
        .flatMap(contender -> obstacleInPace(contender.options()).stream())
        .findFirst()
        .or(this::addressClash);
  }

  private static Optional<String> obstacleInPace(Options options) {
    Pace pace = Pace.of(options);
    if (pace.rate() > 0 || options.get(LoadOptions.FIND_MAX_RATE)) {
      return Optional.of(
          "the queue that "
              + (pace.rate() > 0 ? "--rate" : "--find-max-rate")
              + " builds would empty between slices");
    }
    if (pace.burst()) {
      return Optional.of("a --burst cannot be divided");
    }
    if (TrafficOptions.hasThinkTime(options)) {
      return Optional.of("--think-time would pass during the other contenders' slices");
    }
    return Destinations.isSlow(options)
        ? Optional.of("a slow client spends its time waiting")
        : Optional.empty();
  }

  /** Contenders may share a server, unless each trial starts it, prepares it or reads from it. */
  private Optional<String> addressClash() {
    Map<String, ContenderSpec> byAddress = new HashMap<>();
    for (int i = 0; i < sample.contenders().size(); i++) {
      ContenderSpec contender = sample.contenders().get(i);
      ContenderSpec other =
          isInTrialFolder(given.contenders().get(i))
              ? null
              : byAddress.put(address(Destinations.sample(contender)), contender);
      if (other == null) {
        continue;
      }
      String both = other.name() + " and " + contender.name();
      if (!other.services().isEmpty() || !contender.services().isEmpty()) {
        return Optional.of(both + " need the same address, which {port} would avoid");
      }
      if (hasTrialHooks(other) || hasTrialHooks(contender)) {
        return Optional.of(both + " share a server, so --prepare or --conclude would act on both");
      }
    }
    return Optional.empty();
  }

  /** The samples all have one {tmp}, but each trial with services gets its own. */
  private static boolean isInTrialFolder(ContenderSpec contender) {
    String socket =
        contender.options().find(LoadOptions.UNIX_SOCKET).map(Path::toString).orElse("");
    return !contender.services().isEmpty()
        && TRIAL_FOLDER.matcher(contender.subject() + socket).find();
  }

  private static String address(Destination destination) {
    Path socket = destination.route().unixSocket();
    if (socket != null) {
      return socket.toAbsolutePath().normalize().toString();
    }
    Target target = destination.target();
    return target.host().isEmpty()
        ? target.url()
        : target.address().replace("localhost", "127.0.0.1") + ":" + target.port();
  }

  private static boolean hasTrialHooks(ContenderSpec contender) {
    return contender.options().has(TrialOptions.PREPARE)
        || contender.options().has(TrialOptions.CONCLUDE);
  }

  private Optional<String> obstacleInPilots(Pilots pilots) {
    List<Outcome> whole = pilots.whole();
    if (whole.size() < 2) {
      return Optional.of("fewer than two contenders work");
    }
    return tooFewSlices(whole.stream().map(List::of).toList())
        .or(() -> check().obstacle(whole, pilots));
  }

  private SliceCheck check() {
    double margin = StudyOptions.stoppingRule(study, LoadKind.USUAL_RULE).margin();
    boolean areStopped =
        sample.sharedServices().isEmpty()
            && sample.contenders().stream().noneMatch(each -> each.services().isEmpty());
    Stream<Metric> latency =
        deciding.stream().filter(name -> Timing.of(name).isPresent()).map(Metric::seconds);
    return new SliceCheck(
        Stream.concat(Stream.of(LoadMetrics.THROUGHPUT), latency).toList(),
        areStopped ? Math.max(margin, GROSS_ERROR) : margin);
  }

  private static Optional<String> tooFewSlices(List<List<Outcome>> trials) {
    double latency = 0;
    double shortest = Double.POSITIVE_INFINITY;
    for (List<Outcome> own : trials) {
      latency = Math.max(latency, mean(own, outcome -> value(outcome, LoadMetrics.MEAN)));
      shortest = Math.min(shortest, mean(own, LoadSlicePolicy::seconds));
    }
    double slice = SliceLength.secondsFor(latency);
    return shortest >= FEWEST_SLICES * slice
        ? Optional.empty()
        : Optional.of(
            "a slice must last "
                + Amounts.format(slice, "s")
                + ", and a trial is too short for "
                + FEWEST_SLICES
                + " of them; raise -z or -n");
  }

  private static double seconds(Outcome trial) {
    return value(trial, Metric.REQUESTS) / value(trial, LoadMetrics.THROUGHPUT);
  }

  private static double value(Outcome trial, Metric metric) {
    return trial.values().getOrDefault(metric, 0.0);
  }

  private static double mean(List<Outcome> trials, ToDoubleFunction<Outcome> figure) {
    return trials.stream().filter(Outcome::ok).mapToDouble(figure).average().orElse(0);
  }
}
