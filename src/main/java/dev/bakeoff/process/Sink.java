package dev.bakeoff.process;

import java.io.File;
import java.io.OutputStream;
import java.nio.file.Path;

/** Where a child's standard output or error goes. */
public sealed interface Sink {
  Sink NOWHERE = new ToFile(Path.of(File.separatorChar == '/' ? "/dev/null" : "NUL"));

  /** A file, emptied first. */
  record ToFile(Path file) implements Sink {}

  /** Bakeoff's own descriptor 1 or 2. */
  record Inherited(int fd) implements Sink {}

  /**
   * A pipe that Bakeoff empties into a stream, at no cost to the child's accounts. The stream is
   * flushed once, when the child has ended.
   */
  record Piped(OutputStream stream) implements Sink {}
}
