package dev.bakeoff.journal;

import dev.bakeoff.io.Json;
import dev.bakeoff.io.Node;
import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.ContenderHeader;
import dev.bakeoff.model.Ending;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Provenance;
import dev.bakeoff.model.Status;
import dev.bakeoff.model.StudyHeader;
import dev.bakeoff.model.Trial;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Words;
import dev.bakeoff.text.secrets.Secrets;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The lines of a journal, in both directions. docs/file-formats.md describes them. */
final class JournalFormat {
  static final int VERSION = 1;

  private JournalFormat() {}

  static Map<String, @Nullable Object> header(StudyHeader study, Provenance origin) {
    return Json.object(
        "type",
        "header",
        "format",
        VERSION,
        "id",
        origin.id(),
        "started",
        origin.started(),
        "kind",
        study.kind(),
        "title",
        study.title() == null ? null : Secrets.mask(study.title()),
        "primary",
        study.primary(),
        "margin",
        study.margin(),
        "launch_cost",
        study.launchCost(),
        "seed",
        origin.seed(),
        "command_line",
        Secrets.mask(origin.commandLine()),
        "settings",
        origin.settings(),
        "masked_digest",
        origin.maskedDigest(),
        "display",
        origin.display(),
        "machine",
        origin.machine(),
        "tools",
        origin.tools(),
        "inputs",
        origin.inputs(),
        "cases",
        study.cases().stream().map(JournalFormat::header).toList());
  }

  static StudyHeader study(Node header) {
    return new StudyHeader(
        header.get("kind").text(),
        header.get("title").textOrNull(),
        header.get("primary").text(),
        header.get("margin").number(),
        header.get("launch_cost").numberOr(0),
        header.get("cases").items().stream().map(JournalFormat::readCase).toList());
  }

  static Provenance provenance(Node header) {
    try {
      return new Provenance(
          header.get("id").text(),
          Instant.parse(header.get("started").text()),
          Long.parseLong(header.get("seed").text()),
          header.get("command_line").texts(),
          header.get("settings").textsByKey(),
          header.get("display").textsByKey(),
          header.get("machine").textsByKey(),
          header.get("tools").textsByKey(),
          header.get("inputs").textsByKey(),
          header.get("masked_digest").textOrNull());
    } catch (DateTimeParseException | NumberFormatException e) {
      throw new BadInput("the header's start time or seed is damaged");
    }
  }

  private static Map<String, @Nullable Object> header(CaseHeader header) {
    return Json.object(
        "parameters",
        Secrets.mask(header.parameters()),
        "interleaved",
        header.interleaved(),
        "primary",
        header.primary(),
        "caveats",
        caveats(header.caveats()),
        "contenders",
        header.contenders().stream()
            .map(
                contender ->
                    Json.object(
                        "name",
                        contender.name(),
                        "subject",
                        Secrets.mask(contender.subject()),
                        "parameters",
                        Secrets.mask(contender.parameters())))
            .toList());
  }

  private static CaseHeader readCase(Node node) {
    List<ContenderHeader> contenders =
        node.get("contenders").items().stream()
            .map(
                contender ->
                    new ContenderHeader(
                        contender.get("name").text(),
                        contender.get("subject").text(),
                        contender.get("parameters").textsByKey()))
            .toList();
    if (contenders.isEmpty()) {
      throw new BadInput("a case has no contenders");
    }
    return new CaseHeader(
        node.get("parameters").textsByKey(),
        contenders,
        node.get("interleaved").isTrue(),
        readCaveats(node),
        node.get("primary").textOrNull());
  }

  /** A metric is described on the first line that uses it; {@code described} tracks which are. */
  static Map<String, @Nullable Object> trial(
      int caseIndex, Trial trial, Map<String, Metric> described) {
    Outcome outcome = trial.outcome();
    Map<String, Double> values = new LinkedHashMap<>();
    List<Object> metrics = new ArrayList<>();
    outcome
        .values()
        .forEach(
            (metric, value) -> {
              values.put(metric.name(), value);
              if (!metric.equals(described.put(metric.name(), metric))) {
                metrics.add(
                    Json.object(
                        "name",
                        metric.name(),
                        "unit",
                        metric.unit(),
                        "better",
                        metric.better(),
                        "exact",
                        metric.exact()));
              }
            });
    Map<String, @Nullable Object> line =
        Json.object(
            "type",
            "trial",
            "case",
            caseIndex,
            "round",
            trial.round(),
            "contender",
            trial.contender(),
            "status",
            outcome.status(),
            "reason",
            outcome.reason() == null ? null : Secrets.mask(outcome.reason()),
            "elapsed",
            trial.elapsed(),
            "values",
            values,
            "details",
            outcome.details(),
            "caveats",
            caveats(outcome.caveats()),
            "metrics",
            metrics);
    line.values()
        .removeIf(value -> value == null || List.of().equals(value) || Map.of().equals(value));
    return line;
  }

  static Trial readTrial(Node line, Map<String, Metric> described) {
    for (Node metric : line.get("metrics").items()) {
      String name = metric.get("name").text();
      described.put(
          name,
          new Metric(
              name,
              metric.get("unit").text(),
              Words.parse(Metric.Better.class, metric.get("better").text()),
              metric.get("exact").isTrue()));
    }
    Map<Metric, Double> values = new LinkedHashMap<>();
    for (Node value : line.get("values").members()) {
      Metric metric = described.get(value.key());
      if (metric == null) {
        throw new BadInput("the metric \"" + value.key() + "\" is never described");
      }
      if (value.isPresent()) {
        values.put(metric, value.number());
      }
    }
    Outcome outcome =
        new Outcome(
            Words.parse(Status.class, line.get("status").text()),
            line.get("reason").textOrNull(),
            values,
            readCaveats(line),
            Map.copyOf(line.get("details").textsByKey()));
    return new Trial(
        line.get("round").integer(),
        line.get("contender").text().intern(),
        line.get("elapsed").number(),
        outcome);
  }

  static Map<String, @Nullable Object> ending(int caseIndex, Ending ending) {
    return Json.object(
        "type",
        "end",
        "case",
        caseIndex,
        "reason",
        ending.reason(),
        "caveats",
        caveats(ending.caveats()));
  }

  static Ending readEnding(Node line) {
    return new Ending(
        Words.parse(Ending.Reason.class, line.get("reason").text()), readCaveats(line));
  }

  private static List<Map<String, @Nullable Object>> caveats(List<Caveat> caveats) {
    return caveats.stream().map(Caveat::toJson).toList();
  }

  private static List<Caveat> readCaveats(Node owner) {
    List<Node> items = owner.get("caveats").items();
    return items.isEmpty() ? List.of() : items.stream().map(Caveat::fromJson).toList();
  }
}
