package dev.bakeoff.text;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** A mistake in what the user gave. Its message is one line that names the cause; exit code 2. */
public final class BadInput extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final boolean placed;
  private final boolean fatal;

  public BadInput(String message) {
    this(message, false, false);
  }

  private BadInput(String message, boolean placed, boolean fatal) {
    super(message);
    this.placed = placed;
    this.fatal = fatal;
  }

  /** A mistake at a place such as {@code study.yaml:3}, with which its message begins. */
  public static BadInput at(String place, String message) {
    return new BadInput(place + ": " + message, true, false);
  }

  /** One that must end the run, and never count as the failure of the commit that met it. */
  public static BadInput fatal(String message) {
    return new BadInput(message, false, true);
  }

  public boolean hasPlace() {
    return placed;
  }

  public boolean isFatal() {
    return fatal;
  }

  /** Says what could not be done and why, without Java's class names. */
  public static BadInput cannot(String action, IOException cause) {
    return new BadInput("cannot " + action + ": " + explain(cause));
  }

  public static String explain(IOException cause) {
    if (cause instanceof NoSuchFileException) {
      return "no such file or folder";
    }
    if (cause instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (cause instanceof FileAlreadyExistsException exists) {
      return exists.getFile() + " is in the way";
    }
    if (cause instanceof FileSystemException failure && failure.getReason() != null) {
      return failure.getReason();
    }
    return requireNonNullElse(cause.getMessage(), cause.getClass().getSimpleName());
  }
}
