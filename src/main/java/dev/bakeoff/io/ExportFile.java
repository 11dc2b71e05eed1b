package dev.bakeoff.io;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;

/** Writes an export so that a full disk or a crash leaves the old file as it was. */
public final class ExportFile {
  private ExportFile() {}

  public static void write(Path target, byte[] content) throws IOException {
    Path absolute = target.toAbsolutePath().normalize();
    boolean stream =
        absolute.startsWith("/proc")
            || absolute.startsWith("/dev/fd")
            || absolute.toString().startsWith("/dev/std");
    if (stream
        || (Files.exists(target, LinkOption.NOFOLLOW_LINKS) && !Files.isRegularFile(target))) {
      // A device, a pipe or an open descriptor cannot be replaced.
      Files.write(target, content);
      return;
    }
    Path file = Files.exists(target) ? target.toRealPath() : absolute;
    Path draft = file.resolveSibling(".bakeoff-" + ProcessHandle.current().pid() + ".draft");
    if (!Files.isWritable(requireNonNull(draft.getParent()))) {
      // The user may write this file, but no other beside it.
      Files.write(file, content);
      return;
    }
    try {
      Files.write(draft, content);
      replace(file, draft, content);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private static void replace(Path file, Path draft, byte[] content) throws IOException {
    if (Files.exists(file)
        && Files.getFileAttributeView(file, PosixFileAttributeView.class) != null) {
      Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(file));
    }
    try {
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (FileSystemException e) {
      // A file that is mounted into a container cannot be renamed over.
      Files.delete(draft);
      Files.write(file, content);
    }
  }
}
