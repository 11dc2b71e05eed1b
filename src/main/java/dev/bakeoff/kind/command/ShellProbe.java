package dev.bakeoff.kind.command;

import dev.bakeoff.plan.CaseSpec;
import dev.bakeoff.plan.ContenderSpec;
import dev.bakeoff.process.Exit;
import dev.bakeoff.process.Launch;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.process.Shell;
import dev.bakeoff.process.Sink;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Refuses a {@code --shell} that does not run the command that it is given. */
final class ShellProbe {
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  private final RunContext context;
  private final Set<List<String>> tried = new HashSet<>();

  ShellProbe(RunContext context) {
    this.context = context;
  }

  void require(CommandSettings settings, ContenderSpec contender, CaseSpec itsCase) {
    List<String> shell = settings.shell();
    if (shell == null || shell.isEmpty() || !tried.add(shell)) {
      return;
    }
    // A shell such as "docker exec box sh" may work only after a hook or a service has started.
    boolean mayWorkLater = settings.hooks().mayMakeFiles() || itsCase.hasServicesFor(contender);
    try {
      // Any language fails on this line, as an exit code or as a syntax error, if it runs it.
      if (run(shell, "exit 42", settings).succeeded()) {
        throw refusal(contender, shell, "-c 'exit 42' succeeded");
      }
      Exit empty = run(shell, "", settings);
      if (!empty.succeeded() && !empty.timedOut() && !mayWorkLater) {
        throw refusal(contender, shell, "-c '' failed: " + empty.describe());
      }
    } catch (IOException e) {
      // Its folder may not be there yet. If it cannot start later either, the trial says so.
    }
  }

  private Exit run(List<String> shell, String line, CommandSettings settings) throws IOException {
    return context
        .launcher()
        .measure(
            new Launch(
                Shell.through(shell, line),
                settings.directory(),
                settings.environment(),
                null,
                Sink.NOWHERE,
                Sink.NOWHERE,
                PATIENCE,
                false));
  }

  private static BadInput refusal(ContenderSpec contender, List<String> shell, String evidence) {
    return contender
        .place()
        .error(
            "--shell: '"
                + Shell.join(shell)
                + "' does not run its command ("
                + evidence
                + "). -S takes the name of a shell, such as -S bash or -S default");
  }
}
