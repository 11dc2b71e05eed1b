package dev.bakeoff.plan;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.text.Amounts;
import dev.bakeoff.text.BadInput;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Named lists of values, and their combinations. */
public final class ParameterSpace {
  private static final int MOST_COMBINATIONS = 10_000;

  private final Map<String, List<String>> values = new LinkedHashMap<>();

  public void add(String name, List<String> choices) {
    if (values.put(name, choices) != null) {
      throw new BadInput("the parameter " + name + " is given twice");
    }
    if (values.values().stream().mapToDouble(List::size).reduce(1, (a, b) -> a * b)
        > MOST_COMBINATIONS) {
      throw tooMany();
    }
  }

  public ParameterSpace overriddenBy(ParameterSpace winner) {
    ParameterSpace merged = new ParameterSpace();
    values.forEach((name, choices) -> merged.add(name, winner.values.getOrDefault(name, choices)));
    winner.values.keySet().stream()
        .filter(name -> !values.containsKey(name))
        .forEach(name -> merged.add(name, requireNonNull(winner.values.get(name))));
    return merged;
  }

  /** Splits {@code a,b}; a backslash makes a comma or a backslash literal. */
  static List<String> list(String text) {
    List<String> items = new ArrayList<>();
    StringBuilder item = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (text.startsWith("\\,", i) || text.startsWith("\\\\", i)) {
        item.append(text.charAt(++i));
      } else if (c == ',') {
        items.add(item.toString());
        item.setLength(0);
      } else {
        item.append(c);
      }
    }
    items.add(item.toString());
    return items;
  }

  /** An inclusive range, in exact decimals. */
  static List<String> scan(String min, String max, @Nullable String step) {
    BigDecimal low = decimal(min);
    BigDecimal high = decimal(max);
    if (step == null && (low.scale() > 0 || high.scale() > 0)) {
      throw new BadInput("--parameter-scan with decimals needs --parameter-step-size");
    }
    BigDecimal stride = step == null ? BigDecimal.ONE : decimal(step);
    if (stride.signum() <= 0) {
      throw new BadInput("--parameter-step-size must be more than zero");
    }
    if (low.compareTo(high) > 0) {
      throw new BadInput("--parameter-scan: " + min + " to " + max + " is an empty range");
    }
    List<String> items = new ArrayList<>();
    for (BigDecimal value = low; value.compareTo(high) <= 0; value = value.add(stride)) {
      if (items.size() == MOST_COMBINATIONS) {
        throw tooMany();
      }
      items.add(value.toPlainString());
    }
    return items;
  }

  private static BigDecimal decimal(String text) {
    if (!text.matches("[-+]?(\\d+\\.?\\d*|\\.\\d+)")) {
      throw new BadInput("--parameter-scan: '" + text + "' is not a number");
    }
    return new BigDecimal(text);
  }

  private static BadInput tooMany() {
    return new BadInput(
        "the parameters give more than " + Amounts.grouped(MOST_COMBINATIONS) + " combinations");
  }

  /** Every combination, the first parameter changing fastest; one empty one if there are none. */
  public List<Map<String, String>> combinations() {
    List<Map<String, String>> all = List.of(Map.of());
    for (Map.Entry<String, List<String>> parameter : values.entrySet()) {
      List<Map<String, String>> longer = new ArrayList<>();
      for (String value : parameter.getValue()) {
        for (Map<String, String> earlier : all) {
          Map<String, String> combination = new LinkedHashMap<>(earlier);
          combination.put(parameter.getKey(), value);
          longer.add(combination);
        }
      }
      all = longer;
    }
    return all;
  }
}
