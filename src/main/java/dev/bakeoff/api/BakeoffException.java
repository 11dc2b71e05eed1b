package dev.bakeoff.api;

import org.jspecify.annotations.Nullable;

/** A study could not be run. A contender that fails is no exception, but a part of the result. */
public class BakeoffException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  BakeoffException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
