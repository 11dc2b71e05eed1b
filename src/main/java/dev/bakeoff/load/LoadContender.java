package dev.bakeoff.load;

import dev.bakeoff.engine.Contender;
import dev.bakeoff.load.driver.Request;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.process.scratch.Folders;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.secrets.Secrets;
import dev.bakeoff.trial.Hooks;
import dev.bakeoff.trial.OwnMetrics;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** One target under load, with the hooks around each trial. */
final class LoadContender implements Contender {
  private final Request request;
  private final Pace pace;
  private final Expectations expected;
  private final LoadOptions options;
  private final OwnMetrics ownMetrics;
  private final Hooks hooks;
  private final Runnable measuring;

  LoadContender(
      Request request,
      LoadOptions options,
      Expectations expected,
      Hooks hooks,
      Runnable measuring) {
    this.measuring = measuring;
    this.request = request;
    this.pace = options.pace();
    this.expected = expected;
    this.options = options;
    this.ownMetrics = options.ownMetrics();
    this.hooks = hooks;
  }

  @Override
  public Outcome measure(int round) {
    Path metricsFile = hooks.context().scratch("metrics.jsonl");
    Path output = hooks.context().scratch("conclude");
    try {
      Outcome outcome =
          hooks.around(
              options.prepare,
              options.conclude,
              Map.of(OwnMetrics.FILE_VARIABLE, metricsFile.toString()),
              output,
              this::load);
      if (outcome.ok()) {
        return ownMetrics.addTo(outcome, List.of(output), metricsFile);
      }
      // Servers echo what they were sent.
      List<String> secrets =
          Stream.concat(
                  Stream.of(request.target().url()),
                  request.headers().stream()
                      .map(header -> header.getKey() + ": " + header.getValue()))
              .toList();
      return outcome.rejected(
          outcome.status(), Secrets.mask(String.valueOf(outcome.reason()), secrets));
    } catch (IOException e) {
      throw BadInput.cannot("read the output of --conclude", e);
    } finally {
      List.of(metricsFile, output).forEach(Folders::delete);
    }
  }

  private Outcome load() {
    try (Generator generator =
        new Generator(request, pace, expected, hooks.context().interruption())) {
      long warmups = 0;
      if (pace.burst() || !pace.warmup().isZero()) {
        Pace before = pace.burst() ? pace : pace.lasting(pace.warmup());
        Jit jit = new Jit();
        Generator.Result result = generator.run(before, pace.burst());
        if (!jit.wasQuiet()) {
          // A real server takes paths through the code that the stand-in did not.
          Jit.awaitIdle(
              System.nanoTime() + 3 * pace.warmup().toNanos(), hooks.context().interruption());
        }
        warmups = result.counts().requests();
        // A server that never answered would only be waited for a second time.
        if (result.abortReason() != null || (warmups > 0 && !result.counts().anyReply())) {
          return outcome(result, before);
        }
      }
      measuring.run();
      return outcome(generator.run(pace, false), pace)
          .withDetail("warmup_requests", Long.toString(warmups));
    } catch (IOException e) {
      Optional<RuntimeException> ownFault = Troubles.ownFault(e, false);
      if (ownFault.isPresent()) {
        throw ownFault.get();
      }
      return Outcome.failed(Troubles.unreachable(e));
    }
  }

  private Outcome outcome(Generator.Result result, Pace ofPhase) {
    return result.abortReason() != null
        ? Outcome.failed(result.abortReason())
        : new Figures(result, ofPhase).outcome(request.target(), options);
  }
}
