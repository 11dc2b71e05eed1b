package dev.bakeoff.site;

import dev.bakeoff.process.scratch.Folders;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A history site in a folder. */
public final class SiteFolder {
  private SiteFolder() {}

  record Reader(Path folder) implements SiteFiles {
    @Override
    public Set<String> runIds() throws IOException {
      if (!Files.isDirectory(folder.resolve("runs"))) {
        return Set.of();
      }
      try (Stream<Path> all = Files.list(folder.resolve("runs"))) {
        return all.filter(Files::isDirectory)
            .map(run -> run.getFileName().toString())
            .collect(Collectors.toSet());
      }
    }

    @Override
    public byte @Nullable [] read(String path) throws IOException {
      Path file = folder.resolve(path);
      return Files.isRegularFile(file) ? Files.readAllBytes(file) : null;
    }
  }

  /**
   * Returns whether anything changed. All files are written aside first, and then renamed into
   * place, each before what links to it; so a crash leaves no broken page or link.
   */
  public static boolean publish(Path folder, Site.Update update) throws IOException {
    Path staging = Files.createDirectories(folder).resolve(".bakeoff-staging");
    try (FileChannel lock =
        FileChannel.open(
            folder.resolve(".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
      lock.lock();
      try {
        List<String> files = Site.stage(new Reader(folder), update, staging);
        for (String path : files) {
          Files.createDirectories(folder.resolve(path).getParent());
        }
        for (String path : files) {
          Files.move(staging.resolve(path), folder.resolve(path), StandardCopyOption.ATOMIC_MOVE);
        }
        return !files.isEmpty();
      } finally {
        Folders.delete(staging);
      }
    }
  }
}
