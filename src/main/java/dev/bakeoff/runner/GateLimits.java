package dev.bakeoff.runner;

import dev.bakeoff.model.Gate;
import dev.bakeoff.plan.CaseSpec;
import dev.bakeoff.plan.ContenderKind;
import dev.bakeoff.stats.RequestResult;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Quantities;
import java.util.List;

/** Reads the values of {@code --fail-if-worse}, and checks them against what a study measures. */
final class GateLimits {
  private GateLimits() {}

  /** Reads {@code [METRIC[@REQUEST]=]PERCENT}. A request's name may hold any of those signs. */
  static Gate.Limit read(String text) {
    if (text.matches("[^@]*%[,\\s]+\\S.*")) {
      throw new BadInput("'" + text + "' holds several limits; give each one separately");
    }
    int equals = text.lastIndexOf('=');
    double share = Quantities.percent(text.substring(equals + 1).strip());
    if (equals < 0) {
      return new Gate.Limit(null, null, share);
    }
    // Reports put a statement of several lines on one.
    String figure = text.substring(0, equals).strip().replaceAll("\\s*\\n\\s*", " ");
    int at = figure.indexOf('@');
    if (figure.isEmpty() || at == figure.length() - 1) {
      throw new BadInput(
          "'" + text + "' must be PERCENT, METRIC=PERCENT or METRIC@REQUEST=PERCENT");
    }
    String metric = at == 0 ? RequestResult.MEAN.name() : figure.substring(0, Math.max(0, at));
    // After any other metric, the sign is a part of its name, as in recall@10.
    return RequestResult.isMetric(metric)
        ? new Gate.Limit(metric, figure.substring(at + 1).strip(), share)
        : new Gate.Limit(figure, null, share);
  }

  /**
   * Refuses a limit on a metric that the study will lack, or of which nothing says what is worse.
   */
  static void check(Gate gate, ContenderKind kind, List<CaseSpec> samples) {
    for (String metric : gate.metrics()) {
      try {
        kind.metricNamed(ReportOptions.FAIL_IF_WORSE, metric, samples);
      } catch (BadInput unknown) {
        throw metric.contains("@") && kind.describesRequests()
            ? new BadInput(
                "--fail-if-worse "
                    + metric
                    + ": a request has only latency_mean, latency_max and percentiles such as"
                    + " latency_p99, and the same of first_byte, first_event and event_gap")
            : unknown;
      }
    }
  }
}
