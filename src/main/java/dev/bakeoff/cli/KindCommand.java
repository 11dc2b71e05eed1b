package dev.bakeoff.cli;

import dev.bakeoff.plan.ContenderKind;
import dev.bakeoff.plan.OptionTable;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.StudyPlan;
import dev.bakeoff.plan.StudySpec;
import dev.bakeoff.plan.Usage;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.process.signals.Interruption;
import dev.bakeoff.runner.Kinds;
import dev.bakeoff.runner.Planner;
import dev.bakeoff.runner.StudyReader;
import java.util.List;
import java.util.Optional;

/** The subcommand of one kind, such as {@code bakeoff load}: a study that flags describe. */
record KindCommand(ContenderKind kind, StudyReader studies) implements Subcommand {
  @Override
  public String name() {
    return kind.name();
  }

  @Override
  public Usage usage() {
    return kind.usage();
  }

  @Override
  public OptionTable options(List<String> words) {
    return OptionTable.of(kind.options(), Kinds.sharedOptions());
  }

  @Override
  public int call(Arguments given, Interruption interruption) {
    Arguments arguments = kind.hasOneSubject() ? given.keepingDashes() : given;
    try (RunContext context = new RunContext(interruption, Application::say, false)) {
      Optional<String> answer = kind.answer(arguments.options(), context);
      if (answer.isPresent()) {
        System.out.print(answer.get());
        return ExitCode.DONE;
      }
    }
    StudyPlan plan = Planner.plan(study(given));
    return Measuring.runAndReport(plan, arguments, interruption);
  }

  @Override
  public StudySpec study(Arguments given) {
    Arguments arguments = kind.hasOneSubject() ? given.keepingDashes() : given;
    Options options = arguments.options();
    if (!arguments.positionals().isEmpty() || !kind.needsArguments(options)) {
      return StudySpec.ofCommandLine(kind, arguments.positionals(), options);
    }
    return Resuming.study(options, studies).orElseThrow(() -> Arguments.missing(this));
  }
}
