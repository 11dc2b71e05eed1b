package dev.bakeoff.kind.load.generator;

import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.kind.load.Listeners;
import dev.bakeoff.kind.load.driver.Destination;
import dev.bakeoff.kind.load.driver.StandIn;
import dev.bakeoff.kind.load.options.TrafficOptions;
import dev.bakeoff.kind.load.reply.Expectations;
import dev.bakeoff.kind.load.traffic.Sequence;
import dev.bakeoff.kind.load.traffic.Traffic;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.secret.Masker;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;

/**
 * Warms the generator's code on a stand-in, so that the first contender does not pay for the JIT.
 */
public final class GeneratorWarmup {
  private static final Duration SLICE = Duration.ofMillis(150);

  private static final double LONGEST_SECONDS = 0.6;

  private final Set<String> done = new HashSet<>();

  public void once(
      Destination destination,
      Pace pace,
      Expectations expected,
      boolean mayStartLater,
      RunContext context) {
    String kind =
        destination.target().protocol().scheme()
            + destination.route().http2()
            + (destination.route().streams() > 1)
            + destination.target().isEmbedded()
            + destination.keepAlive()
            + expected.readsBody()
            + (pace.rate() > 0);
    // A mistyped port should fail at once, not after the rehearsal.
    if (done.contains(kind) || (!mayStartLater && Listeners.noneFor(destination))) {
      return;
    }
    done.add(kind);
    // The user is waiting for the first request. The first trial's own warm-up does the rest.
    long end = System.nanoTime() + (long) (LONGEST_SECONDS * 1e9);
    Pace brisk =
        new Pace(
            Math.max(4, Math.min(pace.users(), 32)),
            1,
            SLICE,
            Long.MAX_VALUE,
            pace.rate() > 0 ? 10_000 : 0,
            false,
            Duration.ZERO,
            Duration.ZERO);

    try {
      StandIn standIn = destination.target().protocol().standIn().start(destination);
      try {
        Workload rehearsal =
            new Workload(
                standIn.destination(),
                new Traffic(
                    TrafficOptions.mix(standIn.requests(), destination.target().protocol()),
                    standIn.destination(),
                    new Masker()),
                expected.forWarmup());
        do {
          try (Generator generator =
              new Generator(rehearsal, brisk, new Sequence(0, 1), context.interruption())) {
            Generator.Result result = generator.run(brisk);
            if (result.abortReason() != null || !result.counts().anyReply()) {
              throw new IOException(
                  requireNonNullElse(result.abortReason(), result.counts().samples.toString()));
            }
          }
        } while (System.nanoTime() < end);
      } finally {
        standIn.server().close();
      }
    } catch (IOException e) {
      context.notice(
          "Could not warm the load generator ("
              + BadInput.explain(e)
              + "), so the first round may be slow.");
    }
  }
}
