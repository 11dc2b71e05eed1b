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

  /**
   * A message remembers its size once it is written, so each call gets a new one. It is built from
   * strings, as an application's is, since a parsed one holds bytes that need no encoding.
   */
  @State(Scope.Thread)
  public static class Unwritten {
    private Dns.Answers answers;

    @Setup
    public void read(ParseBenchmark data) throws IOException {
      answers = Dns.Answers.parseFrom(data.bytes);
    }

    @Setup(Level.Invocation)
    public void renew() {
      Dns.Answers.Builder all = Dns.Answers.newBuilder();
      for (Dns.Answer old : answers.getAnswersList()) {
        Dns.Answer.Builder copy = Dns.Answer.newBuilder();
        old.getAllFields().forEach(copy::setField);
        all.addAnswers(copy);
      }
      answers = all.build();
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
