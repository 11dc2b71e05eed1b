package dev.bakeoff.kind.format.tasks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.api.Codec;
import dev.bakeoff.worker.WorkerLoop;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CodecOperationsTest {
  @ParameterizedTest
  @ValueSource(ints = {0, 1000, 100_000})
  void everyObjectIsWrittenOnceAndBuildingItIsNotTimed(int bytes) throws Exception {
    List<AtomicBoolean> built = new ArrayList<>();
    long[] building = {0};
    Codec codec =
        new Codec() {
          @Override
          public Object convert(Object tree) {
            long start = System.nanoTime();
            built.add(new AtomicBoolean());
            building[0] += System.nanoTime() - start;
            return built.get(built.size() - 1);
          }

          @Override
          public byte[] encode(Object value) {
            assertThat(((AtomicBoolean) value).getAndSet(true)).isFalse();
            return new byte[0];
          }

          @Override
          public Object decode(byte[] encoded) {
            throw new AssertionError();
          }
        };
    WorkerLoop.Operation writing =
        new CodecOperations(codec, new Object[] {"a", "b"}, new byte[2][bytes]).named("write");
    writing.repeat(7);
    assertThat(built).hasSize(14).allMatch(AtomicBoolean::get);
    assertThat(writing.untimedNanos()).isGreaterThanOrEqualTo(building[0]);
  }
}
