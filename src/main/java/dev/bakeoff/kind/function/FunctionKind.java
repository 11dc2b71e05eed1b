package dev.bakeoff.kind.function;

import dev.bakeoff.engine.StoppingRule;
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
import dev.bakeoff.plan.Usage;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Quantities;
import dev.bakeoff.text.Words;
import dev.bakeoff.worker.CallMetrics;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Functions as contenders: snippets of Python, Java or JavaScript, or JMH's benchmarks. */
public final class FunctionKind implements ContenderKind {
  /** Chooses every benchmark of a JMH suite. */
  private static final String ANY_BENCHMARK = ".*";

  /** Python's f-strings and JavaScript's template strings. */
  private static final Pattern INTERPOLATING =
      Pattern.compile("(?is)\\b(?:fr?|rf)(\"\"\"|'''|\"|').*?\\1|`[^`]*`");

  private static final StoppingRule INTERPRETED =
      new StoppingRule(10, Integer.MAX_VALUE, 10, 14, 0.02);
  private static final StoppingRule COMPILED = new StoppingRule(6, Integer.MAX_VALUE, 6, 25, 0.02);
  private static final StoppingRule FORKS = new StoppingRule(5, Integer.MAX_VALUE, 5, 60, 0.05);

  @Override
  public String name() {
    return "functions";
  }

  @Override
  public Usage usage() {
    return new Usage(
        "Compare functions in Python, Java or JavaScript",
        "Compare snippets of code, or the benchmarks of a JMH suite. An option with one value may"
            + " be given once for each contender.",
        "bakeoff functions --lang python --init 'xs = [1] * 999' 'xs[:]' 'list(xs)'",
        "CODE...",
        "An expression, or statements whose last is the result; the first is the baseline.");
  }

  @Override
  public OptionTable options() {
    return FunctionOptions.TABLE;
  }

  @Override
  public String subjectKey() {
    return "code";
  }

  @Override
  public boolean needsArguments(Options options) {
    return !options.has(FunctionOptions.JMH);
  }

  /** Each snippet is a contender. With --jmh each jar is, until its benchmarks are known. */
  @Override
  public List<CaseSpec> expand(List<String> arguments, Options options, Options study) {
    List<Grid.Template> templates = new ArrayList<>();
    if (options.has(FunctionOptions.JMH)) {
      String pattern = arguments.isEmpty() ? ANY_BENCHMARK : String.join("|", arguments);
      for (int i = 0; i < options.count(FunctionOptions.JMH); i++) {
        Options own = options.only(FunctionOptions.JMH, i);
        templates.add(new Grid.Template(own.get(FunctionOptions.JMH).toString(), pattern, own));
      }
    } else {
      for (String code : arguments) {
        templates.add(
            new Grid.Template(code.strip().replaceAll("\\s*\\R\\s*", " "), code, options));
      }
    }
    Set<String> parameters = StudyOptions.parameters(study).combinations().get(0).keySet();
    Stream.of(arguments, options.all(FunctionOptions.INIT), options.all(FunctionOptions.EACH))
        .flatMap(List::stream)
        .forEach(code -> checkBraces(code, parameters));
    return new Grid(templates, study).cases();
  }

  @Override
  public boolean hasBracesOfItsOwn(Options options) {
    return true;
  }

  /** Filling one there would time a constant where the user may have meant a variable. */
  @Override
  public void checkBraces(String code, Set<String> placeholders) {
    for (String name : placeholders) {
      String braces = "{" + name + "}";
      if (INTERPOLATING
          .matcher(code)
          .results()
          .anyMatch(
              literal ->
                  literal
                      .group()
                      .contains(literal.group().startsWith("`") ? "$" + braces : braces))) {
        throw new BadInput(
            braces
                + " is a placeholder, but stands where the code would put a variable into a string;"
                + " write { "
                + name
                + " } for a variable, or give the placeholder's value to one first");
      }
    }
  }

  @Override
  public void check(ContenderSpec contender, CaseSpec itsCase) {
    FunctionSettings settings = new FunctionSettings(contender);
    if (contender.subject().isBlank()) {
      throw new BadInput("a contender's code is empty");
    }
    if (settings.isJmh()) {
      JmhPreparation.pattern(contender);
    } else {
      settings.code();
    }
    // A revision's files are not there before it is checked out, and one that lacks any fails
    // alone.
    if (!settings.awaitsHooks() && contender.revision() == null) {
      settings.requireFiles();
    }
  }

  @Override
  public StoppingRule stoppingRule(ContenderSpec baseline, Options study) {
    FunctionSettings settings = new FunctionSettings(baseline);
    if (settings.isJmh()) {
      return StudyOptions.stoppingRule(study, FORKS);
    }
    return StudyOptions.stoppingRule(
        study, settings.language() == Language.PYTHON ? INTERPRETED : COMPILED);
  }

  @Override
  public boolean findsMoreCases(CaseSpec spec) {
    return spec.baseline().options().has(FunctionOptions.JMH);
  }

  @Override
  public String explainedMetric() {
    return CallMetrics.CALL_TIME.name();
  }

  @Override
  public String metricNamed(Option<String> option, String name, List<CaseSpec> cases) {
    return StudyOptions.metricAmong(CallMetrics.NAMES, option, name);
  }

  @Override
  public List<String> describe(ContenderSpec contender) {
    FunctionSettings settings = new FunctionSettings(contender);
    String what =
        settings.isJmh()
            ? "the benchmarks of " + contender.options().get(FunctionOptions.JMH) + " that match"
            : "in " + Words.of(settings.language()) + ",";
    return List.of(contender.name() + ": " + what + " " + contender.subject());
  }

  /** How long one of a snippet's trials is to measure. */
  static double measuredSeconds(FunctionSettings settings) {
    return settings
        .options()
        .find(FunctionOptions.DURATION)
        .map(Quantities::seconds)
        .orElse(settings.language().trialSeconds());
  }

  @Override
  public PreparedStudy prepare(StudyPlan plan, List<StagedCase> cases, RunContext context) {
    List<Boolean> areJmh =
        cases.stream()
            .flatMap(staged -> staged.spec().contenders().stream())
            .map(each -> each.options().has(FunctionOptions.JMH))
            .distinct()
            .toList();
    if (areJmh.size() > 1) {
      throw new BadInput(
          "a study cannot mix JMH benchmarks and snippets, which are timed differently");
    }
    return areJmh.get(0)
        ? new JmhPreparation(context).prepare(cases)
        : new SnippetPreparation(context).prepare(cases);
  }
}
