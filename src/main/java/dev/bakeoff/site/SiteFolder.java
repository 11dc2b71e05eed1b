package dev.bakeoff.site;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bakeoff.process.scratch.Folders;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Map;

/** A history site in a folder. */
public final class SiteFolder {
  private SiteFolder() {}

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
        Map<String, byte[]> files =
            Site.changes(
                path ->
                    Files.exists(folder.resolve(path))
                        ? new String(Files.readAllBytes(folder.resolve(path)), UTF_8)
                        : null,
                update);
        write(files, staging);
        for (String path : files.keySet()) {
          Files.createDirectories(folder.resolve(path).getParent());
        }
        for (String path : files.keySet()) {
          Files.move(staging.resolve(path), folder.resolve(path), StandardCopyOption.ATOMIC_MOVE);
        }
        return !files.isEmpty();
      } finally {
        Folders.delete(staging);
      }
    }
  }

  static void write(Map<String, byte[]> files, Path folder) throws IOException {
    for (Map.Entry<String, byte[]> file : files.entrySet()) {
      Files.createDirectories(folder.resolve(file.getKey()).getParent());
      Files.write(folder.resolve(file.getKey()), file.getValue());
    }
  }
}
