package dev.bakeoff.journal;

import dev.bakeoff.model.Evidence;
import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Spread;
import dev.bakeoff.text.BadInput;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Turns a trial's evidence into the {@code details} of its line, which are text, and back. */
final class Details {
  private static final List<Detail<?>> ALL =
      List.of(
          new Detail<>("exit_code", Fact.EXIT_CODE, Notation.EXIT_CODE),
          new Detail<>("exit_code_listed", Fact.EXIT_CODE_LISTED, Notation.BOOLEAN),
          new Detail<>("setup_failed", Fact.SETUP_FAILED, Notation.BOOLEAN),
          new Detail<>("absence", Fact.ABSENCE, Notation.ABSENCE),
          new Detail<>("waiting_share", Fact.WAITING_SHARE, Notation.DOUBLE),
          new Detail<>("histogram", Fact.LATENCIES, Notation.LATENCIES),
          new Detail<>("times", Fact.TIMES, Notation.STEP_TIMES.lines()),
          new Detail<>("events", Fact.EVENTS, Notation.EVENT_COUNT.lines()),
          new Detail<>("thin", Fact.THIN_METRICS, Notation.NAMES),
          new Detail<>("client_cpu_seconds", Fact.GENERATOR_CPU_SECONDS, Notation.DOUBLE),
          new Detail<>("rates", Fact.RATE_TRIES, Notation.RATE_TRY.lines()),
          new Detail<>("all_requests", Fact.ALL_REQUESTS, Notation.LONG),
          new Detail<>("by_request", Fact.BY_REQUEST, Notation.REQUEST.lines()),
          new Detail<>("pairs_by_place", Fact.PAIRS_BY_PLACE, Notation.BOOLEAN),
          new Detail<>("replies", Fact.REPLIES, Notation.REPLY_COUNT.lines()),
          new Detail<>("warmup_requests", Fact.WARMUP_REQUESTS, Notation.LONG),
          new Detail<>("slices", Fact.SLICES, Notation.INTEGER),
          new Detail<>("unqueued", Fact.UNQUEUED, Notation.VALUES),
          new Detail<>("crowded", Fact.CROWDED, Notation.BOOLEAN),
          new Detail<>("waited_for_quiet", Fact.WAITED_FOR_QUIET, Notation.DOUBLE),
          new Detail<>("extension", Fact.EXTENSION, Notation.BOOLEAN),
          new Detail<>("dropped", Fact.DROPPED, Notation.INTEGER.lines()),
          new Detail<>("shard", Fact.SHARD, Notation.INTEGER));

  /** Each of {@link Fact#SPREADS} is a detail of its own, whose name ends with the metric's. */
  private static final String SPREAD_OF = "summary of ";

  private Details() {}

  private record Detail<T>(String name, Fact<T> fact, Notation<T> notation) {
    Optional<String> textIn(Evidence evidence) {
      return evidence.get(fact).map(notation.write());
    }

    Evidence addTo(Evidence evidence, String text) {
      return evidence.with(fact, read(name, text, notation));
    }
  }

  static Map<String, String> of(Evidence evidence) {
    Map<String, String> details = new LinkedHashMap<>();
    for (Detail<?> detail : ALL) {
      detail.textIn(evidence).ifPresent(text -> details.put(detail.name, text));
    }
    evidence
        .get(Fact.SPREADS)
        .orElse(Map.of())
        .forEach(
            (metric, spread) ->
                details.put(SPREAD_OF + metric, Notation.SPREAD.write().apply(spread)));
    evidence.get(Fact.UNKNOWN).ifPresent(details::putAll);
    return details;
  }

  static Evidence evidence(Map<String, String> details) {
    Evidence evidence = Evidence.NONE;
    Map<String, Spread> spreads = new LinkedHashMap<>();
    Map<String, String> unknown = new LinkedHashMap<>();
    for (Map.Entry<String, String> entry : details.entrySet()) {
      String name = entry.getKey();
      String text = entry.getValue();
      Optional<Detail<?>> known = ALL.stream().filter(each -> each.name.equals(name)).findFirst();
      if (known.isPresent()) {
        evidence = known.get().addTo(evidence, text);
      } else if (name.startsWith(SPREAD_OF)) {
        spreads.put(name.substring(SPREAD_OF.length()), read(name, text, Notation.SPREAD));
      } else {
        unknown.put(name, text);
      }
    }
    evidence = spreads.isEmpty() ? evidence : evidence.with(Fact.SPREADS, spreads);
    return unknown.isEmpty() ? evidence : evidence.with(Fact.UNKNOWN, unknown);
  }

  private static <T> T read(String name, String text, Notation<T> notation) {
    try {
      return notation.read().apply(text);
    } catch (RuntimeException e) {
      throw new BadInput("the detail \"" + name + "\" is damaged: expected " + notation.expected());
    }
  }
}
