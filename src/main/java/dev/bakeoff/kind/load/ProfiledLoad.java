package dev.bakeoff.kind.load;

import dev.bakeoff.kind.load.counts.Throughput;
import dev.bakeoff.kind.load.generator.Pace;
import dev.bakeoff.kind.load.options.LoadOptions;
import dev.bakeoff.plan.Options;
import dev.bakeoff.text.Quantities;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;

/** How the load of a profiled trial differs from that of a timed one. */
final class ProfiledLoad {
  /** A rate this far below the highest that held leaves room for the sampler's own work. */
  static final double SHARE_OF_MAX_RATE = 0.8;

  /**
   * This outweighs a server's start, and leaves time for several rounds. With the usual warm-up it
   * ends just before a native server's recording is closed, which happens once a second.
   */
  private static final double SECONDS = 1.3;

  /** With fewer, the first steps of a scenario would weigh more than they do in a timed trial. */
  private static final int PASSES_OF_EACH_USER = 5;

  private ProfiledLoad() {}

  /**
   * The same load for a shorter time, where that leaves the mix of its requests as it is. A count
   * of requests is the work itself, so it stays.
   *
   * @param steps how many requests a user's pass has
   * @param warmup what each user did in it. Without one, the server's first requests are a part of
   *     what is measured, and would weigh more in a shorter trial
   */
  static Pace shortened(Pace pace, int steps, List<Throughput.Share> warmup) {
    double perSecond =
        warmup.stream()
            .filter(user -> user.right() > 0)
            .mapToDouble(user -> (double) user.right() / user.end())
            .sum();
    double seconds =
        Math.max(SECONDS, (double) PASSES_OF_EACH_USER * pace.users() * steps / perSecond);
    return pace.duration() == null || seconds >= Quantities.seconds(pace.duration())
        ? pace
        : pace.lasting(Duration.ofNanos((long) (seconds * 1e9)));
  }

  /**
   * The same load at a rate that is 1% to 5% lower. A round rate keeps step with the kernel's tick,
   * so that a sampler which goes by that would see each request at the same few points.
   *
   * @param chance from 0 to 1, and the same for all of a round's contenders
   */
  static Pace offBeat(Pace pace, double chance) {
    return new Pace(
        pace.users(),
        pace.threads(),
        pace.duration(),
        pace.requests(),
        pace.rate() * (0.99 - 0.04 * chance),
        pace.burst(),
        pace.warmup(),
        pace.thinkTime());
  }

  /** Its requests must still go right, but a sampler slows the server. */
  static Options withoutLimitsOnSpeed(Options options) {
    return IntStream.range(0, options.count(LoadOptions.SLO))
        .filter(i -> options.all(LoadOptions.SLO).get(i).metric().equals(LoadMetrics.ERROR_RATE))
        .mapToObj(i -> options.only(LoadOptions.SLO, i))
        .findFirst()
        .orElse(options.without(LoadOptions.SLO));
  }
}
