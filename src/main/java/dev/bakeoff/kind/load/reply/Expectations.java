package dev.bakeoff.kind.load.reply;

import dev.bakeoff.kind.load.options.LoadOptions;
import dev.bakeoff.kind.load.traffic.Capture;
import dev.bakeoff.kind.load.traffic.Step;
import dev.bakeoff.plan.Options;
import java.util.BitSet;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * What makes a reply right.
 *
 * @param references under {@code --same-output}
 * @param isModel whether its replies become the references
 * @param asJson whether replies are compared with those by their JSON values
 * @param keepsBody whether the whole body is wanted afterwards, for a capture
 * @param mostEvents after how many events a stream is whole
 */
public record Expectations(
    IntPredicate status,
    @Nullable String text,
    @Nullable References references,
    boolean isModel,
    boolean asJson,
    boolean keepsBody,
    long mostEvents) {
  public static Expectations of(Options options, References references) {
    BitSet accepted = options.orNull(LoadOptions.EXPECT_STATUS);
    return new Expectations(
        accepted == null ? code -> code < 300 : among(accepted),
        options.find(LoadOptions.EXPECT_BODY).filter(text -> !text.isEmpty()).orElse(null),
        options.has(LoadOptions.SAME_OUTPUT) ? references : null,
        true,
        options.orNull(LoadOptions.SAME_OUTPUT) == LoadOptions.Comparison.JSON,
        false,
        options.find(LoadOptions.MAX_EVENTS).orElse(Long.MAX_VALUE));
  }

  private static IntPredicate among(BitSet codes) {
    return code -> code >= 0 && codes.get(code);
  }

  public boolean readsBody() {
    return text != null || references != null || keepsBody;
  }

  /** Says whether the replies from now on may become references, if this is the model. */
  public void addReferences(boolean on) {
    if (isModel && references != null) {
      references.accept(on);
    }
  }

  public Expectations asModel(boolean model) {
    return new Expectations(status, text, references, model, asJson, keepsBody, mostEvents);
  }

  /**
   * A step of {@code before} is held only to its own rules. A login's reply is like no other, is
   * often a redirect, and is not timed.
   */
  public Expectations forStep(Step.Rules rules, boolean isBefore) {
    IntPredicate usual = isBefore ? code -> code < 400 : status;
    String wanted = rules.text() != null || isBefore ? rules.text() : text;
    boolean compared = rules.compared() && !isBefore;
    return new Expectations(
        rules.statuses() == null ? usual : among(rules.statuses()),
        wanted == null || wanted.isEmpty() ? null : wanted,
        compared ? references : null,
        isModel,
        asJson && compared,
        rules.captures().stream().anyMatch(Capture::readsBody),
        mostEvents);
  }

  /** The same checks, for a rehearsal that must not set the references. */
  public Expectations forWarmup() {
    return new Expectations(
        code -> true,
        text == null ? null : "warm",
        references == null ? null : new References(),
        true,
        false,
        false,
        Long.MAX_VALUE);
  }
}
