package dev.bakeoff.kind.format.binding;

import dev.bakeoff.kind.format.schema.SchemaLanguage;
import dev.bakeoff.process.Captured;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The program protoc or thrift. */
final class SchemaCompiler {
  private final SchemaUse use;
  private final String version;

  /** What a run printed, on either stream. */
  record Output(boolean succeeded, List<String> lines) {}

  SchemaCompiler(SchemaUse use) {
    this.use = use;
    Output answer = run(List.of("--version"));
    String start = use.language() == SchemaLanguage.PROTO ? "libprotoc " : "Thrift version ";
    version =
        answer.lines().stream()
            .filter(line -> line.startsWith(start))
            .findFirst()
            .orElseThrow(
                () ->
                    new BadInput(
                        use.compiler()
                            + " does not answer --version as it should; "
                            + use.language().howToInstall()));
  }

  String version() {
    return version;
  }

  Output run(List<String> arguments) {
    List<String> words = new ArrayList<>(List.of(use.compiler()));
    words.addAll(arguments);
    try {
      Captured run = Captured.run(new ProcessBuilder(words).redirectErrorStream(true), "");
      return new Output(
          run.succeeded(),
          run.output().lines().map(String::strip).filter(line -> !line.isEmpty()).toList());
    } catch (IOException e) {
      throw new BadInput(
          "cannot run "
              + use.compiler()
              + ": "
              + BadInput.explain(e)
              + "; "
              + use.language().howToInstall());
    }
  }

  /** Runs it to generate code from a schema that it has parsed before. */
  void generate(List<String> arguments) {
    Output output = run(arguments);
    if (!output.succeeded()) {
      throw new CodeCache.Unusable(String.join(" ", output.lines()));
    }
  }
}
