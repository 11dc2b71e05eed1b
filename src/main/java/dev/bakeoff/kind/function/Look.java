package dev.bakeoff.kind.function;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a snippet's variables hold at one moment. A worker walks them, the nearest parts first, and
 * writes one line for each container or object: {@code NUMBER KIND SIZE ORDERED UNORDERED NAME}. A
 * part keeps its number from one look to the next.
 */
record Look(Map<Integer, Part> parts) {
  enum Kind {
    /** A list or an array. */
    SEQUENCE,
    /** A set or a mapping. Its order does not count, since a cache may reorder itself when read. */
    COLLECTION,
    /** An object, or a variable that holds a number or a text. */
    FIELDS,
    /** A stream, a queue or an iterator. Its size is any number that falls as it is consumed. */
    SOURCE,
    /** What a function keeps to itself, such as its cache. Only its size is known. */
    HIDDEN
  }

  /**
   * @param ordered a hash of its items in their order
   * @param unordered one that ignores the order
   */
  record Summary(Kind kind, long size, long ordered, long unordered) {}

  /** {@code name} is its path from a variable, as in {@code box.xs}. */
  record Part(int number, String name, Summary summary) {}

  static Look parse(List<String> lines) {
    Map<Integer, Part> parts = new LinkedHashMap<>();
    for (String line : lines) {
      String[] words = line.split(" ", 6);
      Summary summary =
          new Summary(
              Kind.valueOf(words[1].toUpperCase(Locale.ROOT)),
              Long.parseLong(words[2]),
              Long.parseLong(words[3]),
              Long.parseLong(words[4]));
      int number = Integer.parseInt(words[0]);
      parts.put(number, new Part(number, words[5], summary));
    }
    return new Look(parts);
  }

  @Nullable Summary summaryOf(int number) {
    Part part = parts.get(number);
    return part == null ? null : part.summary;
  }

  /** Whether a part is still as the change left it. */
  boolean shows(Change change) {
    return Objects.equals(summaryOf(change.number()), change.after());
  }

  /** How the parts that both looks have differ in the later one. */
  List<Change> changesTo(Look later) {
    return later.parts.values().stream()
        .<Change>mapMulti(
            (part, changes) -> {
              Summary before = summaryOf(part.number);
              if (before != null && !before.equals(part.summary)) {
                changes.accept(new Change(part.number, part.name, before, part.summary));
              }
            })
        .toList();
  }
}
