package dev.bakeoff.stats;

import dev.bakeoff.model.RequestFigures;
import dev.bakeoff.model.Trial;

/**
 * How often one request went wrong for a contender, over all its trials.
 *
 * @param unanswered the errors that have no latency, which are all but the time-outs
 */
public record RequestErrors(long sent, long errors, long unanswered) {
  /** Shares of errors that are no further apart than this are alike. */
  private static final double WIDEST_GAP = 0.05;

  /** A rare request's share is noisy, so a gap must also be this many standard errors wide. */
  private static final double BEYOND_CHANCE = 3;

  public static RequestErrors of(ContenderResult contender, String request) {
    long sent = 0;
    long errors = 0;
    long unanswered = 0;
    for (Trial trial : contender.trials()) {
      RequestFigures own = RequestResult.figures(trial.outcome(), request).orElse(null);
      if (own != null) {
        sent += own.count();
        errors += own.errors();
        unanswered += own.errors() == 0 ? 0 : own.count() - own.latencies().nanos().getTotalCount();
      }
    }
    return new RequestErrors(sent, errors, unanswered);
  }

  /** Whether the two have latencies for such different shares that they cannot be compared. */
  boolean spoilLatencies(RequestErrors other) {
    return Math.abs(share(unanswered) - other.share(other.unanswered)) > WIDEST_GAP;
  }

  /** Whether the request went wrong clearly more often than for the baseline, or never worked. */
  boolean exceed(RequestErrors baseline) {
    double gap = share(errors) - baseline.share(baseline.errors);
    if (gap <= WIDEST_GAP) {
      return false;
    }
    double pooled = (double) (errors + baseline.errors) / (double) (sent + baseline.sent);
    double variance = pooled * (1 - pooled) * (1.0 / sent + 1.0 / Math.max(1, baseline.sent));
    return errors == sent || gap > BEYOND_CHANCE * Math.sqrt(variance);
  }

  private double share(long count) {
    return (double) count / (double) Math.max(1, sent);
  }
}
