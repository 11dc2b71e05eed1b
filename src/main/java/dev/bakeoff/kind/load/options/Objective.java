package dev.bakeoff.kind.load.options;

import dev.bakeoff.kind.load.LoadMetrics;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Timing;
import dev.bakeoff.text.Amounts;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Quantities;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One limit of {@code --slo}, such as {@code latency_p99<50ms}. */
public record Objective(
    String text, Metric metric, boolean isCeiling, boolean inclusive, double limit) {
  private static final Pattern FORM = Pattern.compile("\\s*(\\w+)\\s*([<>])(=?)\\s*(.+?)\\s*");

  public static Objective parse(String text) {
    Matcher parts = FORM.matcher(text);
    if (!parts.matches()) {
      throw new BadInput(
          "'" + text + "' is not a limit such as latency_p99<50ms; quote it for the shell");
    }
    Metric metric = metric(parts.group(1));
    boolean isCeiling = parts.group(2).equals("<");
    LoadOptions.refuse(
        isCeiling != metric.lowerIsBetter(),
        "'" + text + "' asks for " + metric.name() + " to be bad; turn the sign round");
    return new Objective(
        text.strip(), metric, isCeiling, !parts.group(3).isEmpty(), limit(parts.group(4), metric));
  }

  private static Metric metric(String name) {
    return Stream.of(LoadMetrics.ERROR_RATE, LoadMetrics.THROUGHPUT, Timing.EVENTS_PER_SECOND)
        .filter(metric -> metric.name().equals(name))
        .findFirst()
        .or(() -> Timing.metric(name))
        .orElseThrow(
            () ->
                new BadInput(
                    "there is no limit on "
                        + name
                        + "; choose from latency_p99 or another percentile, latency_mean,"
                        + " latency_max, the same of first_byte, first_event and event_gap,"
                        + " error_rate, throughput and events_per_second"));
  }

  private static double limit(String text, Metric metric) {
    OptionalDouble bare = Quantities.number(text);
    if (!metric.lowerIsBetter()) {
      return Quantities.number(text.replaceFirst("\\s*/s$", ""))
          .orElseThrow(() -> new BadInput("'" + text + "' is not a number for each second"));
    }
    boolean isTime = metric.unit().equals("s");
    LoadOptions.refuse(
        bare.isPresent() && bare.getAsDouble() != 0,
        "the limit of " + metric.name() + " needs its unit, as in " + text + (isTime ? "ms" : "%"));
    return isTime ? Quantities.seconds(Quantities.duration(text)) : Quantities.percent(text);
  }

  /** Nothing is below zero, so "under 0" means none. */
  public boolean holds(double value) {
    return value == limit ? inclusive || limit == 0 : isCeiling == (value < limit);
  }

  public String describe(double value) {
    if (Double.isNaN(value)) {
      return text + ", since no reply was a stream with such events";
    }
    return text
        + ", with "
        + (metric.equals(LoadMetrics.ERROR_RATE)
            ? Amounts.percent(value)
            : Amounts.format(value, metric.unit()));
  }
}
