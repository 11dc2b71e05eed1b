package dev.bakeoff.site;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.bakeoff.io.Json;
import dev.bakeoff.io.OmitIfEmpty;
import dev.bakeoff.model.Metric;
import dev.bakeoff.site.PublishedCase.Figure;
import dev.bakeoff.site.PublishedCase.Point;
import dev.bakeoff.site.PublishedCase.Primary;
import dev.bakeoff.text.BadInput;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A site's list of its runs, for other programs to read. It can be made again from the runs.
 *
 * @param url where the site is served, ending in a slash; null if that was never given
 */
record Manifest(int format, String id, @Nullable String url, List<Manifest.Listed> runs) {
  static final String FILE = "site.json";
  static final int FORMAT = 1;

  /** What is always read of a manifest. It skips the figures, which are nearly all of its text. */
  record Head(int format, @Nullable String id, @Nullable String url, List<Place> runs) {}

  /** A run and the address of its trend. */
  record Place(String id, String study) {
    Place {
      PublishedRun.requireFileNames(id, study);
    }
  }

  /** Read where a manifest is not understood, since a later format may have other fields. */
  private record Version(int format) {}

  /**
   * One run.
   *
   * @param points by case and contender: the primary metric's mean, low and high
   */
  record Listed(
      String id,
      Instant started,
      String title,
      String study,
      long trials,
      List<String> verdicts,
      String metric,
      String unit,
      Map<String, List<Double>> points,
      @OmitIfEmpty @Nullable String family,
      @OmitIfEmpty @Nullable String commit,
      @OmitIfEmpty PublishedRun.@Nullable GateResult gate) {
    Listed {
      PublishedRun.requireFileNames(id, study);
    }

    static Listed of(PublishedRun run) {
      Map<String, List<Double>> points = new LinkedHashMap<>();
      for (PublishedCase each : run.cases()) {
        String label = each.parameters().isEmpty() ? "" : each.label() + ": ";
        for (Point point : each.points()) {
          Figure figure = point.figure();
          if (figure != null) {
            points.put(label + point.name(), List.of(figure.mean(), figure.low(), figure.high()));
          }
        }
      }
      Primary metric =
          run.cases().stream()
              .map(PublishedCase::metric)
              .filter(Objects::nonNull)
              .findFirst()
              .orElse(new Primary(run.primary(), "1", Metric.Better.LOWER, false));
      return new Listed(
          run.id(),
          run.started(),
          run.title(),
          run.study(),
          run.trials(),
          run.verdicts(),
          metric.name(),
          metric.unit(),
          points,
          run.family(),
          run.commit(),
          run.gate());
    }

    /** All that is left of a run whose journal and entry are both gone. */
    PublishedRun remains() {
      Metric.Better better = unit.endsWith("/s") ? Metric.Better.HIGHER : Metric.Better.LOWER;
      List<Point> kept =
          points.entrySet().stream()
              .filter(point -> point.getValue().size() == 3)
              .map(
                  point ->
                      new Point(
                          point.getKey(), "", figureOf(point.getValue()), null, null, Map.of()))
              .toList();
      return new PublishedRun(
          id,
          started,
          title,
          study,
          requireNonNullElse(family, study),
          trials,
          verdicts,
          metric,
          commit,
          gate,
          List.of(),
          "",
          0,
          List.of(),
          Map.of(),
          List.of(new PublishedCase(Map.of(), new Primary(metric, unit, better, false), kept)));
    }

    private static Figure figureOf(List<Double> point) {
      return new Figure(point.get(0), point.get(1), point.get(2), 0);
    }
  }

  static Manifest parse(String text) {
    try {
      return Json.read(text, Manifest.class);
    } catch (BadInput e) {
      throw new BadInput("cannot read the site's " + FILE + ": " + e.getMessage());
    }
  }

  /** Null if it is missing or damaged. Throws {@link BadInput} if a later release wrote it. */
  static @Nullable Head headOf(String text) {
    Head head = tryToRead(text, Head.class);
    Version version = head == null ? tryToRead(text, Version.class) : new Version(head.format);
    if (version != null && version.format > FORMAT) {
      throw new BadInput("cannot read the site's " + FILE + ": its format needs a newer Bakeoff");
    }
    return head == null || head.id == null ? null : head;
  }

  static <T extends Record> @Nullable T tryToRead(String text, Class<T> type) {
    try {
      return Json.read(text, type);
    } catch (BadInput missingOrDamaged) {
      return null;
    }
  }

  /** The feed also has the site's id and address, which its subscribers rely on. */
  static Head recoveredFrom(String feed) {
    String url = firstGroup("rel=\"self\" href=\"(https?://[^\"]*/)feed\\.xml\"", feed);
    return new Head(
        FORMAT,
        firstGroup("<id>urn:uuid:([\\w-]+)</id>", feed),
        url == null ? null : url.replace("&#39;", "'").replace("&#61;", "=").replace("&amp;", "&"),
        List.of());
  }

  private static @Nullable String firstGroup(String pattern, String text) {
    Matcher match = Pattern.compile(pattern).matcher(text);
    return match.find() ? match.group(1) : null;
  }

  /** Each run has a line of its own, so that publishing one is a small change in git. */
  String text() {
    String lines = runs.stream().map(Json::line).collect(joining(",\n"));
    return "{\"format\":"
        + format
        + ",\"id\":"
        + Json.line(id)
        + (url == null ? "" : ",\"url\":" + Json.line(url))
        + ",\"runs\":[\n"
        + lines
        + "\n]}\n";
  }
}
