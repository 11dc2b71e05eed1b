package dev.bakeoff.cli;

import static dev.bakeoff.plan.Option.Trait.REPEATS;
import static dev.bakeoff.plan.ValueTypes.PERCENT;
import static dev.bakeoff.plan.ValueTypes.TEXT;
import static java.util.Objects.requireNonNull;

import dev.bakeoff.importer.Imports;
import dev.bakeoff.importer.ResultFile;
import dev.bakeoff.journal.Journal;
import dev.bakeoff.journal.JournalReader;
import dev.bakeoff.journal.SavedRuns;
import dev.bakeoff.model.ContenderHeader;
import dev.bakeoff.model.Run;
import dev.bakeoff.plan.Option;
import dev.bakeoff.plan.OptionTable;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.StudyOptions;
import dev.bakeoff.plan.TableOptions;
import dev.bakeoff.plan.TrialOptions;
import dev.bakeoff.plan.Usage;
import dev.bakeoff.plan.ValueTypes;
import dev.bakeoff.process.signals.Interruption;
import dev.bakeoff.runner.CaseFilter;
import dev.bakeoff.runner.ExportTargets;
import dev.bakeoff.runner.GateRequest;
import dev.bakeoff.runner.MaskedErrors;
import dev.bakeoff.runner.Redaction;
import dev.bakeoff.runner.ReportOptions;
import dev.bakeoff.runner.StudyRunner;
import dev.bakeoff.secret.Masker;
import dev.bakeoff.shard.Shards;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.stats.Likeness;
import dev.bakeoff.text.BadInput;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code bakeoff report}. */
final class ReportCommand implements Subcommand {
  /** These are loaded only when the subcommand is used, which keeps the others' start short. */
  private static final class Flags {
    static final OptionTable TABLE = new OptionTable();
    static final Option<String> PRIMARY =
        TABLE.add(
            Option.of(
                "primary", TEXT, "METRIC", "Decide by this metric, in place of the run's own."));
    static final Option<Double> MARGIN =
        TABLE.add(
            Option.of(
                "margin",
                PERCENT,
                "PERCENT",
                "Differences within this count as the same, in place of the run's own margin."));
    static final Option<String> METRIC =
        TABLE.add(
            Option.of(
                    "metric",
                    TEXT,
                    "NAME:UNIT:WAY",
                    "Describe a metric: its unit where the file has none, and as WAY whether lower"
                        + " or higher is better.")
                .with(REPEATS));

    static {
      TableOptions.FOR_NUMBERS.forEach(TABLE::add);
    }

    static final Option<Path> OUT =
        TABLE.add(
            Option.of(
                    "out",
                    ValueTypes.PATH,
                    "JOURNAL",
                    "Save pooled shards as one journal; never overwritten.")
                .with(Option.Trait.OUTPUT_FILE));
    static final Option<String> AGAINST =
        TABLE.add(
            Option.of(
                "against",
                TEXT,
                "RUN",
                "Compare with an earlier run: its id or journal, or last for the one before."));
    static final Option<Set<Integer>> IGNORE_FAILURE = TABLE.add(TrialOptions.IGNORE_FAILURE);
  }

  @Override
  public String name() {
    return "report";
  }

  @Override
  public Usage usage() {
    return new Usage(
        "Analyse saved or imported results",
        "Analyse a journal, or results from hyperfine, JMH, Google Benchmark, pytest-benchmark,"
            + " pyperf, vitest, criterion, Go or a table. Given several files, each is a"
            + " contender, but the shards of a study are pooled.",
        "bakeoff report old.txt new.txt --export-html report.html",
        "[FILE...]",
        "The results, a run's id, or - for standard input; the latest run by default.");
  }

  @Override
  public OptionTable options(List<String> words) {
    return OptionTable.of(Flags.TABLE, ReportOptions.TABLE);
  }

  @Override
  public int call(Arguments arguments, Interruption interruption) {
    Masker masker = new Masker();
    return MaskedErrors.around(masker, () -> report(arguments, interruption, masker));
  }

  private int report(Arguments arguments, Interruption interruption, Masker masker) {
    Options options = arguments.options();

    ExportTargets exports = ExportTargets.of(options);
    exports.requireWritable();
    List<Path> files = arguments.journals();
    files.stream().filter(file -> !PipedFiles.isStandardInput(file)).forEach(exports::protect);
    Imports.Options reading =
        new Imports.Options(
            options.orNull(Flags.PRIMARY),
            options.orNull(Flags.MARGIN),
            options.all(Flags.METRIC),
            TableOptions.flags(options),
            options.orNull(Flags.IGNORE_FAILURE));
    Path out = options.orNull(Flags.OUT);
    if (out != null) {
      if (out.toFile().length() > 0) {
        throw new BadInput(out + " already exists; choose another --out");
      }
      StudyRunner.requireUsableJournal(options.with(StudyOptions.OUT, out));
    }
    Run run;
    List<Run> journals = new ArrayList<>();
    Options judging = options;
    try (PipedFiles pipes = new PipedFiles(interruption)) {
      List<ResultFile> results = files.stream().map(pipes::open).toList();
      if (results.stream().anyMatch(ResultFile::isShard)) {
        Run pooled = Redaction.of(pooled(results), masker);
        judging = GateRequest.inherited(options, pooled.study().gate());
        run =
            Imports.read(ShownCommand.ofWholeStudy(pooled), reading).with(GateRequest.of(judging));
      } else if (out != null) {
        throw new BadInput(
            "--out saves pooled shards, and " + results.get(0).name() + " is not a shard");
      } else {
        run =
            Imports.read(
                results,
                reading,
                arguments.commandLine(),
                journal -> {
                  journals.add(journal);
                  return Redaction.of(journal, masker);
                });
      }
    }
    if (exports.stacks() != null
        && run.casesAndRaces().stream().allMatch(it -> it.profiles().isEmpty())) {
      throw new BadInput(
          "--export-stacks: this run has no stacks; measure it with --explain, or add that with"
              + " --resume");
    }
    Reporter reporter = new Reporter(judging, arguments.phrases(), masker);
    Run shown =
        CaseFilter.apply(options, ReportOptions.titled(Redaction.of(run, masker), options, masker));
    shown = SavedBisections.keptIn(shown, journals, options);
    List<String> deciding = new ArrayList<>(StudyOptions.tradeoff(options));
    deciding.addAll(GateRequest.of(judging).metrics());
    for (String metric : deciding) {
      shown.cases().forEach(record -> Imports.requireDirection(record, metric));
    }
    if (out != null) {
      Journal.save(shown, out, masker);
    }
    String against = options.orNull(Flags.AGAINST);
    if (against == null) {
      return reporter.report(shown);
    }
    Path earlier = against.equals("last") ? before(run) : SavedRuns.locate(Path.of(against));
    exports.protect(earlier);
    return reporter.report(shown, JournalReader.read(earlier));
  }

  /**
   * The journal of the newest run of the same study that was started before this one, and has
   * results for some of its cases and contenders.
   */
  private static Path before(Run run) {
    String study = Likeness.studyOf(run);
    Analysis now = Analysis.of(run);
    return SavedRuns.all().stream()
        .flatMap(
            entry ->
                entry
                    .header()
                    .filter(other -> other.study().shard() == null)
                    .filter(other -> Likeness.studyOf(Redaction.of(other)).equals(study))
                    .filter(other -> run.study().title() != null || isAkin(other, run))
                    .map(other -> Map.entry(other.provenance().started(), entry.file()))
                    .stream())
        .filter(other -> other.getKey().isBefore(run.provenance().started()))
        .sorted(Map.Entry.<Instant, Path>comparingByKey().reversed())
        .map(Map.Entry::getValue)
        .map(file -> Map.entry(file, Analysis.of(Redaction.of(JournalReader.read(file)))))
        .filter(other -> !requireNonNull(now.against(other.getValue()).against()).moves().isEmpty())
        .map(Map.Entry::getKey)
        .findFirst()
        .orElseThrow(
            () ->
                new BadInput(
                    "--against last: no earlier run has this one's title or, without one, its"
                        + " contenders and its folder; bakeoff runs lists them"));
  }

  /**
   * Names such as "old" and "new", and commands such as "make", recur in unrelated studies. So
   * untitled runs must also have begun in one folder, and have a command in common.
   */
  private static boolean isAkin(Run other, Run run) {
    return !Collections.disjoint(subjects(Redaction.of(other)), subjects(run))
        && Stream.of(other, run)
                .flatMap(each -> SavedRuns.withId(each.provenance().id()).stream())
                .map(SavedRuns.Entry::directory)
                .filter(Objects::nonNull)
                .distinct()
                .count()
            <= 1;
  }

  private static Set<String> subjects(Run run) {
    return run.study().cases().stream()
        .flatMap(header -> header.contenders().stream())
        .map(ContenderHeader::subject)
        .collect(Collectors.toSet());
  }

  private static Run pooled(List<ResultFile> files) {
    List<ResultFile> shards = files.stream().filter(ResultFile::isShard).toList();
    for (ResultFile file : files) {
      if (!shards.contains(file)) {
        throw new BadInput(
            shards.get(0).name()
                + " is a shard, and "
                + file.name()
                + " is not. Pool the shards first, with --out; the pooled journal can then be a"
                + " rival. To add a shard to a pool, give all the original shards again");
      }
    }
    return Shards.pool(
        shards.stream()
            .map(file -> new Shards.Named(file.name(), file.journal().orElseThrow()))
            .toList());
  }
}
