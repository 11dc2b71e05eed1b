package dev.bakeoff.runner;

import dev.bakeoff.journal.Masked;
import dev.bakeoff.process.signals.Interrupted;
import dev.bakeoff.secret.Masker;
import dev.bakeoff.text.BadInput;
import java.nio.file.InvalidPathException;
import java.util.function.Supplier;

/** Masks the errors that leave a study, since whoever prints them does not know its secrets. */
public final class MaskedErrors {
  private MaskedErrors() {}

  public static <T> T around(Masker masker, Supplier<T> work) {
    try {
      return work.get();
    } catch (Interrupted e) {
      throw e;
    } catch (BadInput | InvalidPathException e) {
      throw new BadInput(new Masked(masker).message(String.valueOf(e.getMessage())));
    } catch (RuntimeException e) {
      String masked = new Masked(masker).message(e.toString());
      if (masked.equals(e.toString())) {
        throw e;
      }
      RuntimeException copy = new IllegalStateException(masked);
      copy.setStackTrace(e.getStackTrace());
      throw copy;
    }
  }
}
