package dev.bakeoff.kind.load.traffic;

import dev.bakeoff.mapping.proto.RpcMethod;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One sort of request, which has figures of its own: a line of a mix, a step of a scenario, or the
 * like requests of a replay.
 *
 * @param index its place among {@link Traffic#steps}
 * @param place its place among the measured steps, by which it is paired with a rival's; negative
 *     in {@code before}
 * @param method the gRPC method that it calls, if any
 */
public record Step(int index, int place, String name, Rules rules, @Nullable RpcMethod method) {
  /**
   * What a step of a scenario adds to its request. Where one is null, the study's own holds.
   *
   * @param compared whether {@code --same-output} applies to its replies
   */
  public record Rules(
      @Nullable BitSet statuses,
      @Nullable String text,
      @Nullable Duration thinkTime,
      List<Capture> captures,
      boolean compared) {
    public static final Rules USUAL = new Rules(null, null, null, List.of(), true);
  }
}
