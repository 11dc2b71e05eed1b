package dev.bakeoff.process.scratch;

import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.text.BadInput;
import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.concurrent.ThreadLocalRandom;

/** Scratch folders. */
public final class Folders {
  private Folders() {}

  /** An absolute path with its links followed, as far as it exists. */
  public static Path real(Path path) {
    try {
      return path.toFile().getCanonicalFile().toPath();
    } catch (IOException notAFile) {
      return path.toAbsolutePath().normalize();
    }
  }

  /**
   * Creates a private temporary folder. The JDK's method is avoided because its secure random
   * numbers are slow to start.
   */
  public static Path createTemporary() {
    Path parent =
        Path.of(requireNonNullElse(System.getenv("TMPDIR"), System.getProperty("java.io.tmpdir")))
            .toAbsolutePath();
    Path folder =
        parent.resolve(Scratch.PREFIX + Long.toHexString(ThreadLocalRandom.current().nextLong()));
    try {
      if (File.separatorChar == '/') {
        Files.createDirectory(
            folder,
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
      } else {
        Files.createDirectory(folder);
      }
      Scratch.claim(folder);
      // Node would otherwise read workers and checkouts by a package.json above $TMPDIR.
      Files.writeString(folder.resolve("package.json"), "{}");
      return folder;
    } catch (IOException e) {
      throw BadInput.cannot("make a scratch folder in " + parent, e);
    }
  }

  /** Removes what it can of a tree, without following links. */
  public static void delete(Path tree) {
    if (Files.isDirectory(tree, LinkOption.NOFOLLOW_LINKS)) {
      try (DirectoryStream<Path> entries = Files.newDirectoryStream(tree)) {
        entries.forEach(Folders::delete);
      } catch (IOException | DirectoryIteratorException e) {
        // A file that cannot be deleted is left behind, since failing here would lose the result.
      }
    }
    tree.toFile().delete();
    Scratch.release(tree);
  }
}
