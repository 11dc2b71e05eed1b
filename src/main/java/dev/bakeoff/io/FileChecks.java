package dev.bakeoff.io;

import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;

/** Refuses, with the cause, a file that could not be read or written when its time comes. */
public final class FileChecks {
  private FileChecks() {}

  /** Refuses, before anything runs, a file that could not be written afterwards. */
  public static void requireWritable(String flag, Path file) {
    Path folder = file.toAbsolutePath().getParent();
    if (folder == null || Files.isDirectory(file)) {
      throw new BadInput(flag + ": " + file + " is a folder");
    }
    if (!Files.isDirectory(folder)) {
      throw new BadInput(flag + ": cannot write " + file + ": there is no folder " + folder);
    }
    try {
      if (!Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
        Files.delete(Files.createFile(file));
      } else if (Files.exists(file) && !Files.isWritable(file)) {
        throw new AccessDeniedException(file.toString());
      }
    } catch (IOException e) {
      throw new BadInput(flag + ": cannot write " + file + ": " + BadInput.explain(e));
    }
  }

  /** The same for a folder, which will be made with its parents if it is missing. */
  public static void requireWritableFolder(String flag, Path folder) {
    Path existing = folder.toAbsolutePath();
    while (!Files.exists(existing, LinkOption.NOFOLLOW_LINKS) && existing.getParent() != null) {
      existing = existing.getParent();
    }
    if (!Files.isDirectory(existing)) {
      throw new BadInput(flag + ": " + existing + " is not a folder");
    }
    try {
      Files.delete(Files.createTempFile(existing, ".bakeoff-", ".draft"));
    } catch (IOException e) {
      throw new BadInput(flag + ": cannot write in " + folder + ": " + BadInput.explain(e));
    }
  }

  public static void requireReadable(String what, Path file) {
    if (!Files.isReadable(file) || Files.isDirectory(file)) {
      String why =
          Files.isDirectory(file)
              ? "it is a folder"
              : Files.exists(file) ? "permission denied" : "no such file";
      throw new BadInput("cannot read " + what + " " + file + ": " + why);
    }
  }
}
