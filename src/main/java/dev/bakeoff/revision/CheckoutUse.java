package dev.bakeoff.revision;

import dev.bakeoff.process.linux.FileWatch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Tells whether the trials open anything that is a revision's own. If they do not, they cannot be
 * running what its setup built: that has gone to one place for all, such as a container image.
 */
final class CheckoutUse implements AutoCloseable {
  private final Set<Path> watched = new HashSet<>();
  private final Set<Path> paused = new HashSet<>();
  private FileWatch watch = new FileWatch();
  private boolean used;

  /** From now on, anything that is opened in these folders counts. */
  void watch(List<Path> folders) {
    if (!watched.isEmpty() && !isUnused()) {
      // One use settles it, so there is nothing more to watch for.
      return;
    }
    for (Path folder : folders) {
      try (Stream<Path> all = Files.walk(folder)) {
        // The walk opens folders itself, so it must be over before they are watched.
        all.filter(path -> Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS))
            .toList()
            .forEach(watch::nextOpenIn);
      } catch (IOException | UncheckedIOException cannotTell) {
        used = true;
      }
    }
    watched.addAll(folders);
    folders.forEach(paused::remove);
  }

  /** Until {@link #resume}, Bakeoff itself may look into the folders that no trial has used. */
  void pause() {
    if (isUnused()) {
      paused.addAll(watched);
      watched.clear();
      watch.close();
      watch = new FileWatch();
    }
  }

  void resume() {
    watch(List.copyOf(paused));
  }

  boolean isUnused() {
    used = used || watch.hasEvents() || !watch.isComplete();
    return !watched.isEmpty() && !used;
  }

  @Override
  public void close() {
    watch.close();
  }
}
