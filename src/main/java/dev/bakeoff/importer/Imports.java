package dev.bakeoff.importer;

import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.io.MetricFlag;
import dev.bakeoff.io.table.TableFlags;
import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.Gate;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Provenance;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.StudyHeader;
import dev.bakeoff.stats.Percentiles;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Names;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Makes one run of files of results. */
public final class Imports {
  private static final double USUAL_MARGIN = 0.02;

  /**
   * The flags of {@code bakeoff report} that say how to read and judge the files.
   *
   * @param metrics each as {@code NAME:UNIT:lower} or {@code NAME:UNIT:higher}
   * @param ignoredCodes the exit codes that hyperfine's runs may have; none stands for all of them
   */
  public record Options(
      @Nullable String primary,
      @Nullable Double margin,
      List<String> metrics,
      TableFlags table,
      @Nullable Set<Integer> ignoredCodes) {}

  private final Options options;
  private final Metrics metrics;
  private final UnaryOperator<Run> redaction;

  private Imports(Options options, UnaryOperator<Run> redaction) {
    this.options = options;
    this.redaction = redaction;
    metrics = new Metrics(options.metrics);
  }

  /**
   * One journal is itself. In one other file, rivals are contenders; with several, the files are.
   *
   * @param redaction applies the allow-list to a journal. That must come before journals are
   *     combined, which drops the settings that say what to hide, and pairs contenders by name
   */
  public static Run read(
      List<ResultFile> files,
      Options options,
      List<String> commandLine,
      UnaryOperator<Run> redaction) {
    Imports imports = new Imports(options, redaction);
    Optional<Run> journal = files.size() == 1 ? imports.journal(files.get(0)) : Optional.empty();
    Run run = journal.orElseGet(() -> imports.combine(files, commandLine));
    imports.metrics.requireFlagsUsed();
    return imports.asAsked(run);
  }

  /** Applies the options to a run that is already whole, such as pooled shards. */
  public static Run read(Run whole, Options options) {
    Imports imports = new Imports(options, UnaryOperator.identity());
    Run run = imports.described(whole);
    imports.metrics.requireFlagsUsed();
    return imports.asAsked(run);
  }

  /** Lays the flags {@code --metric} over the metrics that a harness has just reported. */
  public static UnaryOperator<Outcome> describing(List<String> flags) {
    Metrics described = new Metrics(flags);
    return outcome -> flags.isEmpty() ? outcome : Metrics.converted(outcome, described::recorded);
  }

  /** Refuses to let a metric decide between rivals while nothing says which way it is better. */
  public static void requireDirection(CaseRecord record, String name) {
    if (record.header().contenders().size() > 1
        && record.trials().stream()
            .flatMap(trial -> trial.outcome().values().keySet().stream())
            .anyMatch(metric -> metric.name().equals(name) && MetricFlag.isNeededFor(metric))) {
      throw new BadInput(MetricFlag.noDirection(name));
    }
  }

  private Optional<Run> journal(ResultFile file) {
    return file.journal().map(redaction).map(this::described);
  }

  private Run described(Run journal) {
    Run whole = options.primary == null ? journal : Percentiles.addTo(journal, options.primary);
    return JournalImport.described(whole, metrics, options.primary);
  }

  private Run combine(List<ResultFile> files, List<String> commandLine) {
    List<List<ImportedContender>> series = files.stream().map(this::series).toList();
    List<String> names = Names.distinct(files.stream().map(ResultFile::name).toList());
    List<ImportedCase> cases =
        files.size() == 1
            ? Arrangement.ofOneFile(series.get(0))
            : Arrangement.ofFiles(names, series);
    List<CaseRecord> records = cases.stream().map(each -> each.record(metrics)).toList();
    List<CaseHeader> headers = records.stream().map(CaseRecord::header).toList();
    String primary =
        headers.stream()
            .map(CaseHeader::primary)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(ImportedContender.TIME.name());
    // A file whose benchmarks have no rivals in it is no question between contenders.
    String title =
        files.size() == 1 && series.get(0).get(0).position() == null ? names.get(0) : null;
    return new Run(
        new StudyHeader(StudyHeader.IMPORT, title, primary, USUAL_MARGIN, 0, headers),
        new Provenance(
            Provenance.IMPORTED,
            Instant.ofEpochMilli(files.get(0).path().toFile().lastModified()),
            0,
            commandLine,
            Map.of(),
            Map.of(),
            Map.of(),
            Map.of(),
            Map.of()),
        records);
  }

  private List<ImportedContender> series(ResultFile file) {
    Optional<Run> journal = journal(file);
    if (journal.isPresent()) {
      return JournalImport.read(journal.get());
    }
    if (CriterionImport.recognises(file.path())) {
      return CriterionImport.read(file.path(), metrics);
    }
    try {
      String text = file.text();
      try {
        return Recogniser.read(text, metrics, options);
      } catch (BadInput e) {
        throw new BadInput(file.name() + ": " + e.getMessage());
      }
    } catch (IOException e) {
      throw BadInput.cannot("read " + file.name(), e);
    }
  }

  /** Applies {@code --primary} and {@code --margin}. */
  private Run asAsked(Run run) {
    StudyHeader asked = run.study();
    String chosen = options.primary == null ? null : metrics.find("--primary", options.primary);
    List<CaseRecord> cases =
        chosen == null && !asked.kind().equals(StudyHeader.IMPORT)
            ? run.cases()
            : run.cases().stream()
                .map(
                    record ->
                        Primary.decide(
                            record,
                            requireNonNullElse(chosen, asked.primaryOf(record.header())),
                            chosen != null || record.header().primaryChosen()))
                .toList();
    cases.forEach(record -> requireDirection(record, asked.primaryOf(record.header())));
    return new Run(
        new StudyHeader(
            asked.kind(),
            asked.title(),
            requireNonNullElse(chosen, asked.primary()),
            requireNonNullElse(options.margin, asked.margin()),
            asked.launchCost(),
            cases.stream().map(CaseRecord::header).toList(),
            null,
            // The study's limit was chosen for its own primary metric, and says nothing of another.
            chosen == null || chosen.equals(asked.primary()) ? asked.gate() : Gate.NONE),
        run.provenance(),
        cases,
        run.bisection());
  }
}
