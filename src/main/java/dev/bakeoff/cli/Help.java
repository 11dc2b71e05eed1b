package dev.bakeoff.cli;

import static java.util.stream.Collectors.joining;

import dev.bakeoff.io.Resources;
import dev.bakeoff.plan.Option;
import dev.bakeoff.plan.OptionTable;
import dev.bakeoff.plan.Usage;
import dev.bakeoff.text.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Lays the help out. Nothing here is loaded unless help is asked for. */
final class Help {
  /** By each heading, or by a subcommand's name for its common flags, the flags' names in order. */
  static final Map<String, List<String>> GROUPS = readGroups();

  /** Where the description of a flag begins. In a narrow terminal it goes under the flag. */
  private static final int FLAG_COLUMN = Text.COLUMNS < 80 ? 8 : 28;

  private static final int SUBCOMMAND_COLUMN = 14;

  private Help() {}

  private static Map<String, List<String>> readGroups() {
    Map<String, List<String>> groups = new LinkedHashMap<>();
    Resources.text(Help.class, "help-groups.txt")
        .replaceAll("\n +", " ")
        .lines()
        .filter(line -> !line.isEmpty() && !line.startsWith("#"))
        .map(line -> line.split(": ", 2))
        .forEach(sides -> groups.put(sides[0], List.of(sides[1].split(" "))));
    return groups;
  }

  static String overview(List<Subcommand> all) {
    String subcommands =
        all.stream()
            .map(each -> row("  " + each.name(), each.usage().job(), SUBCOMMAND_COLUMN))
            .collect(joining());
    // An indented line is a command to copy, which must stay whole.
    return Resources.text(Help.class, "overview.txt")
        .lines()
        .map(line -> (line.startsWith(" ") ? line : Text.wrap(line, "")) + "\n")
        .collect(joining())
        .replace("@SUBCOMMANDS@\n", subcommands);
  }

  /** The help of a subcommand that takes these options of the table. Each is shown once. */
  static String of(Subcommand subcommand, OptionTable table, List<Option<?>> options) {
    Usage usage = subcommand.usage();
    String flags = options.isEmpty() ? "" : " [FLAGS]";
    // A bisection's flags come after its range.
    String words =
        subcommand instanceof BisectCommand
            ? " " + usage.argument()
            : flags + " " + usage.argument();
    StringBuilder help = new StringBuilder();
    help.append(Text.wrap("Usage: bakeoff " + subcommand.name() + words, "  ") + "\n\n")
        .append(Text.wrap(usage.description(), "") + "\n\n")
        .append(row("  " + usage.argument(), usage.argumentHelp(), FLAG_COLUMN))
        .append("\nExample:\n  " + usage.example() + "\n");
    List<Option<?>> left = new ArrayList<>(options);
    List<String> common = GROUPS.get(subcommand.name());
    if (common != null) {
      help.append(group("Common flags", take(common, left), table));
      GROUPS.forEach(
          (heading, names) -> {
            if (Character.isUpperCase(heading.charAt(0))) {
              help.append(group(heading, take(names, left), table));
            }
          });
    }
    return help + group(common == null ? "Flags" : "Other flags", left, table);
  }

  private static List<Option<?>> take(List<String> names, List<Option<?>> left) {
    List<Option<?>> taken =
        left.stream()
            .filter(option -> names.contains(option.name()))
            .sorted(Comparator.comparingInt(option -> names.indexOf(option.name())))
            .toList();
    left.removeAll(taken);
    return taken;
  }

  private static String group(String heading, List<Option<?>> options, OptionTable table) {
    return options.isEmpty()
        ? ""
        : "\n"
            + heading
            + ":\n"
            + options.stream().map(each -> rows(each, table)).collect(joining());
  }

  /** An option's row, and those of its shorthands. */
  private static String rows(Option<?> option, OptionTable table) {
    boolean optional = option.type().impliedText().isPresent();
    String flags =
        table.flags(option).stream()
            .sorted(Comparator.comparing(flag -> flag.startsWith("--")))
            .collect(joining(", "));
    String value = optional ? "[=" + option.label() + "]" : " " + option.label();
    String label =
        (flags.startsWith("--") ? "      " : "  ")
            + flags
            + (option.type().isSwitch() ? "" : value);
    return row(label, option.help(), FLAG_COLUMN)
        + table.shorthands().stream()
            .filter(shorthand -> shorthand.option().equals(option))
            .map(
                shorthand ->
                    row(
                        "  " + shorthand.flag(),
                        "The same as "
                            + option.flag()
                            + (optional ? "" : " " + shorthand.text())
                            + ".",
                        FLAG_COLUMN))
            .collect(joining());
  }

  private static String row(String label, String text, int column) {
    String indent = " ".repeat(column);
    String lines = Text.wrap(indent + text, indent) + "\n";
    return label.length() + 2 <= column
        ? label + lines.substring(label.length())
        : label + "\n" + lines;
  }
}
