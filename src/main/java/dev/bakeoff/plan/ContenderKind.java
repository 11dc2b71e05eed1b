package dev.bakeoff.plan;

import dev.bakeoff.engine.StoppingRule;
import dev.bakeoff.model.Metric;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.secret.Masker;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;

/**
 * What a study's contenders are: commands, functions, formats or servers. A kind brings its
 * options, its defaults and its way to measure one trial. Parameters, revisions, services, setups,
 * rounds, the journal and the reports are the same for all.
 *
 * <p>Only {@link #prepare} and {@link #answer} may start a process or write a file, since {@code
 * --dry-run} calls all the rest. Any method may throw {@link BadInput}.
 */
public interface ContenderKind {
  /** The subcommand, the section of a study file, and the kind in a journal. */
  String name();

  Usage usage();

  /** The options that a contender of this kind takes. */
  OptionTable options();

  /** The key that says what a contender is in a study file, such as {@code url}. */
  String subjectKey();

  /**
   * For a kind whose arguments are files to work on: their key in a study file. Each file is then a
   * case, a study need not name its contenders, and it has no services.
   */
  default Optional<String> inputsKey() {
    return Optional.empty();
  }

  /** Whether this option makes or reads a case's input, so that all its contenders must agree. */
  default boolean describesInput(Option<?> option) {
    return false;
  }

  /** The one contender that a spec stands for, with its name; empty if it stands for several. */
  default Optional<ContenderSpec> asOneContender(ContenderSpec spec) {
    return Optional.of(spec);
  }

  /**
   * Whether all its arguments together are one subject, as {@code go ./... -- -tags fast} is. Its
   * contenders are then revisions or {@link Variants}, and a study need not name them.
   */
  default boolean hasOneSubject() {
    return false;
  }

  /** Whether a command line with these options must have at least one argument. */
  default boolean needsArguments(Options options) {
    return true;
  }

  /**
   * Whether a contender's subject and options, but for its hooks, describe requests. A path in a
   * request is the server's, so it does not lead into a revision's checkout as a command's does.
   */
  default boolean describesRequests() {
    return false;
  }

  /** Whether braces that are no placeholder are usual here, so that a near miss is no mistake. */
  default boolean hasBracesOfItsOwn(Options options) {
    return false;
  }

  /** Throws {@link BadInput} if filling these placeholders in a study's text would mislead. */
  default void checkBraces(String text, Set<String> placeholders) {}

  /** The cases of a command line. By default, each argument is a contender. */
  default List<CaseSpec> expand(List<String> arguments, Options options, Options study) {
    return new Grid(Grid.templates(arguments, options), study).cases();
  }

  /** Whether {@link #prepare} makes several cases of this one, which are not known before. */
  default boolean findsMoreCases(CaseSpec spec) {
    return false;
  }

  /** What to print instead of running a study, if the options ask for that, as --list does. */
  default Optional<String> answer(Options options, RunContext context) {
    return Optional.empty();
  }

  /**
   * Tells the masker of the secrets that only this kind can find, such as those in a recording of
   * requests. It is called before {@link #check}.
   */
  default void findSecrets(ContenderSpec contender, Masker masker) {}

  /** Refuses now what would make every trial of this contender fail. */
  default void check(ContenderSpec contender, CaseSpec itsCase) {}

  /** The options of a whole study, with any defaults that are this kind's own filled in. */
  default Options withDefaults(Options study) {
    return study;
  }

  /** When to stop. {@link StudyOptions#stoppingRule} lays the user's wishes over a default. */
  StoppingRule stoppingRule(ContenderSpec baseline, Options study);

  /** The metric that decides, unless {@code --primary} names another. */
  default String usualPrimary(List<CaseSpec> cases, Options study) {
    return explainedMetric();
  }

  /** The time that a profiled trial's stacks make up, and that {@code --explain} explains. */
  default String explainedMetric() {
    return Metric.WALL_TIME.name();
  }

  /** The journal's name for a metric that an option names. One that it will lack is refused. */
  String metricNamed(Option<String> option, String name, List<CaseSpec> cases);

  /**
   * What reports will call the requests that this contender has figures for, so that a limit can
   * name one. Empty if that is not known before the study runs.
   */
  default Optional<List<String>> requestNames(ContenderSpec contender, Masker masker) {
    return Optional.of(List.of());
  }

  /** Whether those requests may be paired by their places with a rival's that have other names. */
  default boolean pairsByPlace(ContenderSpec contender) {
    return false;
  }

  /** For --dry-run, a line for each contender that this spec stands for. */
  default List<String> describe(ContenderSpec contender) {
    return List.of(contender.name() + ": " + contender.subject());
  }

  /** For --dry-run, how long one trial takes, if that can be known. */
  default OptionalDouble trialSeconds(ContenderSpec contender) {
    return OptionalDouble.empty();
  }

  /** Whether a round is so long that the user should see the first one's results. */
  default boolean previewsFirstRound() {
    return false;
  }

  /** Builds the contenders, without measuring them. */
  PreparedStudy prepare(StudyPlan plan, List<StagedCase> cases, RunContext context);
}
