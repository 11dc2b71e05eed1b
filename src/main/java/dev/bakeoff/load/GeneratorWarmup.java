package dev.bakeoff.load;

import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.load.driver.Request;
import dev.bakeoff.load.driver.StandIn;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Quantities;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;

/**
 * Warms the generator's code on a stand-in, so that the first contender does not pay for the JIT.
 */
final class GeneratorWarmup {
  private static final Duration SLICE = Duration.ofMillis(150);

  private static final double LONGEST_SECONDS = 10;

  private final Set<String> done = new HashSet<>();

  void once(
      Request request,
      Pace pace,
      Expectations expected,
      boolean mayStartLater,
      RunContext context) {
    String kind =
        request.target().protocol().scheme()
            + request.route().http2()
            + request.keepAlive()
            + expected.readsBody()
            + (pace.rate() > 0);
    // A mistyped port should fail at once, not after the rehearsal.
    if (done.contains(kind) || (!mayStartLater && Listeners.noneFor(request))) {
      return;
    }
    done.add(kind);
    // A short study is not worth a long rehearsal: 0.5 s for trials of 0.2 s, all of it from 2 s.
    double limit =
        Math.min(
            LONGEST_SECONDS,
            pace.duration() == null
                ? 0.5 + (double) pace.requests() / 5000
                : 2.5 * Math.pow(Quantities.seconds(pace.duration()), 2) + 0.4);
    Pace brisk =
        new Pace(
            Math.max(4, Math.min(pace.connections(), 32)),
            1,
            SLICE,
            Long.MAX_VALUE,
            pace.rate() > 0 ? 10_000 : 0,
            false,
            Duration.ZERO,
            Duration.ZERO);

    try {
      StandIn standIn = request.target().protocol().standIn().start(request);
      try {
        long end = System.nanoTime() + (long) (limit * 1e9);
        for (int quiet = 0; quiet < 3 && System.nanoTime() < end; ) {
          Jit jit = new Jit();
          try (Generator generator =
              new Generator(
                  standIn.request(), brisk, expected.forWarmup(), context.interruption())) {
            Generator.Result result = generator.run(brisk, false);
            if (result.abortReason() != null || !result.counts().anyReply()) {
              throw new IOException(
                  requireNonNullElse(result.abortReason(), result.counts().samples.toString()));
            }
          }
          Jit.awaitIdle(end, context.interruption());
          quiet = jit.wasQuiet() ? quiet + 1 : 0;
        }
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
