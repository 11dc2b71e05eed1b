package bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/**
 * What an application pays to parse and write the DNS records, with classes that it generated
 * itself.
 */
@State(Scope.Thread)
public class ParseBenchmark {
  private byte[] bytes;

  @Setup
  public void read() throws IOException {
    bytes = Files.readAllBytes(Path.of("emitted/protobuf-generated.bin"));
  }

  /** A message remembers its size once it is written, so each call gets a new one. */
  @State(Scope.Thread)
  public static class Unwritten {
    private Dns.Answers answers;

    @Setup(Level.Invocation)
    public void renew(ParseBenchmark data) throws IOException {
      answers = Dns.Answers.parseFrom(data.bytes);
    }
  }

  @Benchmark
  public byte[] toByteArray(Unwritten message) {
    return message.answers.toByteArray();
  }

  @Benchmark
  public Object parseFrom() throws IOException {
    return Dns.Answers.parseFrom(bytes);
  }
}
