package dev.bakeoff.journal.imports;

import dev.bakeoff.model.BadInput;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Quantities;
import dev.bakeoff.model.Unit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The text of {@code go test -bench}. Each result line is one sample. */
final class GoImport {
  private static final Pattern RESULT =
      Pattern.compile("(?m)^(Benchmark\\S*)[ \\t]+\\d+[ \\t]+(\\S.*)$");

  private GoImport() {}

  static boolean recognises(String text) {
    return RESULT.matcher(text).find();
  }

  static List<Series> read(String text) {
    boolean severalPackages =
        text.lines().filter(line -> line.startsWith("pkg:")).distinct().count() > 1;
    Map<String, List<Outcome>> samples = new LinkedHashMap<>();
    String prefix = "";
    int number = 0;
    for (String line : text.lines().toList()) {
      number++;
      prefix =
          severalPackages && line.startsWith("pkg:") ? line.substring(4).strip() + "." : prefix;
      Matcher result = RESULT.matcher(line.strip());
      if (result.matches()) {
        samples
            .computeIfAbsent(prefix + result.group(1), name -> new ArrayList<>())
            .add(sample(result.group(2).split("\\s+", -1), number));
      }
    }
    String last = text.substring(text.lastIndexOf('\n') + 1);
    if (last.startsWith("Bench") && !last.strip().matches(".*/(op|s)")) {
      throw new BadInput("line " + number + " is cut short");
    }
    return samples.entrySet().stream()
        .map(
            entry ->
                new Series(null, entry.getKey(), Map.of(), entry.getValue(), false, List.of())
                    .inOneProcess("Compare fresh processes with bakeoff run."))
        .toList();
  }

  private static Outcome sample(String[] words, int line) {
    Map<Metric, Double> values = new LinkedHashMap<>();
    for (int i = 0; i < words.length; i += 2) {
      OptionalDouble value = Quantities.number(words[i]);
      if (value.isEmpty() || i + 1 == words.length) {
        throw new BadInput("line " + line + " is cut short, or is not pairs of a value and a unit");
      }
      String written = words[i + 1];
      Unit unit = Unit.parse(written.equals("allocs/op") ? "1" : written);
      String name =
          Map.of(
                  "ns/op",
                  Series.TIME.name(),
                  "MB/s",
                  "throughput",
                  "B/op",
                  "allocated_bytes",
                  "allocs/op",
                  "allocations")
              .getOrDefault(written, written);
      values.put(
          new Metric(
              name,
              unit.base(),
              unit.base().endsWith("/s") ? Metric.Better.HIGHER : Metric.Better.LOWER,
              false),
          value.getAsDouble() * unit.factor());
    }
    return Outcome.measured(values);
  }
}
