package dev.bakeoff.importer;

import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.Status;
import dev.bakeoff.model.StudyHeader;
import dev.bakeoff.model.Trial;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.ContenderResult;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Bakeoff's own journals, for comparing them with each other. Each contender is a benchmark. */
final class JournalImport {

  private static final Metric PARSE_TIME = Metric.seconds("parse_time");
  private static final Metric DECODE_TIME = Metric.seconds("decode_time");

  private JournalImport() {}

  /**
   * The run with the units and directions that {@code --metric} gives, and as its primary would
   * have had it measured.
   */
  static Run described(Run run, Metrics metrics, @Nullable String primary) {
    boolean byParsing =
        run.study().kind().equals(StudyHeader.FORMATS)
            && PARSE_TIME.name().equalsIgnoreCase(primary);
    Map<Metric, Metrics.Scaled> replacements = new HashMap<>();
    return run.mapped(
        record -> {
          List<Trial> trials = new ArrayList<>();
          for (Trial trial : record.trials()) {
            Outcome outcome =
                Metrics.converted(
                    byParsing ? withParseTime(trial.outcome()) : trial.outcome(),
                    metric -> replacements.computeIfAbsent(metric, metrics::recorded));
            trials.add(new Trial(trial.round(), trial.contender(), trial.elapsed(), outcome));
          }
          return new CaseRecord(record.header(), trials, record.ending(), record.profiles());
        });
  }

  /**
   * A library that builds only a tree has no step of its own for parsing, which is its decoding.
   */
  private static Outcome withParseTime(Outcome outcome) {
    Double decoding = outcome.values().get(DECODE_TIME);
    return decoding == null || outcome.has(PARSE_TIME.name())
        ? outcome
        : outcome.withValues(Map.of(PARSE_TIME, decoding));
  }

  static List<ImportedContender> read(Run run) {
    Map<String, String> machine = run.provenance().machine();
    List<ImportedContender> all = new ArrayList<>();
    for (CaseRecord record : run.cases()) {
      // Some caveats, such as drift, are not in the journal but are found by analysing it.
      CaseResult result = CaseResult.of(record, run.study());
      for (ContenderResult contender : result.contenders().all()) {
        all.add(
            series(result, contender)
                .withSetting("the CPU", machine.get("cpu"))
                .withSetting("the CPU count", machine.get("cores"))
                .withSetting("the architecture", machine.get("architecture")));
      }
    }
    return all;
  }

  private static ImportedContender series(CaseResult result, ContenderResult contender) {
    Identity identity = Identity.ofContender(result.header().parameters(), contender.name());
    if (contender.trials().isEmpty()) {
      return ImportedContender.rejected(
          identity, Status.UNSUPPORTED, "its run ended before it was measured");
    }
    ImportedContender series =
        ImportedContender.of(
            identity,
            contender.trials().stream()
                .map(trial -> primaryFirst(trial.outcome(), result.primary()))
                .toList());
    for (Caveat caveat : result.caveats()) {
      // The comparison of the files is not interleaved either, and says so itself.
      if (caveat.concerns(contender.name()) && !caveat.is(CaveatCode.NOT_INTERLEAVED)) {
        series = series.with(new Caveat(caveat.code(), null, caveat.message()));
      }
    }
    return result.record().finished()
        ? series
        : series.with(CaveatCode.UNFINISHED, "Its run was stopped early. Finish it with --resume.");
  }

  private static Outcome primaryFirst(Outcome outcome, Metric primary) {
    Map<Metric, Double> first = new LinkedHashMap<>(outcome.values());
    first.keySet().removeIf(metric -> !metric.equals(primary));
    return new Outcome(
            outcome.status(), outcome.reason(), first, outcome.caveats(), outcome.evidence())
        .withValues(outcome.values());
  }
}
