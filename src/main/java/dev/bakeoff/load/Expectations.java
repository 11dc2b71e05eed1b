package dev.bakeoff.load;

import java.util.BitSet;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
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
  static Expectations of(LoadOptions options, AtomicReference<@Nullable Reply> reference) {
    return new Expectations(
        statuses(options.expectStatus),
        options.expectBody == null || options.expectBody.isEmpty() ? null : options.expectBody,
        options.comparesOutput() ? reference : null,
        options.comparesJson());
  }

  private static IntPredicate statuses(@Nullable String list) {
    if (list == null) {
      return code -> code < 400;
    }
    BitSet accepted = new BitSet();
    for (String item : list.split(",", -1)) {
      String[] ends = item.strip().split("-", 2);
      LoadOptions.refuse(
          !item.strip().matches("[1-9](xx|\\d\\d(-[1-9]\\d\\d)?)"),
          "--expect-status: '" + item + "' is not a status such as 200, 2xx or 200-204");
      IntStream.rangeClosed(
              Integer.parseInt(ends[0].replace('x', '0')),
              Integer.parseInt(ends[ends.length - 1].replace('x', '9')))
          .forEach(accepted::set);
    }
    return code -> code >= 0 && accepted.get(code);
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
