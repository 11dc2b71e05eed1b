package dev.bakeoff.plan;

import dev.bakeoff.text.BadInput;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Where something was written, for messages. Any two places are equal, since the same study means
 * the same wherever it was written.
 */
public final class Place {
  public static final Place COMMAND_LINE = new Place("");

  private final String name;

  private Place(String name) {
    this.name = name;
  }

  public static Place in(Path file, int line) {
    return new Place(file + ":" + line);
  }

  public BadInput error(String message) {
    return name.isEmpty() ? new BadInput(message) : BadInput.at(name, message);
  }

  /** Does some work, and puts this place before any complaint that it makes. */
  public <T> T blame(Supplier<T> work) {
    try {
      return work.get();
    } catch (BadInput e) {
      // A place further inside the same file says more than this one.
      throw e.hasPlace() || e.isFatal() ? e : error(String.valueOf(e.getMessage()));
    }
  }

  public void blame(Runnable check) {
    blame(
        () -> {
          check.run();
          return true;
        });
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Place;
  }

  @Override
  public int hashCode() {
    return 0;
  }

  @Override
  public String toString() {
    return name;
  }
}
