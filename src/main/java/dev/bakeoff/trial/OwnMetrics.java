package dev.bakeoff.trial;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.bakeoff.io.Json;
import dev.bakeoff.io.Node;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Status;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Quantities;
import dev.bakeoff.text.Unit;
import dev.bakeoff.text.Words;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The user's own metrics: named groups in a program's output, and lines in its metrics file. */
public final class OwnMetrics {
  public static final String FILE_VARIABLE = "BAKEOFF_METRICS";
  private static final int WINDOW_BYTES = 1 << 20;
  private static final int LARGEST_FILE = 16 << 20;

  private final List<Pattern> patterns = new ArrayList<>();
  private final Map<String, Described> described = new HashMap<>();
  private final List<String> builtIn;

  private record Described(Metric metric, double factor) {}

  /** Checks {@code --extract} and {@code --metric}; neither may take a name in {@code builtIn}. */
  public OwnMetrics(List<String> extracts, List<String> descriptions, List<String> builtIn) {
    this.builtIn = builtIn;
    for (String regex : extracts) {
      try {
        Pattern pattern = Pattern.compile(regex, Pattern.MULTILINE);
        if (pattern.namedGroups().isEmpty()) {
          throw new BadInput(
              "--extract '" + regex + "' has no named group, such as (?<rate>[0-9.]+)");
        }
        pattern.namedGroups().keySet().forEach(this::requireFree);
        patterns.add(pattern);
      } catch (PatternSyntaxException e) {
        throw new BadInput(
            "--extract '" + regex + "' is not an RE2 regular expression: " + e.getDescription());
      }
    }
    for (String description : descriptions) {
      String[] parts = description.split(":", -1);
      if (parts.length != 3
          || parts[0].isEmpty()
          || !List.of("lower", "higher").contains(parts[2])) {
        throw new BadInput(
            "--metric '" + description + "' must be NAME:UNIT:lower or NAME:UNIT:higher");
      }
      requireFree(parts[0]);
      Unit unit = Unit.parse(parts[1]);
      described.put(
          parts[0],
          new Described(
              new Metric(parts[0], unit.base(), Words.parse(Metric.Better.class, parts[2]), false),
              unit.factor()));
    }
  }

  private void requireFree(String name) {
    if (builtIn.contains(name)) {
      throw new BadInput("the metric name " + name + " is one of Bakeoff's own; choose another");
    }
  }

  public boolean readsOutput() {
    return !patterns.isEmpty();
  }

  /** Adds the metrics to an outcome, or fails it if the metrics file is malformed. */
  public Outcome addTo(Outcome outcome, List<Path> outputs, Path metricsFile) throws IOException {
    Map<String, Double> found = new LinkedHashMap<>();
    List<Caveat> doubts = new ArrayList<>();
    for (Pattern pattern : patterns) {
      for (Path output : outputs) {
        if (Files.exists(output)) {
          extract(pattern, output, found, doubts);
        }
      }
    }
    try {
      if (metricsFile.toFile().exists()) {
        readLines(metricsFile, found);
      }
    } catch (BadInput e) {
      return outcome.rejected(Status.FAILED, "$" + FILE_VARIABLE + ": " + e.getMessage());
    }
    Map<Metric, Double> values = new LinkedHashMap<>();
    found.forEach(
        (name, value) -> {
          Described known = described.getOrDefault(name, new Described(Metric.count(name), 1));
          values.put(known.metric, value * known.factor);
        });
    Outcome measured = outcome.withValues(values);
    for (Caveat doubt : doubts) {
      measured = measured.withCaveat(doubt);
    }
    return measured;
  }

  /** The last match wins, so the file is searched from its end, in windows that overlap by half. */
  private static void extract(
      Pattern pattern, Path output, Map<String, Double> found, List<Caveat> doubts)
      throws IOException {
    List<String> names =
        pattern.namedGroups().entrySet().stream()
            .sorted(Map.Entry.comparingByValue())
            .map(Map.Entry::getKey)
            .toList();
    try (RandomAccessFile file = new RandomAccessFile(output.toFile(), "r")) {
      for (long end = file.length(); end > 0 && !found.keySet().containsAll(names); ) {
        long start = Math.max(0, end - WINDOW_BYTES);
        byte[] bytes = new byte[(int) (end - start)];
        file.seek(start);
        file.readFully(bytes);
        String text = new String(bytes, UTF_8).replace("\r\n", "\n");
        Map<String, Double> last = new LinkedHashMap<>();
        Map<String, Extracted> lastTexts = new LinkedHashMap<>();
        for (Matcher match = pattern.matcher(text); match.find(); ) {
          // A match at a window's edge may be a number cut in two; a neighbour sees it whole.
          boolean cut =
              (start > 0 && match.start() < text.length() / 8)
                  || (end < file.length() && match.end() > text.length() * 7 / 8);
          for (String name : names) {
            if (!cut && match.group(name) != null) {
              lastTexts.put(name, Extracted.of(match, name, text));
              Quantities.number(match.group(name)).ifPresent(value -> last.put(name, value));
            }
          }
        }
        lastTexts.keySet().removeAll(found.keySet());
        lastTexts.forEach((name, each) -> each.doubt(name).ifPresent(doubts::add));
        last.forEach(found::putIfAbsent);
        end = start == 0 ? 0 : start + WINDOW_BYTES / 2;
      }
    }
  }

  private void readLines(Path file, Map<String, Double> found) throws IOException {
    if (Files.size(file) > LARGEST_FILE) {
      throw new BadInput("the file is over 16 MiB");
    }
    int number = 0;
    for (String line :
        new String(Files.readAllBytes(file), UTF_8).replace("\uFEFF", "").lines().toList()) {
      number++;
      try {
        for (Node member :
            line.isBlank()
                ? List.<Node>of()
                : new Node("the line", Json.parse(line).value()).members()) {
          requireFree(member.key());
          found.put(member.key(), member.number());
        }
      } catch (BadInput e) {
        throw new BadInput("line " + number + ": " + e.getMessage());
      }
    }
  }
}
