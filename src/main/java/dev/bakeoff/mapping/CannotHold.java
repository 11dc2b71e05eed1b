package dev.bakeoff.mapping;

/** A format cannot hold the data. The message starts with the path. */
public final class CannotHold extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;

  public CannotHold(String path, String reason) {
    super(path + ": " + reason);
  }
}
