package dev.bakeoff.cli;

import static java.util.stream.Collectors.joining;

import dev.bakeoff.io.Resources;
import dev.bakeoff.text.Words;
import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Parameters;

/** {@code bakeoff completion}. */
@Command(
    description = "Print the shell completion script.",
    footer = "  source <(bakeoff completion)")
final class CompletionCommand implements Subcommand {
  /** The shells that there are scripts for. */
  enum Dialect {
    BASH,
    ZSH
  }

  @Parameters(paramLabel = "SHELL", arity = "0..1", description = "bash (default) or zsh.")
  String shell = "bash";

  @Override
  public int call(Invocation invocation) {
    Map<String, String> flags = new LinkedHashMap<>();
    Subcommands.specs()
        .forEach(
            (name, spec) ->
                flags.put(
                    name,
                    spec.options().stream()
                        .map(OptionSpec::longestName)
                        .sorted()
                        .collect(joining(" "))));
    String cases =
        flags.entrySet().stream()
                .map(entry -> "    " + entry.getKey() + ") flags='" + entry.getValue() + "' ;;\n")
                .collect(joining())
            + "    *) flags='"
            + flags.get("run")
            + "' ;;";
    System.out.print(
        Resources.text(
                CompletionCommand.class,
                "completion." + Words.of(Words.parse(Dialect.class, shell)))
            .replace("@CASES@", cases)
            .replace("@COMMANDS@", String.join(" ", flags.keySet())));
    return ExitCode.DONE;
  }
}
