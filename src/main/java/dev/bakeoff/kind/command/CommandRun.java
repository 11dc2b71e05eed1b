package dev.bakeoff.kind.command;

import dev.bakeoff.engine.Turns;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.ExitCode;
import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Status;
import dev.bakeoff.plan.Options;
import dev.bakeoff.process.BashLine;
import dev.bakeoff.process.Exit;
import dev.bakeoff.process.HashSeed;
import dev.bakeoff.process.Launch;
import dev.bakeoff.process.OutputLost;
import dev.bakeoff.process.OwnFault;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.process.RunQueue;
import dev.bakeoff.process.Sink;
import dev.bakeoff.process.SlicedProcess;
import dev.bakeoff.process.Tail;
import dev.bakeoff.process.linux.Accounts;
import dev.bakeoff.profile.SampledProgram;
import dev.bakeoff.profile.SampledProgram.Ended;
import dev.bakeoff.profile.Sampling;
import dev.bakeoff.stats.ExitCodes;
import dev.bakeoff.text.Amounts;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Quantities;
import dev.bakeoff.trial.OwnMetrics;
import dev.bakeoff.trial.SameOutput;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Runs a command once, and turns its exit, output and metrics into an outcome. */
final class CommandRun {
  private static final int MOST_NAMES = 3;
  private static final String PADDING = "BAKEOFF_PADDING";
  private static final int LEAST_PADDING = 32;
  private static final int PAGE_BYTES = 4096;

  /** It discards as cheaply as /dev/null, for which GNU grep stops at its first match. */
  private static final Sink DISCARDED = new Sink.ToFile(Path.of("/dev/zero"));

  private record Ran(Exit exit, double waitingShare, double parallelShare) {}

  private final CommandSettings settings;
  private final List<String> words;
  private final CommonPlace commonPlace;
  private final SampledProgram sampled;
  private final RunContext context;
  private final Path stdout;
  private final Path stderr;
  private final Path metricsFile;

  CommandRun(
      CommandSettings settings,
      boolean caseNeedsShell,
      CommonPlace commonPlace,
      SampledProgram sampled,
      RunContext context) {
    this.commonPlace = commonPlace;
    this.sampled = sampled;
    this.settings = settings;
    this.words = settings.words(settings.command(), caseNeedsShell);
    this.context = context;
    stdout = context.scratch("stdout");
    stderr = context.scratch("stderr");
    metricsFile = context.scratch("metrics.jsonl");
  }

  /** Without {@code sameOutput}, as in a warm-up, the output is not compared. */
  Outcome once(
      int round, Turns turns, Map<String, String> variables, @Nullable SameOutput sameOutput) {
    try {
      BooleanSupplier wasCrowded = turns.areSliced() ? () -> false : RunQueue.watch();
      Outcome outcome =
          turns.isProfiled()
              ? profiled(round, variables)
              : launch(round, turns, variables, null).outcome();
      boolean crowded = wasCrowded.getAsBoolean();
      if (outcome.ok()) {
        outcome = settings.ownMetrics().addTo(outcome, List.of(stdout, stderr), metricsFile);
        outcome = crowded ? CommandQueueing.crowded(outcome) : outcome;
      }
      SameOutput.Mode mode = settings.options().orNull(CommandOptions.SAME_OUTPUT);
      // A sampled JVM names its agents on its standard error, which may be a part of the output.
      if (outcome.ok() && sameOutput != null && mode != null && !turns.isProfiled()) {
        Optional<String> difference = sameOutput.check(settings.name(), stdout, mode);
        if (difference.isPresent()) {
          return outcome.rejected(Status.WRONG, difference.get());
        }
      }
      return outcome;
    } catch (IOException e) {
      throw OwnFault.cannot(
          "keep the output of " + settings.name() + " in " + stdout.getParent() + " ($TMPDIR)", e);
    } finally {
      List.of(stdout, stderr, metricsFile).forEach(file -> file.toFile().delete());
    }
  }

  private Outcome profiled(int round, Map<String, String> variables) throws IOException {
    return sampled.profile(round, "", sampling -> launch(round, Turns.WHOLE, variables, sampling));
  }

  private Ended launch(
      int round, Turns turns, Map<String, String> variables, @Nullable Sampling sampling)
      throws IOException {
    Options options = settings.options();
    Map<String, String> environment = new LinkedHashMap<>(settings.environment());
    environment.putAll(variables);
    environment.put(OwnMetrics.FILE_VARIABLE, metricsFile.toString());
    environment.put(PADDING, padding(round));
    if (turns.areSliced()) {
      HashSeed.addTo(environment, round);
    }
    if (settings.input() != null && !Files.isReadable(settings.input())) {
      return new Ended(Outcome.failed("cannot read the --input file " + settings.input()), null, 1);
    }
    // Output is kept in files and examined afterwards, so that examining it is not timed.
    boolean keepErrors = settings.ownMetrics().readsOutput();
    boolean keepOutput = keepErrors || settings.comparesOutput();
    Tail tail = new Tail();
    OptionalInt place = commonPlace.in(round, turns);
    Ran ran;
    try (OutputStream out =
            keepOutput ? Files.newOutputStream(stdout) : OutputStream.nullOutputStream();
        OutputStream err = keepErrors ? Files.newOutputStream(stderr) : tail) {
      Launch launch =
          new Launch(
              sampling == null ? words : sampling.command(words),
              settings.directory(),
              sampling == null ? environment : sampling.environment(environment),
              settings.input(),
              keepOutput ? new Sink.Piped(out) : destination(),
              shown() && !keepErrors ? context.shownErrors().sink() : new Sink.Piped(err),
              options.orNull(CommandOptions.TIMEOUT),
              options.get(CommandOptions.TREE_MEMORY),
              options.get(CommandOptions.KEEP_PROCESSES));
      try {
        ran =
            turns.areSliced()
                ? inSlices(launch, place, turns)
                : new Ran(context.launcher().measure(launch), 0, 0);
      } catch (OutputLost e) {
        throw e;
      } catch (IOException e) {
        return new Ended(Outcome.failed("could not run it: " + BadInput.explain(e)), null, 1);
      }
    }
    turns.finish();
    if (keepOutput) {
      deliver(keepErrors);
    }
    Outcome outcome = outcome(ran.exit, keepErrors ? Tail.of(stderr) : tail);
    if (outcome.ok() && sampling == null) {
      sampled.noteTimed(ran.exit);
    }
    return new Ended(withTimeOffCpu(outcome, ran, turns, place), ran.exit, 1);
  }

  private Outcome withTimeOffCpu(Outcome measured, Ran ran, Turns turns, OptionalInt place) {
    Outcome outcome = measured;
    Exit.OffCpu offCpu = ran.exit.offCpu();
    if (outcome.ok() && offCpu != null && offCpu.sleptSeconds() > 0) {
      outcome =
          outcome.with(Fact.WAITING_SHARE, offCpu.sleptSeconds() / PilotTimes.seconds(outcome));
    }
    return turns.areSliced()
        ? commonPlace.note(
            CommandSlices.noteWaiting(outcome, ran.waitingShare),
            ran.parallelShare,
            place.isPresent())
        : CommandQueueing.ofWholeTrial(outcome, ran.exit.queuedSeconds());
  }

  private Ran inSlices(Launch launch, OptionalInt place, Turns turns) throws IOException {
    if (commonPlace.hasSeenParallel()) {
      turns.needQuiet();
    }
    try (SlicedProcess process = context.launcher().hold(launch, place)) {
      do {
        turns.await();
      } while (process.runSlice(CommandSlices.milliseconds(turns)));
      return new Ran(process.end(), process.waitingShare(), process.parallelShare());
    }
  }

  /**
   * The environment's size moves the stack, which can shift a time by a few percent. So the size is
   * the same for all in a round, whatever their scratch files are called, and another in each
   * round.
   */
  private String padding(int round) {
    int ownPart = String.valueOf(metricsFile.getFileName()).length();
    return "x".repeat(LEAST_PADDING + new SplittableRandom(round).nextInt(PAGE_BYTES) - ownPart);
  }

  private Outcome outcome(Exit exit, Tail errors) {
    Options options = settings.options();
    Duration timeout = options.orNull(CommandOptions.TIMEOUT);
    Outcome outcome = Outcome.measured(exit.usage());
    if (exit.cutShort() || !settings.accepts(exit.code())) {
      String cause =
          exit.describe()
              + (exit.timedOut() && timeout != null
                  ? " after " + Amounts.format(Quantities.seconds(timeout), "s")
                  : "")
              + (exit.cutShort() ? "" : BashLine.hintOnFailure(words));
      outcome = Outcome.failed(errors.after(cause));
    } else if (options.get(CommandOptions.TREE_MEMORY)
        && context.launcher().accountsFully()
        && !outcome.has(Accounts.TREE_PSS.name())) {
      outcome =
          outcome.withCaveat(
              CaveatCode.NOT_SAMPLED.general(
                  "Some trials ended before tree_pss could be sampled. Use peak_rss for a command"
                      + " this short."));
    }
    if (!exit.killed().isEmpty()) {
      outcome = outcome.withCaveat(leftProcesses(exit.killed()));
    }
    return ExitCodes.noted(outcome, new ExitCode(exit.code()), settings.lists(exit.code()));
  }

  private static Caveat leftProcesses(List<String> names) {
    return CaveatCode.LEFT_PROCESSES.general(
        "It left processes running ("
            + String.join(", ", names.stream().distinct().limit(MOST_NAMES).toList())
            + "), which Bakeoff killed. Their work is not in its figures, and the next run cannot"
            + " use them. End the command with \"wait\" to time them, or use --keep-processes for"
            + " a daemon.");
  }

  private boolean shown() {
    return settings.output().equals("inherit");
  }

  private Sink destination() {
    if (shown()) {
      return context.shownOutput().sink();
    }
    return settings.output().equals("pipe")
        ? new Sink.Piped(OutputStream.nullOutputStream())
        : settings.outputFile().<Sink>map(Sink.ToFile::new).orElse(DISCARDED);
  }

  /** Passes kept output on to where the user asked for it. */
  private void deliver(boolean errorsToo) throws IOException {
    if (shown()) {
      context.shownOutput().print(stdout);
      if (errorsToo) {
        context.shownErrors().print(stderr);
      }
    } else if (settings.outputFile().isPresent()) {
      try (OutputStream file = Files.newOutputStream(settings.outputFile().get())) {
        Files.copy(stdout, file);
      } catch (IOException e) {
        throw OwnFault.cannot("write the --output file " + settings.outputFile().get(), e);
      }
    }
  }
}
