package dev.bakeoff.report;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.model.Frame;
import dev.bakeoff.text.ShortNames;
import dev.bakeoff.text.Text;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Shortens the names of functions, which in C++ and Rust can run to thousands of characters. */
final class FunctionNames {
  private static final int WIDEST = 100;

  /** Template arguments that have no others inside them, unless those are folded already. */
  private static final Pattern ARGUMENTS = Pattern.compile("(?<=\\w)<(?!…>)(?:<…>|[^<>])*+>");

  private FunctionNames() {}

  /** Gives each of these a name that is unlike the others'. */
  static Function<Frame, String> shortened(List<Frame> functions) {
    List<String> whole = functions.stream().map(Frame::name).distinct().toList();
    List<String> folded = whole.stream().map(FunctionNames::folded).toList();
    List<String> distinct =
        whole.stream()
            .map(name -> Collections.frequency(folded, folded(name)) > 1 ? name : folded(name))
            .toList();
    List<String> fitted = ShortNames.of(distinct, WIDEST);
    Map<String, String> byName = new HashMap<>();
    for (int i = 0; i < whole.size(); i++) {
      byName.put(whole.get(i), fitted.get(i));
    }
    return function -> requireNonNull(byName.get(function.name()));
  }

  /** Template arguments go first, from the inside out, since the function's own name is outside. */
  private static String folded(String name) {
    String shorter = name;
    while (Text.width(shorter) > WIDEST && ARGUMENTS.matcher(shorter).find()) {
      shorter = ARGUMENTS.matcher(shorter).replaceAll("<…>");
    }
    return shorter;
  }
}
