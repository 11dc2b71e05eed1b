package dev.bakeoff.study;

import dev.bakeoff.text.BadInput;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionEndEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.ScalarEvent;

/**
 * Refuses a study whose aliases expand to a huge size, without expanding them. SnakeYAML's own
 * limit counts aliases, and so cannot tell many uses of shared defaults from an alias bomb.
 */
final class AliasLimit {
  private static final long LARGEST_BYTES = 10_000_000;
  private static final int BYTES_PER_VALUE = 8;

  private final Path file;
  private final Map<String, Long> sizeByAnchor = new HashMap<>();
  private final Deque<Unfinished> unfinished = new ArrayDeque<>();
  private long expandedSize;

  /** A list or mapping, and the expanded size of all that came before it. */
  private record Unfinished(@Nullable String anchor, long start) {}

  private AliasLimit(Path file) {
    this.file = file;
  }

  static void check(Path file, Iterable<Event> events) {
    events.forEach(new AliasLimit(file)::add);
  }

  private void add(Event event) {
    if (event instanceof CollectionStartEvent start) {
      // An anchor may be used again for a new value, which hides the old one.
      sizeByAnchor.remove(start.getAnchor());
      unfinished.push(new Unfinished(start.getAnchor(), expandedSize));
      expandedSize += BYTES_PER_VALUE;
    } else if (event instanceof CollectionEndEvent) {
      Unfinished collection = unfinished.pop();
      remember(collection.anchor, expandedSize - collection.start);
    } else if (event instanceof ScalarEvent scalar) {
      long size = (long) BYTES_PER_VALUE + scalar.getValue().length();
      remember(scalar.getAnchor(), size);
      expandedSize += size;
    } else if (event instanceof AliasEvent alias) {
      expand(alias);
    }
  }

  private void remember(@Nullable String anchor, long size) {
    if (anchor != null) {
      sizeByAnchor.put(anchor, size);
    }
  }

  private void expand(AliasEvent alias) {
    String place = file + ":" + (alias.getStartMark().getLine() + 1) + ": ";
    Long size = sizeByAnchor.get(alias.getAnchor());
    if (size == null) {
      throw new BadInput(
          place
              + "the alias *"
              + alias.getAnchor()
              + " has no complete anchor before it (text that starts with * needs quotes)");
    }
    expandedSize += size;
    if (expandedSize > LARGEST_BYTES) {
      throw new BadInput(place + "aliases expand to over 10 MB, which is the limit for a study");
    }
  }
}
