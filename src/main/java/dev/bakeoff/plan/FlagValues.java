package dev.bakeoff.plan;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.text.Placeholders;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/**
 * Flags kept as text, by their long names, so that placeholders can be filled in before they are
 * parsed. A switch has the value {@code true} or {@code false}.
 */
public record FlagValues(Map<String, List<String>> byFlag) {
  public static final FlagValues NONE = new FlagValues(Map.of());

  /** Flags that exclude each other, so that giving one takes the other's place. */
  private static final List<List<String>> RIVALS =
      List.of(
          List.of("--runs", "--min-runs"),
          List.of("--runs", "--max-runs"),
          List.of("--duration", "--requests"),
          List.of("--body", "--body-file"),
          List.of("-N", "--shell"),
          List.of("--show-output", "--output"));

  public static List<OptionSpec> declaredBy(Object options) {
    return CommandSpec.forAnnotatedObject(options).options();
  }

  /** Adds each flag of {@code options} to a command, as one that takes any text. */
  public static void declareAsText(Object options, CommandSpec command) {
    for (OptionSpec flag : declaredBy(options)) {
      OptionSpec.Builder twin =
          OptionSpec.builder(flag.names())
              .description(flag.description())
              .paramLabel(flag.paramLabel())
              .arity(flag.arity())
              .hideParamSyntax(true);
      command.addOption(
          flag.arity().max() == 0
              ? twin.type(boolean.class).build()
              : twin.type(List.class)
                  .auxiliaryTypes(String.class)
                  .fallbackValue(flag.fallbackValue())
                  .preprocessor(flag.preprocessor())
                  .build());
    }
  }

  /** The flags that were given. */
  public static FlagValues given(ParseResult parsed) {
    Map<String, List<String>> values = new LinkedHashMap<>();
    for (OptionSpec flag : parsed.matchedOptions()) {
      values.put(
          flag.longestName(),
          flag.arity().max() == 0 ? List.of("true") : List.copyOf(flag.originalStringValues()));
    }
    return new FlagValues(values);
  }

  public List<String> get(String flag) {
    return byFlag.getOrDefault(flag, List.of());
  }

  public FlagValues with(String flag, List<String> values) {
    return overriddenBy(new FlagValues(Map.of(flag, values)));
  }

  public FlagValues overriddenBy(FlagValues winner) {
    Map<String, List<String>> merged = new LinkedHashMap<>(byFlag);
    for (List<String> pair : RIVALS) {
      if (winner.byFlag.containsKey(pair.get(0))) {
        merged.remove(pair.get(1));
      }
      if (winner.byFlag.containsKey(pair.get(1))) {
        merged.remove(pair.get(0));
      }
    }
    merged.putAll(winner.byFlag);
    return new FlagValues(merged);
  }

  /** Those of these flags that still count when {@code winner} is given too. */
  public FlagValues notIn(FlagValues winner) {
    Map<String, List<String>> rest = new LinkedHashMap<>(overriddenBy(winner).byFlag);
    rest.keySet().removeAll(winner.byFlag.keySet());
    return new FlagValues(rest);
  }

  public FlagValues filled(Map<String, String> placeholders) {
    Map<String, List<String>> filled = new LinkedHashMap<>();
    byFlag.forEach(
        (flag, values) ->
            filled.put(
                flag,
                values.stream().map(value -> Placeholders.fill(value, placeholders)).toList()));
    return new FlagValues(filled);
  }

  /** Parses the flags that {@code options} has into it, and passes over the others. */
  public <O> O into(O options) {
    CommandLine parser = Flags.parser(requireNonNull(options));
    List<String> words = new ArrayList<>();
    for (OptionSpec flag : parser.getCommandSpec().options()) {
      List<String> values = get(flag.longestName());
      int arity = flag.arity().max();
      for (int i = 0; i < values.size(); i += Math.max(1, arity)) {
        if (flag.arity().min() > 0) {
          words.add(flag.longestName());
          words.addAll(values.subList(i, Math.min(values.size(), i + arity)));
        } else if (!values.get(i).equals("false")) {
          words.add(flag.longestName() + (values.get(i).equals("true") ? "" : "=" + values.get(i)));
        }
      }
    }
    Flags.parse(parser, words);
    return options;
  }
}
