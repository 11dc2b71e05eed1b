package dev.bakeoff.cli;

import dev.bakeoff.plan.Option;
import dev.bakeoff.plan.OptionTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A flag of a command line with its values, for editing that line.
 *
 * @param option null for a word that is no flag of the table
 */
record FlagUse(@Nullable Option<?> option, List<String> words) {
  static List<FlagUse> all(List<String> line, OptionTable table) {
    Map<String, Option<?>> byFlag = new HashMap<>();
    table
        .withFlags()
        .forEach(option -> table.flags(option).forEach(flag -> byFlag.put(flag, option)));
    List<FlagUse> uses = new ArrayList<>();
    for (int at = 0; at < line.size(); at += uses.get(uses.size() - 1).words.size()) {
      String word = line.get(at);
      // A value may be joined to its flag, as in --runs=5 and -r5.
      String flag =
          word.startsWith("--")
              ? word.replaceFirst("(?s)=.*", "")
              : word.substring(0, Math.min(2, word.length()));
      Option<?> option = byFlag.get(flag);
      int values = 0;
      if (word.equals("--")) {
        values = line.size();
      } else if (option != null
          && !option.type().isSwitch()
          && option.type().impliedText().isEmpty()) {
        values = option.type().words() - (flag.equals(word) ? 0 : 1);
      }
      uses.add(new FlagUse(option, line.subList(at, Math.min(line.size(), at + 1 + values))));
    }
    return uses;
  }
}
