package dev.bakeoff.text;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** How enum constants are spelled in flags, journals and reports. */
public final class Words {
  private Words() {}

  public static String of(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  /** Finds the constant for a word; hyphens may stand for underscores. */
  public static <E extends Enum<E>> E parse(Class<E> type, String word) {
    for (E constant : type.getEnumConstants()) {
      if (of(constant).equals(word.replace('-', '_'))) {
        return constant;
      }
    }
    String choices = Arrays.stream(type.getEnumConstants()).map(Words::of).collect(joining(", "));
    throw new BadInput("'" + word + "' is not one of " + choices.replace('_', '-'));
  }

  public static String count(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }

  /** At most this many items, and then one that says how many more there are. */
  public static List<String> firstFew(List<String> items, int most) {
    return items.size() <= most
        ? items
        : Stream.concat(
                items.stream().limit(most),
                Stream.of("and " + Amounts.grouped(items.size() - most) + " more"))
            .toList();
  }
}
