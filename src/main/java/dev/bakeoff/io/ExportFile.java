package dev.bakeoff.io;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import org.jspecify.annotations.Nullable;

/** Writes an export so that a full disk or a crash leaves the old file as it was. */
public final class ExportFile {
  private static final int MOST_LINKS = 40;

  private ExportFile() {}

  public static void write(Path target, byte[] content) throws IOException {
    Path absolute = target.toAbsolutePath().normalize();
    Path stream = streamNamedBy(absolute);
    if (stream != null) {
      append(stream, content);
      return;
    }
    if (Files.exists(target, LinkOption.NOFOLLOW_LINKS) && !Files.isRegularFile(target)) {
      // A device or a pipe cannot be replaced.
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

  /** The name of the open descriptor that a path leads to, through any links; else null. */
  private static @Nullable Path streamNamedBy(Path absolute) throws IOException {
    Path path = absolute;
    for (int links = 0; links < MOST_LINKS; links++) {
      if (path.startsWith("/proc")
          || path.startsWith("/dev/fd")
          || path.toString().startsWith("/dev/std")) {
        return path;
      }
      if (!Files.isSymbolicLink(path)) {
        break;
      }
      path = path.resolveSibling(Files.readSymbolicLink(path)).normalize();
    }
    return null;
  }

  /**
   * Opening a stream by its name gives it a position of its own, so later output would overwrite
   * the export. Bakeoff's own two streams are therefore written directly.
   */
  private static void append(Path stream, byte[] content) throws IOException {
    switch (stream.toString()) {
      case "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1" -> print(System.out, content);
      case "/dev/stderr", "/dev/fd/2", "/proc/self/fd/2" -> print(System.err, content);
      default -> Files.write(stream, content, StandardOpenOption.APPEND);
    }
  }

  private static void print(PrintStream stream, byte[] content) throws IOException {
    stream.write(content);
    if (stream.checkError()) {
      throw new IOException("the stream is closed, or its disk is full");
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
