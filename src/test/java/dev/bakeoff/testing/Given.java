package dev.bakeoff.testing;

import dev.bakeoff.plan.OptionTable;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.Place;
import dev.bakeoff.plan.Setting;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Options for a test, written as a study file's keys and values. */
public final class Given {
  private Given() {}

  /** Each of {@code pairs} is {@code key=value}, or a bare key for a switch. */
  public static Options options(OptionTable table, String... pairs) {
    Map<String, List<String>> texts = new LinkedHashMap<>();
    for (String pair : pairs) {
      String[] parts = pair.replaceFirst("^--", "").split("=", 2);
      texts
          .computeIfAbsent(parts[0], key -> new ArrayList<>())
          .add(parts.length > 1 ? parts[1] : "true");
    }
    List<Setting<?>> settings = new ArrayList<>();
    texts.forEach(
        (key, values) ->
            settings.add(
                Setting.read(
                    table.options().stream()
                        .filter(option -> option.name().equals(key))
                        .findFirst()
                        .orElseThrow(),
                    values,
                    Place.COMMAND_LINE)));
    return Options.of(settings);
  }
}
