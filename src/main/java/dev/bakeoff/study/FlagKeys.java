package dev.bakeoff.study;

import dev.bakeoff.plan.FlagValues;
import dev.bakeoff.text.BadInput;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import picocli.CommandLine.Model.OptionSpec;

/** Reads keys that stand for flags. */
final class FlagKeys {
  private FlagKeys() {}

  /**
   * Takes those of {@code items} that are {@code flags}. {@code check} parses one, to find
   * mistakes.
   */
  static FlagValues read(
      Map<String, Item> items, Map<String, OptionSpec> flags, Consumer<FlagValues> check) {
    Map<String, List<String>> values = new LinkedHashMap<>();
    items.forEach(
        (key, item) -> {
          OptionSpec flag = flags.get(key);
          if (flag != null) {
            List<String> given = values(item, flag);
            values.put(flag.longestName(), given);
            try {
              check.accept(new FlagValues(Map.of(flag.longestName(), given)));
            } catch (BadInput e) {
              throw item.error(String.valueOf(e.getMessage()));
            }
          }
        });
    return new FlagValues(values);
  }

  private static List<String> values(Item item, OptionSpec flag) {
    boolean valueIsOptional = flag.arity().min() == 0;
    if (flag.arity().max() == 0 || (valueIsOptional && item.truth().isPresent())) {
      return List.of(Boolean.toString(item.isTrue()));
    }
    if (item.isMapping() && flag.isMultiValue() && flag.paramLabel().matches(".*NAME[:=].*")) {
      String separator = flag.paramLabel().contains("=") ? "=" : ":";
      return item.members().values().stream()
          .map(member -> member.key() + separator + member.text())
          .toList();
    }
    return flag.isMultiValue() ? item.texts() : List.of(String.join(",", item.texts()));
  }
}
