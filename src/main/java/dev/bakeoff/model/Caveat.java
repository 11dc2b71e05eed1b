package dev.bakeoff.model;

import org.jspecify.annotations.Nullable;

/**
 * A reason to doubt a figure.
 *
 * @param code a {@link CaveatCode}'s word; text, since a later release's journal may have others
 * @param contender whom it concerns, or null for the whole case
 * @param message what was seen, and what to do
 */
public record Caveat(String code, @Nullable String contender, String message) {

  public boolean is(CaveatCode known) {
    return code.equals(known.word());
  }

  public CaveatCode.Effect effect() {
    for (CaveatCode known : CaveatCode.values()) {
      if (known.effect() != CaveatCode.Effect.DOUBT && is(known)) {
        return known.effect();
      }
    }
    return CaveatCode.Effect.DOUBT;
  }

  /** Whether it is about this contender, or about the whole case. */
  public boolean concerns(String name) {
    return contender == null || contender.equals(name);
  }
}
