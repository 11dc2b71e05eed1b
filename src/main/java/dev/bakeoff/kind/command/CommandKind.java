package dev.bakeoff.kind.command;

import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.engine.StoppingRule;
import dev.bakeoff.model.StudyHeader;
import dev.bakeoff.plan.CaseSpec;
import dev.bakeoff.plan.ContenderKind;
import dev.bakeoff.plan.ContenderSpec;
import dev.bakeoff.plan.Grid;
import dev.bakeoff.plan.Option;
import dev.bakeoff.plan.OptionTable;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.PreparedStudy;
import dev.bakeoff.plan.StagedCase;
import dev.bakeoff.plan.StudyOptions;
import dev.bakeoff.plan.StudyPlan;
import dev.bakeoff.plan.TrialOptions;
import dev.bakeoff.plan.Usage;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.process.linux.Accounts;
import dev.bakeoff.service.ServerMeter;
import dev.bakeoff.text.BadInput;
import java.util.List;

/** Commands as contenders. A trial is one run of a command. */
public final class CommandKind implements ContenderKind {
  @Override
  public String name() {
    return StudyHeader.COMMANDS;
  }

  @Override
  public Usage usage() {
    return new Usage(
        "Compare commands; the word run may be left out",
        "Compare commands in rounds, each of which runs every command once, until the verdict is"
            + " clear. hyperfine's flags work.",
        "bakeoff -w 3 --same-output 'sort words.txt' 'sort -S 1M words.txt'",
        "CMD...",
        "The commands; the first is the baseline.");
  }

  @Override
  public OptionTable options() {
    return CommandOptions.TABLE;
  }

  @Override
  public String subjectKey() {
    return "command";
  }

  /** hyperfine's --reference is one more command, in front of each case. */
  @Override
  public List<CaseSpec> expand(List<String> commands, Options options, Options study) {
    String reference = options.orNull(CommandOptions.REFERENCE);
    String referenceName = options.orNull(CommandOptions.REFERENCE_NAME);
    if (reference == null && referenceName != null) {
      throw new BadInput("--reference-name needs --reference");
    }
    Options own = options.without(CommandOptions.REFERENCE).without(CommandOptions.REFERENCE_NAME);
    Grid grid = new Grid(Grid.templates(commands, own), study);
    return reference == null
        ? grid.cases()
        : grid.casesLedBy(
            new Grid.Template(requireNonNullElse(referenceName, reference), reference, own));
  }

  @Override
  public void check(ContenderSpec contender, CaseSpec itsCase) {
    CommandSettings.of(contender).check();
  }

  @Override
  public StoppingRule stoppingRule(ContenderSpec baseline, Options study) {
    return StudyOptions.stoppingRule(study, StoppingRule.SHORT_TRIALS);
  }

  /** Any name that --metric describes is accepted, since it may come from a metrics file. */
  @Override
  public String metricNamed(Option<String> option, String name, List<CaseSpec> cases) {
    if (name.equals(Accounts.TREE_PSS.name())
        && !cases.get(0).baseline().options().get(CommandOptions.TREE_MEMORY)) {
      throw new BadInput(option.flag() + " tree_pss needs --tree-memory");
    }
    if (!ServerMeter.NAMES.contains(name) || cases.get(0).baseline().services().isEmpty()) {
      TrialOptions.requireDirection(option, name, cases, CommandSettings.BUILT_IN);
    }
    return name;
  }

  @Override
  public PreparedStudy prepare(StudyPlan plan, List<StagedCase> cases, RunContext context) {
    return new CommandPreparation(plan, context).prepare(cases);
  }
}
