package dev.bakeoff.cli;

import static dev.bakeoff.plan.ValueTypes.TIME;

import dev.bakeoff.plan.Option;
import dev.bakeoff.plan.OptionTable;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.Usage;
import dev.bakeoff.process.Exec;
import dev.bakeoff.process.signals.Interruption;
import dev.bakeoff.service.Check;
import dev.bakeoff.service.Readiness;
import dev.bakeoff.text.Amounts;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Quantities;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** {@code bakeoff wait}. */
final class WaitCommand implements Subcommand {
  /** These are loaded only when the subcommand is used, which keeps the others' start short. */
  private static final class Flags {
    static final OptionTable TABLE = new OptionTable();
    static final Option<Duration> TIMEOUT =
        TABLE.add(
            Option.of("timeout", TIME, "TIME", "Give up after this.")
                .orElse(Duration.ofSeconds(60)),
            "-t");
    static final Option<Duration> CHECK_TIMEOUT =
        TABLE.add(
            Option.of("check-timeout", TIME, "TIME", "The limit for one check.")
                .orElse(Duration.ofSeconds(1)),
            "-T");
    static final Option<Duration> INTERVAL =
        TABLE.add(
            Option.of("interval", TIME, "TIME", "The pause between attempts.")
                .orElse(Duration.ofMillis(200)),
            "-i");
    static final Option<Boolean> NO_ABORT =
        TABLE.add(Option.onOff("no-abort", "Go on even if something never comes up."), "-n");
    static final Option<Boolean> INSECURE =
        TABLE.add(Option.onOff("insecure", "Do not verify the certificates of https:// checks."));
    static final Option<Boolean> VERBOSE =
        TABLE.add(Option.onOff("verbose", "Say what is being waited for."), "-v");
  }

  @Override
  public String name() {
    return "wait";
  }

  @Override
  public Usage usage() {
    return new Usage(
        "Wait until services are ready",
        "Wait until services are ready, then become CMD.",
        "bakeoff wait tcp://db:5432 http://a/health,http://b/health -- ./app",
        "SERVICE... [-- CMD...]",
        "tcp://, unix://, path://, http://, https://, https+insecure://, grpc://, pg://, redis://,"
            + " rediss:// or cmd://. All must pass; commas mean any of them.");
  }

  @Override
  public OptionTable options(List<String> words) {
    return Flags.TABLE;
  }

  @Override
  public int call(Arguments arguments, Interruption interruption) {
    Options options = arguments.options();
    List<String> words = arguments.commandLine();
    List<String> command =
        words.contains("--") ? words.subList(words.indexOf("--") + 1, words.size()) : List.of();
    List<String> services =
        arguments
            .positionals()
            .subList(0, Math.max(0, arguments.positionals().size() - command.size()));
    if (services.isEmpty()) {
      throw new BadInput("name a service to wait for, such as tcp://localhost:5432");
    }
    Duration timeout = options.get(Flags.TIMEOUT);
    List<String> missing =
        new Readiness(
                timeout,
                options.get(Flags.CHECK_TIMEOUT),
                options.get(Flags.INTERVAL),
                Path.of(""),
                interruption)
            .awaitChecks(
                services.stream()
                    .map(service -> checks(service, options.get(Flags.INSECURE)))
                    .toList(),
                () -> true,
                options.get(Flags.VERBOSE) ? Application::say : line -> {});
    missing.forEach(
        what ->
            Application.say(
                "not ready after "
                    + Amounts.format(Quantities.seconds(timeout), "s")
                    + ": "
                    + what));
    if (!missing.isEmpty() && !options.get(Flags.NO_ABORT)) {
      return ExitCode.FAILED;
    }
    return command.isEmpty() ? ExitCode.DONE : Exec.become(command, Application::say);
  }

  private static List<Check> checks(String service, boolean insecure) {
    return Check.anyOf(service).stream().map(check -> insecure ? check.insecure() : check).toList();
  }
}
