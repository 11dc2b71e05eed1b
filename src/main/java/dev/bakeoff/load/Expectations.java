package dev.bakeoff.load;

import dev.bakeoff.plan.Options;
import java.util.BitSet;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * What makes a reply right.
 *
 * @param reference under {@code --same-output}, holds the case's first right reply
 * @param asJson whether replies are compared with it by their JSON values
 */
record Expectations(
    IntPredicate status,
    @Nullable String text,
    @Nullable AtomicReference<@Nullable Reply> reference,
    boolean asJson) {
  static Expectations of(Options options, AtomicReference<@Nullable Reply> reference) {
    BitSet accepted = options.orNull(LoadOptions.EXPECT_STATUS);
    return new Expectations(
        accepted == null ? code -> code < 400 : code -> code >= 0 && accepted.get(code),
        options.find(LoadOptions.EXPECT_BODY).filter(text -> !text.isEmpty()).orElse(null),
        options.has(LoadOptions.SAME_OUTPUT) ? reference : null,
        options.orNull(LoadOptions.SAME_OUTPUT) == LoadOptions.Comparison.JSON);
  }

  boolean readsBody() {
    return text != null || reference != null;
  }

  /** The same checks, for a rehearsal that must not set the reference. */
  Expectations forWarmup() {
    return new Expectations(
        code -> true,
        text == null ? null : "warm",
        reference == null ? null : new AtomicReference<>(),
        false);
  }
}
