package dev.bakeoff.mapping;

import dev.bakeoff.text.Spelling;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** A value does not fit its schema. Its path grows as the exception passes up through the tree. */
public final class Misfit extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private String path = "";

  public Misfit(String reason) {
    // Trying the branches of a union throws many of these, so none records a stack.
    super(reason, null, false, false);
  }

  public static Misfit notA(@Nullable Object value, String wanted) {
    return new Misfit(Trees.show(value) + " is not " + wanted);
  }

  public static Misfit noField(String key, String type, Collection<String> known) {
    String hint = Spelling.didYouMean(key, known);
    return new Misfit(type + " has no such field" + (hint.isEmpty() ? "" : "." + hint))
        .under(Trees.step(key));
  }

  public static Misfit missing(String key, String type) {
    return new Misfit(type + " requires this field, and it has no value").under(Trees.step(key));
  }

  /** For a document that is a list, where the schema's root is one record. */
  public static Misfit listOf(String type) {
    return new Misfit(
        "a list is not one "
            + type
            + "; if that describes a record, give --each-record or --batch N");
  }

  public Misfit under(String step) {
    path = step + path;
    return this;
  }

  /** How far into the value the trouble lies. */
  public int depth() {
    return path.length();
  }

  public CannotHold at(String messagePath) {
    return new CannotHold(messagePath + path, String.valueOf(getMessage()));
  }
}
