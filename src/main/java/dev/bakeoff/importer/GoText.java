package dev.bakeoff.importer;

import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Quantities;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The lines of Go's benchmark data format (https://go.dev/design/14313-benchmark-format). Go prints
 * a name before it runs the benchmark, so a result that the benchmark's own output has pushed onto
 * a later line is joined to its name again. Any other line is ignored.
 */
final class GoText {
  private static final Pattern NAMED = Pattern.compile("\\s*(" + GoName.PATTERN + ")(.*)");
  private static final Pattern AFTER_OUTPUT =
      Pattern.compile("(?<=[^\\s#/])(" + GoName.PATTERN + ")( *\\t.*)");
  private static final Pattern FIGURES_AFTER_OUTPUT = Pattern.compile("\\s(\\d++\\t.*)");
  private static final Pattern CONFIGURATION =
      Pattern.compile("(\\p{Ll}[^\\s\\p{Lu}:]*):(?:[ \\t]+(.*))?");
  private static final Pattern SKIPPED = Pattern.compile(".*--- SKIP: (" + GoName.PATTERN + ").*");
  private static final Pattern NOT_FINITE = Pattern.compile("(?i)nan|[-+]?inf(?:inity)?");
  private static final Pattern SPACES = Pattern.compile("[\\s\\h]+");
  private static final Set<String> USUAL_UNITS = Set.of("ns/op", "MB/s", "B/op", "allocs/op");

  /** A benchmark's name on a line, the configuration above it, and any values by their units. */
  record Entry(String name, Map<String, String> configuration, Map<String, Double> values) {
    String pkg() {
      return configuration.getOrDefault(Identity.PACKAGE, "");
    }
  }

  /** One {@code key=value} of a {@code Unit} line. */
  record UnitProperty(String unit, String property) {}

  final List<Entry> results = new ArrayList<>();
  final List<Entry> withoutResult = new ArrayList<>();
  final List<Entry> skipped = new ArrayList<>();
  final List<UnitProperty> unitProperties = new ArrayList<>();
  final GoFailures failures = new GoFailures();

  private final Set<String> knownNames = new HashSet<>();
  private Map<String, String> configuration = Map.of();
  private @Nullable String running;
  private boolean resultIsDue;

  static boolean recognises(String text) {
    return text.lines()
        .anyMatch(
            line -> {
              Matcher named = NAMED.matcher(line);
              return GoFailures.isEvidence(line)
                  || (named.matches() && named.group(2).matches("\\h+\\d+\\h+\\S.*| *\\t.*"));
            });
  }

  /** Reads what one run printed, or several in a row. {@code pkg} is empty if it is unknown. */
  void read(String text, String pkg) {
    List<String> lines = text.lines().toList();
    for (String line : lines) {
      Matcher named = NAMED.matcher(line);
      if (named.matches()) {
        knownNames.add(GoName.withoutSuffix(named.group(1)));
        knownNames.add(named.group(1));
      }
    }
    configuration = pkg.isEmpty() ? Map.of() : Map.of(Identity.PACKAGE, pkg);
    lines.forEach(this::accept);
    failures.endPackage(configuration.getOrDefault(Identity.PACKAGE, ""), running);
    start(null, false);
  }

  /** Refuses a text that stops in the middle of a result. Call it after {@link #read}. */
  void requireWhole(String text) {
    String last = text.substring(Math.max(text.lastIndexOf('\n'), text.lastIndexOf('\r')) + 1);
    Matcher named = NAMED.matcher(last);
    if (!last.startsWith("Bench")) {
      return;
    }
    String[] words = SPACES.split(last.strip(), -1);
    String unit = words[words.length - 1];
    Set<String> units = new HashSet<>(USUAL_UNITS);
    results.forEach(result -> units.addAll(result.values.keySet()));
    if (!named.matches()
        || figures(named.group(2)).isEmpty()
        || units.stream().anyMatch(whole -> whole.startsWith(unit) && !whole.equals(unit))) {
      throw new BadInput("line " + text.lines().count() + " is cut short");
    }
  }

  private void accept(String line) {
    String rest = line;
    Matcher named = NAMED.matcher(line);
    if (named.matches() || followsOutput(named, line)) {
      rest = named.group(2);
      start(named.group(1), rest.matches(" *\\t.*"));
      if (finish(figures(rest))) {
        return;
      }
    }
    if (finish(displacedFigures(rest))) {
      return;
    }
    Matcher skip = SKIPPED.matcher(line);
    if (skip.matches()) {
      skipped.add(new Entry(skip.group(1), configuration, Map.of()));
      running = null;
    } else if (failures.accept(line, running)) {
      running = null;
    } else if (line.startsWith("Unit")) {
      acceptUnit(SPACES.split(line.strip(), -1));
    } else {
      acceptConfiguration(line);
    }
  }

  /** Output without a line break runs into the name, which is then trusted if seen elsewhere. */
  private boolean followsOutput(Matcher named, String line) {
    return !line.startsWith("#")
        && named.usePattern(AFTER_OUTPUT).find(0)
        && knownNames.contains(GoName.withoutSuffix(named.group(1)));
  }

  /** A tab after the name means that Go's next words on it are its result. */
  private void start(@Nullable String name, boolean withTab) {
    if (running != null && resultIsDue) {
      withoutResult.add(new Entry(running, configuration, Map.of()));
    }
    running = name;
    resultIsDue = withTab;
  }

  private boolean finish(Optional<Map<String, Double>> values) {
    if (running == null || values.isEmpty()) {
      return false;
    }
    results.add(new Entry(running, configuration, values.get()));
    running = null;
    failures.sawResult();
    return true;
  }

  /** Only figures with a unit such as {@code ns/op} are told from the benchmark's own output. */
  private Optional<Map<String, Double>> displacedFigures(String text) {
    if (running == null) {
      return Optional.empty();
    }
    Matcher tail = FIGURES_AFTER_OUTPUT.matcher(text);
    return figures(text)
        .or(() -> resultIsDue && tail.find() ? figures(tail.group(1)) : Optional.empty())
        .filter(values -> values.keySet().stream().anyMatch(USUAL_UNITS::contains));
  }

  /** Reads a count of iterations, and then pairs of a value and a unit. */
  private static Optional<Map<String, Double>> figures(String text) {
    String[] words = SPACES.splitAsStream(text).filter(w -> !w.isEmpty()).toArray(String[]::new);
    if (words.length < 3 || words.length % 2 == 0 || !words[0].matches("\\d+")) {
      return Optional.empty();
    }
    Map<String, Double> values = new LinkedHashMap<>();
    for (int i = 1; i < words.length; i += 2) {
      if (Quantities.number(words[i]).isPresent()) {
        values.put(words[i + 1], Double.parseDouble(words[i]));
      } else if (!NOT_FINITE.matcher(words[i]).matches()) {
        return Optional.empty();
      }
    }
    return values.isEmpty() ? Optional.empty() : Optional.of(values);
  }

  private void acceptUnit(String[] words) {
    for (int i = 2; words[0].equals("Unit") && i < words.length; i++) {
      unitProperties.add(new UnitProperty(words[1], words[i]));
    }
  }

  private void acceptConfiguration(String line) {
    Matcher pair = CONFIGURATION.matcher(line);
    boolean ownOutput = running != null && resultIsDue && !line.startsWith("pkg:");
    if (pair.matches() && !ownOutput) {
      Map<String, String> changed = new LinkedHashMap<>(configuration);
      if (pair.group(2) == null || pair.group(2).isBlank()) {
        changed.remove(pair.group(1));
      } else {
        changed.put(pair.group(1), pair.group(2).strip());
      }
      configuration = changed;
    }
  }
}
