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

  public BadInput(String message) {
    this(message, false);
  }

  private BadInput(String message, boolean placed) {
    super(message);
    this.placed = placed;
  }

  /** A mistake at a place such as {@code study.yaml:3}, with which its message begins. */
  public static BadInput at(String place, String message) {
    return new BadInput(place + ": " + message, true);
  }

  public boolean hasPlace() {
    return placed;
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
