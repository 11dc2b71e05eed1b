package bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** What an application pays to parse the DNS records, with classes that it generated itself. */
@State(Scope.Thread)
public class ParseBenchmark {
  private byte[] bytes;

  @Setup
  public void read() throws IOException {
    bytes = Files.readAllBytes(Path.of("emitted/protobuf-generated.bin"));
  }

  @Benchmark
  public Object parseFrom() throws IOException {
    return Dns.Answers.parseFrom(bytes);
  }
}
