package dev.bakeoff.cli;

import dev.bakeoff.process.Exec;
import dev.bakeoff.service.Check;
import dev.bakeoff.service.Readiness;
import dev.bakeoff.text.Amounts;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Quantities;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code bakeoff wait}. */
@Command(
    customSynopsis = "bakeoff wait [OPTIONS] SERVICE... [-- CMD...]",
    description = "Wait until services are ready, then become CMD.",
    footer = "  bakeoff wait tcp://db:5432 http://a/health,http://b/health -- ./app")
final class WaitCommand implements Subcommand {
  @Parameters(
      paramLabel = "SERVICE",
      arity = "1..*",
      description =
          "tcp://, unix://, path://, http://, https://, https+insecure://, pg:// or cmd://. All"
              + " must pass; commas mean any of them.")
  List<String> arguments = new ArrayList<>();

  @Option(
      names = {"-t", "--timeout"},
      paramLabel = "TIME",
      description = "Give up after this (default 60s).")
  Duration timeout = Duration.ofSeconds(60);

  @Option(
      names = {"-T", "--check-timeout"},
      paramLabel = "TIME",
      description = "The limit for one check (default 1s).")
  Duration checkTimeout = Duration.ofSeconds(1);

  @Option(
      names = {"-i", "--interval"},
      paramLabel = "TIME",
      description = "The pause between attempts (default 200ms).")
  Duration interval = Duration.ofMillis(200);

  @Option(
      names = {"-n", "--no-abort"},
      description = "Go on even if something never comes up.")
  boolean noAbort;

  @Option(names = "--insecure", description = "Do not verify the certificates of https:// checks.")
  boolean insecure;

  @Option(
      names = {"-v", "--verbose"},
      description = "Say what is being waited for.")
  boolean verbose;

  @Override
  public int call(Invocation invocation) {
    int separator = invocation.words().indexOf("--");
    List<String> command =
        separator < 0
            ? List.of()
            : invocation.words().subList(separator + 1, invocation.words().size());
    List<String> services = arguments.subList(0, Math.max(0, arguments.size() - command.size()));
    if (services.isEmpty()) {
      throw new BadInput("name a service to wait for, such as tcp://localhost:5432");
    }
    List<String> missing =
        new Readiness(timeout, checkTimeout, interval, Path.of(""), invocation.interruption())
            .awaitChecks(
                services.stream().map(this::checks).toList(),
                () -> true,
                verbose ? Main::say : line -> {});
    missing.forEach(
        what ->
            Main.say(
                "not ready after "
                    + Amounts.format(Quantities.seconds(timeout), "s")
                    + ": "
                    + what));
    if (!missing.isEmpty() && !noAbort) {
      return ExitCode.FAILED;
    }
    return command.isEmpty() ? ExitCode.DONE : Exec.become(command, Main::say);
  }

  private List<Check> checks(String service) {
    return Check.anyOf(service).stream().map(check -> insecure ? check.insecure() : check).toList();
  }
}
