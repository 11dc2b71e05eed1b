package dev.bakeoff.site;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Run;
import dev.bakeoff.report.Sentences;
import dev.bakeoff.report.html.Charts;
import dev.bakeoff.report.html.HtmlReport;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Text;
import dev.bakeoff.text.Words;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * What a site's index, trends and feed need of a run, so that its journal is read only once. The
 * components are the fields of a run in the {@link Manifest}.
 *
 * @param study a key that runs of the same study share
 * @param points by case and contender: the primary metric's mean, low and high
 */
record PublishedRun(
    String id,
    Instant started,
    String title,
    String study,
    long trials,
    List<String> verdicts,
    String metric,
    String unit,
    Map<String, List<Double>> points) {
  private static final int MOST_VERDICTS = 12;
  private static final int MOST_LINES = 24;

  PublishedRun {
    // Both become file names, and a manifest may have been edited.
    if (!(id + study).matches("[\\w-]+")) {
      throw new BadInput("a run's id is damaged");
    }
  }

  static PublishedRun of(Analysis analysis) {
    Run run = analysis.run();
    Map<String, List<Double>> points = new LinkedHashMap<>();
    List<String> verdicts = new ArrayList<>();
    for (CaseResult result : analysis.cases()) {
      String label = result.header().label().isEmpty() ? "" : result.header().label() + ": ";
      String flaws =
          Stream.concat(
                  result.contenders().all().stream()
                      .filter(contender -> !contender.ranked())
                      .map(contender -> contender.name() + " " + Words.of(contender.status())),
                  result.caveats().stream().map(Caveat::code).distinct())
              .collect(joining(", "));
      verdicts.add(
          Text.printable(
              label + Sentences.verdict(result) + (flaws.isEmpty() ? "" : " (" + flaws + ")")));
      result.contenders().ranked().stream()
          .takeWhile(contender -> points.size() < MOST_LINES)
          .forEach(
              contender ->
                  Charts.meanWithBounds(contender, result.primary())
                      .ifPresent(
                          point -> points.put(Text.printable(label + contender.name()), point)));
    }
    Metric primary =
        analysis.cases().stream()
            .filter(result -> !result.order().isEmpty())
            .map(CaseResult::primary)
            .findFirst()
            .orElse(Metric.count(run.study().primary()));
    String study =
        run.study().kind()
            + "\n"
            + primary.name()
            + "\n"
            + requireNonNullElse(
                run.study().title(),
                run.study().cases().stream()
                    .limit(1)
                    .map(header -> header.names().toString())
                    .collect(joining()));
    String id = run.provenance().id();
    return new PublishedRun(
        id.matches("[\\w-]{1,64}") ? id : uuid(id),
        run.provenance().started(),
        HtmlReport.title(analysis),
        uuid(study).substring(0, 13),
        run.cases().stream().mapToLong(record -> record.trials().size()).sum(),
        verdicts.size() > MOST_VERDICTS
            ? Stream.concat(
                    verdicts.stream().limit(MOST_VERDICTS),
                    Stream.of("And " + (verdicts.size() - MOST_VERDICTS) + " more cases."))
                .toList()
            : verdicts,
        primary.name(),
        primary.unit(),
        points);
  }

  static String uuid(String name) {
    return UUID.nameUUIDFromBytes(name.getBytes(UTF_8)).toString();
  }
}
