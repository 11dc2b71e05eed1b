package dev.bakeoff.study;

import dev.bakeoff.plan.Option;
import dev.bakeoff.plan.OptionTable;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.Section;
import dev.bakeoff.plan.Setting;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads the keys that stand for options. An option's type decides which YAML it takes. */
final class OptionKeys {
  private OptionKeys() {}

  /** Takes those of {@code items} that are keys of the table, and passes over the others. */
  static Options read(Map<String, Item> items, Map<String, Option<?>> keys, Path directory) {
    List<Setting<?>> settings = new ArrayList<>();
    items.forEach(
        (key, item) -> {
          Option<?> option = keys.get(key);
          if (option != null && option.type().keys().isPresent()) {
            OptionTable table = option.type().keys().get();
            settings.add(
                Setting.ofSections(
                    option,
                    item.items().stream().map(each -> section(each, table, directory)).toList(),
                    item.place()));
          } else if (option != null) {
            settings.add(Setting.read(option, texts(item, option, directory), item.place()));
          }
        });
    return Options.of(settings);
  }

  private static Section section(Item item, OptionTable table, Path directory) {
    Map<String, Item> members =
        item.isMapping()
            ? item.members(table.keys().keySet())
            : Map.of(table.options().get(0).name(), item);
    return new Section(read(members, table.keys(), directory), item.place());
  }

  private static List<String> texts(Item item, Option<?> option, Path directory) {
    Optional<String> separator = option.type().pairSeparator();
    if (item.isMapping() && separator.isPresent()) {
      return item.members().values().stream()
          .map(member -> member.key() + separator.get() + member.text())
          .toList();
    }
    if (option.takesSeveral() || option.is(Option.Trait.ONCE_FOR_EACH)) {
      return item.texts();
    }
    // For one value, a list is another way to write its commas, as in "expect-status: [200, 3xx]".
    String text = String.join(",", item.texts());
    return List.of(
        option.is(Option.Trait.OUTPUT_FILE) && !text.equals("-")
            ? directory.resolve(text).toString()
            : text);
  }
}
