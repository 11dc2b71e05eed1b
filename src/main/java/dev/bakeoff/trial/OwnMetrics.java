package dev.bakeoff.trial;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.bakeoff.io.Json;
import dev.bakeoff.io.MetricFlag;
import dev.bakeoff.io.Node;
import dev.bakeoff.io.TextFile;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Status;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Unit;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.io.IOUtils;

/** The user's own metrics: named groups in a program's output, and lines in its metrics file. */
public final class OwnMetrics {
  public static final String FILE_VARIABLE = "BAKEOFF_METRICS";
  private static final int WINDOW_CHARS = 1 << 20;
  private static final int LONGEST_MATCH = 1 << 16;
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
      MetricFlag flag = MetricFlag.parse(description);
      requireFree(flag.name());
      Unit unit = Unit.parse(flag.unit());
      Metric metric = new Metric(flag.name(), unit.base(), flag.better(), false);
      described.put(
          flag.name(),
          new Described(
              unit.isPercent() ? metric.with(Metric.Trait.SHARE) : metric, unit.factor()));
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

  /** Adds the metrics to an outcome, or fails it if one of them cannot be read. */
  public Outcome addTo(Outcome outcome, List<Path> outputs, Path metricsFile) throws IOException {
    Map<String, Double> found = new LinkedHashMap<>();
    Set<String> repeated = new LinkedHashSet<>();
    try {
      for (Pattern pattern : patterns) {
        for (Path output : outputs.stream().filter(Files::exists).toList()) {
          lastMatches(pattern, output, repeated)
              .forEach(
                  (name, match) -> {
                    if (found.putIfAbsent(name, match.value()) != null) {
                      repeated.add(name);
                    }
                  });
        }
      }
    } catch (BadInput e) {
      return outcome.rejected(Status.FAILED, "--extract: " + e.getMessage());
    }
    try {
      if (metricsFile.toFile().exists()) {
        readLines(metricsFile, found, repeated);
      }
    } catch (BadInput e) {
      return outcome.rejected(Status.FAILED, "$" + FILE_VARIABLE + ": " + e.getMessage());
    }
    Map<Metric, Double> values = new LinkedHashMap<>();
    found.forEach(
        (name, value) -> {
          Described known = described.getOrDefault(name, undescribed(name));
          values.put(known.metric, value * known.factor);
        });
    Outcome measured = outcome.withValues(values);
    return repeated.isEmpty() ? measured : measured.withCaveat(severalMatches(repeated));
  }

  /** A cpu_time of the user's takes the place of Bakeoff's, and so has its direction. */
  private static Described undescribed(String name) {
    Metric count = Metric.count(name);
    return new Described(
        name.equals(Metric.CPU_TIME.name()) ? count : count.with(Metric.Trait.UNDIRECTED), 1);
  }

  private static Caveat severalMatches(Set<String> names) {
    return CaveatCode.SEVERAL_MATCHES.general(
        "One run gave several values of "
            + String.join(", ", names)
            + ", and only the last counts, so a change in the others is not seen. Give each line a"
            + " metric of its own, or have --extract match only the line that you mean.");
  }

  /**
   * Each group's last number. Output can be large, so it is searched a window at a time, and what
   * starts near the end of one window is left for the next.
   */
  private static Map<String, Extracted> lastMatches(
      Pattern pattern, Path output, Set<String> repeated) throws IOException {
    List<String> names =
        pattern.namedGroups().entrySet().stream()
            .sorted(Map.Entry.comparingByValue())
            .map(Map.Entry::getKey)
            .toList();
    Map<String, Extracted> last = new LinkedHashMap<>();
    try (Reader reader = new InputStreamReader(Files.newInputStream(output), UTF_8)) {
      char[] buffer = new char[(int) Math.min(WINDOW_CHARS, Files.size(output) + 1)];
      String text = "";
      int from = 0;
      for (boolean more = true; more; ) {
        int count = IOUtils.read(reader, buffer);
        more = count == buffer.length;
        text = (text + new String(buffer, 0, count)).replace("\r\n", "\n");
        int limit = more ? text.length() - LONGEST_MATCH : text.length();
        Matcher match = pattern.matcher(text);
        for (boolean hit = match.find(from); hit && match.start() < limit; hit = match.find()) {
          for (String name : names) {
            if (match.group(name) != null
                && Extracted.isNumber(match.group(name))
                && last.put(name, new Extracted(match, name, text)) != null) {
              repeated.add(name);
            }
          }
          from = match.end();
        }
        // Some text before the limit is kept, since a number or a line may begin there.
        int dropped = Math.max(0, limit - LONGEST_MATCH);
        from = Math.max(from, limit) - dropped;
        text = text.substring(dropped);
      }
    }
    return last;
  }

  private void readLines(Path file, Map<String, Double> found, Set<String> repeated)
      throws IOException {
    TextFile text = new TextFile(file, null);
    if (text.exceeds(LARGEST_FILE)) {
      throw new BadInput("the file is over 16 MiB");
    }
    int number = 0;
    for (String line : text.read().lines().toList()) {
      number++;
      try {
        for (Node member :
            line.isBlank()
                ? List.<Node>of()
                : new Node("the line", Json.parse(line).value()).members()) {
          requireFree(member.key());
          if (found.put(member.key(), member.number()) != null) {
            repeated.add(member.key());
          }
        }
      } catch (BadInput e) {
        throw new BadInput("line " + number + ": " + e.getMessage());
      }
    }
  }
}
