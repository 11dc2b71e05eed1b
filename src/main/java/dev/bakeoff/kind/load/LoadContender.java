package dev.bakeoff.kind.load;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.engine.Contender;
import dev.bakeoff.engine.Turns;
import dev.bakeoff.kind.load.counts.Counts;
import dev.bakeoff.kind.load.driver.Destination;
import dev.bakeoff.kind.load.driver.Feature;
import dev.bakeoff.kind.load.generator.Generator;
import dev.bakeoff.kind.load.generator.Pace;
import dev.bakeoff.kind.load.generator.Phase;
import dev.bakeoff.kind.load.generator.Troubles;
import dev.bakeoff.kind.load.generator.Workload;
import dev.bakeoff.kind.load.options.LoadOptions;
import dev.bakeoff.kind.load.reply.References;
import dev.bakeoff.kind.load.slices.SliceLength;
import dev.bakeoff.kind.load.slices.SlicedLoad;
import dev.bakeoff.kind.load.traffic.Sequence;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.plan.ContenderSpec;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.TrialContext;
import dev.bakeoff.plan.TrialOptions;
import dev.bakeoff.process.scratch.Folders;
import dev.bakeoff.stats.Percentiles;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Quantities;
import dev.bakeoff.text.Words;
import dev.bakeoff.trial.OwnMetrics;
import dev.bakeoff.worker.Jit;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One target under load, with the hooks around each trial. */
final class LoadContender implements Contender {
  private static final Caveat SHARED_SLICES =
      CaveatCode.SHARED_SLICES.general(
          "Whole trials agreed with these slices to about the margin. A smaller error is possible,"
              + " since Bakeoff stops only a contender's own services between its slices. Make each"
              + " server its contender's own service, or confirm with --order rounds.");

  /** How often a warm-up is repeated at most while Bakeoff's own code is being compiled. */
  private static final int MOST_EXTENSIONS = 10;

  private final ContenderSpec contender;
  private final Options options;
  private final Pace pace;
  private final OwnMetrics ownMetrics;
  private final Shared shared;
  private final TrialContext trial;
  private final History history;

  /**
   * What the contenders of one case have in common.
   *
   * @param percentiles those that the study is judged by, which trials may not have anyway
   */
  record Shared(
      References references,
      SliceLength sliceLength,
      boolean hasServices,
      List<Metric> percentiles,
      Map<String, History> histories) {}

  /**
   * What is remembered of a contender. One with services of its own is made anew for each trial.
   */
  static final class History {
    private final StepLedger ledger = new StepLedger();
    private final Overload overload = new Overload();
    private final int number;
    private double lastMaxRate;

    History(int number) {
      this.number = number;
    }
  }

  LoadContender(ContenderSpec contender, Shared shared, TrialContext trial) {
    this.contender = contender;
    this.options = contender.options();
    this.pace = Pace.of(options);
    this.ownMetrics = TrialOptions.ownMetrics(options, LoadMetrics.NAMES);
    this.shared = shared;
    this.trial = trial;
    this.history =
        shared
            .histories()
            .computeIfAbsent(contender.name(), name -> new History(shared.histories().size()));
  }

  @Override
  public Outcome measure(int round, Turns turns) {
    Path metricsFile = trial.context().scratch("metrics.jsonl");
    Path output = trial.context().scratch("conclude");
    try {
      Outcome outcome =
          trial
              .hooks()
              .around(
                  trial.context(),
                  Map.of(OwnMetrics.FILE_VARIABLE, metricsFile.toString()),
                  output,
                  () -> load(round, turns));
      Outcome whole =
          outcome.ok() ? ownMetrics.addTo(outcome, List.of(output), metricsFile) : outcome;
      return Percentiles.addTo(whole, shared.percentiles());
    } catch (IOException e) {
      throw BadInput.cannot("read the output of --conclude", e);
    } finally {
      List.of(metricsFile, output).forEach(Folders::delete);
    }
  }

  private Outcome load(int round, Turns turns) {
    // A hook may have written its files again.
    Workload usual = Workload.of(contender, shared.references(), trial.context().masker());
    Workload workload =
        new Workload(
            usual.destination(),
            usual.traffic(),
            usual.expected().asModel(shared.references().isModel(history)));
    Outcome outcome = loadWithSchema(workload, new Sequence(trial.context().seed(), round), turns);
    if (!outcome.ok()) {
      shared.references().failed(history);
    }
    return outcome;
  }

  /** A managed server can only be asked for its schema now that it is up. */
  private Outcome loadWithSchema(Workload given, Sequence sequence, Turns turns) {
    Workload workload;
    try {
      workload = given.withSchema(contender, trial.context().interruption());
    } catch (IOException e) {
      return unreachable(e);
    } catch (BadInput e) {
      // A call that is right today may not fit another commit's schema.
      if (contender.revision() == null) {
        throw e;
      }
      return Outcome.failed(String.valueOf(e.getMessage()));
    }
    return load(workload, sequence, turns);
  }

  private Outcome load(Workload workload, Sequence sequence, Turns turns) {
    try (Generator generator =
        new Generator(workload, pace, sequence, trial.context().interruption())) {
      options.find(LoadOptions.CLIENT_CPUS).ifPresent(generator::pin);
      Optional<Outcome> turnedAway =
          workload.traffic().hasBefore() ? prepareUsers(generator) : Optional.empty();
      if (turnedAway.isPresent()) {
        return turnedAway.get();
      }
      Counts warmup = new Counts();
      if (pace.burst() || !pace.warmup().isZero()) {
        Pace before = pace.burst() ? pace : pace.lasting(pace.warmup());
        Generator.Result result = warmUp(generator, before, turns);
        warmup = result.counts();
        // A server that never answered would only be waited for a second time.
        if (result.abortReason() != null || (warmup.requests() > 0 && !warmup.anyReply())) {
          return outcome(workload, result, before);
        }
      }
      if (turns.isProfiled()) {
        return profiled(workload, generator, sequence, warmup);
      }
      history.ledger.note(warmup);
      Outcome outcome;
      if (options.get(LoadOptions.FIND_MAX_RATE)) {
        outcome = search(workload, generator, sequence);
      } else {
        outcome =
            turns.areSliced()
                ? inSlices(workload, generator, turns, warmup)
                : whole(workload, generator);
      }
      generator.keepSecrets();
      return outcome.with(Fact.WARMUP_REQUESTS, warmup.requests());
    } catch (IOException e) {
      return unreachable(e);
    }
  }

  private static Outcome unreachable(IOException e) {
    Optional<RuntimeException> ownFault = Troubles.ownFault(e, false);
    if (ownFault.isPresent()) {
      throw ownFault.get();
    }
    return Outcome.failed(Troubles.unreachable(e));
  }

  /** Returns the failure, if any user could not take its steps of {@code before}. */
  private Optional<Outcome> prepareUsers(Generator generator) {
    Generator.Result result = generator.run(pace.ofCount(Long.MAX_VALUE), Phase.Purpose.PREPARE);
    generator.keepSecrets();
    Counts counts = result.counts();
    if (result.abortReason() != null) {
      return Optional.of(Outcome.failed(result.abortReason()));
    }
    return counts.errorCount() == 0
        ? Optional.empty()
        : Optional.of(
            Outcome.failed(
                "the steps of \"before\" went wrong for "
                    + Words.count(counts.errorCount(), "user")
                    + " of "
                    + pace.users()
                    + "\n"
                    + String.join("\n", counts.samples.values())));
  }

  /** A real server takes paths through Bakeoff's code that the stand-in did not. */
  private Generator.Result warmUp(Generator generator, Pace before, Turns turns) {
    boolean mayExtend = !pace.burst() && !options.has(LoadOptions.WARMUP);
    double window = Math.min(Quantities.seconds(pace.warmup()), Jit.WINDOW_SECONDS);
    Generator.Tally tally = generator.newTally();
    for (int extensions = 0; ; extensions++) {
      long compiledBefore = Jit.compilerNanos();
      if (!tally.run(before, pace.burst() ? Phase.Purpose.CONNECT : Phase.Purpose.LOAD)
          // Bakeoff's own compiler costs the server no CPU time, which is all that is sampled.
          || turns.isProfiled()
          || Jit.isQuiet((double) (Jit.compilerNanos() - compiledBefore), window)) {
        return tally.result();
      }
      Generator.awaitIdle(
          System.nanoTime() + 3 * pace.warmup().toNanos(), trial.context().interruption());
      Generator.Result soFar = tally.result();
      // Each repeat waits for whole replies, and beside ones this slow the compiler is no matter.
      boolean isSlow = soFar.counts().meanSeconds() > Quantities.seconds(pace.warmup());
      if (!mayExtend || isSlow || extensions == MOST_EXTENSIONS || !soFar.counts().anyReply()) {
        return soFar;
      }
    }
  }

  private Outcome whole(Workload workload, Generator generator) {
    trial.warmedUp().run();
    generator.startMeasuring();
    Generator.Result result = generator.run(pace);
    Outcome outcome = outcome(workload, result, pace);
    return history.overload.judge(outcome, result, pace, workload.destination(), generator::run);
  }

  private Outcome profiled(
      Workload workload, Generator generator, Sequence sequence, Counts warmup) {
    generator.startMeasuring();
    Pace full =
        options.get(LoadOptions.FIND_MAX_RATE)
            ? pace.atRate(ProfiledLoad.SHARE_OF_MAX_RATE * guessMaxRate(generator))
            : pace;
    int steps = workload.traffic().measuredSteps().size();
    Pace phase =
        ProfiledLoad.offBeat(
            ProfiledLoad.shortened(full, steps, warmup.shares),
            sequence.chance("the profiled rate"));
    trial.warmedUp().run();
    Generator.Result result = generator.run(phase);
    trial.measured().run();
    generator.keepSecrets();
    return result.abortReason() != null
        ? Outcome.failed(result.abortReason())
        : new LoadMetrics(result, phase)
            .outcome(workload.destination().target(), ProfiledLoad.withoutLimitsOnSpeed(options));
  }

  /** An earlier trial's result, or else what a closed loop reaches. */
  private double guessMaxRate(Generator generator) {
    if (history.lastMaxRate > 0) {
      return history.lastMaxRate;
    }
    Pace closed = pace.lasting(requireNonNull(pace.duration()).dividedBy(2));
    return new LoadMetrics(generator.run(closed), closed).value(LoadMetrics.THROUGHPUT);
  }

  private Outcome search(Workload workload, Generator generator, Sequence sequence) {
    generator.startMeasuring();
    double guess = guessMaxRate(generator);
    trial.warmedUp().run();
    Capacity capacity =
        new Capacity(generator, pace, workload.destination().target(), options, trial.context());
    // Rivals that took the same step would round alike, and repeat one wrong ratio in every round.
    double chance = sequence.chance("the first rate of contender " + history.number);
    Capacity.Found found = capacity.search(guess, history.lastMaxRate > 0, chance);
    // A request that always fails would drive the search down to a rate at which it is never drawn.
    capacity.otherCounts(found).forEach(history.ledger::note);
    history.lastMaxRate = found.outcome().values().getOrDefault(LoadMetrics.MAX_RATE, 0.0);
    return history.ledger.complete(found.outcome(), found.counts(), workload, options);
  }

  private Outcome inSlices(Workload workload, Generator generator, Turns turns, Counts warmup) {
    Destination destination = workload.destination();
    boolean mayRepeat =
        destination.target().protocol().has(Feature.METHODS)
            && workload.traffic().hasOnlyIdempotentRequests();
    SlicedLoad slices =
        new SlicedLoad(
            generator,
            pace,
            turns,
            shared.sliceLength(),
            mayRepeat,
            trial.context().interruption());
    Outcome outcome = outcome(workload, slices.run(warmup, trial.warmedUp()), pace);
    boolean usesOthersServers =
        shared.hasServices()
            || (contender.services().isEmpty() && !destination.target().isEmbedded());
    return usesOthersServers && outcome.ok() ? outcome.withCaveat(SHARED_SLICES) : outcome;
  }

  private Outcome outcome(Workload workload, Generator.Result result, Pace ofPhase) {
    if (result.abortReason() != null) {
      return Outcome.failed(result.abortReason());
    }
    return history.ledger.complete(
        new LoadMetrics(result, ofPhase).outcome(workload.destination().target(), options),
        result.counts(),
        workload,
        options);
  }
}
