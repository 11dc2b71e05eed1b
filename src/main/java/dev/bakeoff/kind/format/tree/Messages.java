package dev.bakeoff.kind.format.tree;

import dev.bakeoff.mapping.Trees;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The trees that a codec encodes, one at a time.
 *
 * @param records where they are in the document; null if the document is the only message
 */
public record Messages(List<@Nullable Object> trees, @Nullable Records records) {
  public static Messages of(@Nullable Object document, @Nullable Records records) {
    return new Messages(
        records == null ? Collections.singletonList(document) : records.of(document), records);
  }

  public String pathOf(int index) {
    return records == null ? Trees.ROOT : records.path() + "[" + index + "]";
  }

  /** The path that stands for all of them. */
  public String path() {
    return records == null ? Trees.ROOT : records.path() + "[*]";
  }
}
