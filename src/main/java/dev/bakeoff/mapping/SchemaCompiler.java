package dev.bakeoff.mapping;

import dev.bakeoff.process.Captured;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The program protoc or thrift. */
public final class SchemaCompiler {
  private final String program;
  private final String remedy;
  private final String version;

  /** What a run printed, on either stream. */
  public record Output(boolean succeeded, List<String> lines) {}

  /**
   * @param start how its answer to {@code --version} begins
   * @param remedy what to do if it is missing
   */
  public SchemaCompiler(String program, String start, String remedy) {
    this.program = program;
    this.remedy = remedy;
    Output answer = run(List.of("--version"));
    version =
        answer.lines().stream()
            .filter(line -> line.startsWith(start))
            .findFirst()
            .orElseThrow(
                () -> new BadInput(program + " does not answer --version as it should; " + remedy));
  }

  public String version() {
    return version;
  }

  public Output run(List<String> arguments) {
    List<String> words = new ArrayList<>(List.of(program));
    words.addAll(arguments);
    try {
      Captured run = Captured.run(new ProcessBuilder(words).redirectErrorStream(true), "");
      return new Output(
          run.succeeded(),
          run.output().lines().map(String::strip).filter(line -> !line.isEmpty()).toList());
    } catch (IOException e) {
      throw new BadInput("cannot run " + program + ": " + BadInput.explain(e) + "; " + remedy);
    }
  }
}
