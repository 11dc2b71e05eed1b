package bench;

import dev.bakeoff.api.Codec;
import dev.bakeoff.kind.format.codec.Codecs;
import dev.bakeoff.kind.format.input.JsonInput;
import dev.bakeoff.kind.format.schema.Inference;
import java.nio.file.Path;
import java.util.Collections;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The call that a worker times as decode_time, for JMH to time too. */
@State(Scope.Thread)
public class DecodeBenchmark {
  @Param("")
  public String name = "";

  @Param("")
  public String file = "";

  private Codec codec;
  private byte[] bytes;

  @Setup
  public void encode() throws Exception {
    Object tree = JsonInput.load(Path.of(file));
    codec =
        Codecs.named(name)
            .orElseThrow()
            .create(() -> Inference.of(Collections.singletonList(tree), "$", false));
    bytes = codec.encode(codec.convert(tree));
  }

  @Benchmark
  public Object decode() throws Exception {
    return codec.decode(bytes);
  }
}
