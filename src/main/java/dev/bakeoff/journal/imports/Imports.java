package dev.bakeoff.journal.imports;

import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.journal.JournalReader;
import dev.bakeoff.journal.TextFile;
import dev.bakeoff.model.BadInput;
import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.Ending;
import dev.bakeoff.model.Json;
import dev.bakeoff.model.Lineup;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Node;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Provenance;
import dev.bakeoff.model.Question;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.Secrets;
import dev.bakeoff.model.Status;
import dev.bakeoff.model.Trial;
import dev.bakeoff.stats.Standing;
import dev.bakeoff.stats.Standings;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Recognises files of results by their content, and makes one run of them. */
public final class Imports {
  private static final long LARGEST_BYTES = 256 << 20;

  private record JsonImporter(Predicate<Node> recognises, Function<Node, List<Series>> read) {}

  private static final List<JsonImporter> JSON =
      List.of(
          new JsonImporter(HyperfineImport::recognises, HyperfineImport::read),
          new JsonImporter(JmhImport::recognises, JmhImport::read),
          new JsonImporter(PytestImport::recognises, PytestImport::read),
          new JsonImporter(PyperfImport::recognises, PyperfImport::read));

  private Imports() {}

  /**
   * One journal is itself. In one other file, rivals are contenders; with several, the files are.
   */
  public static Run read(List<Path> files, List<String> commandLine) {
    if (files.size() == 1 && isJournal(files.get(0))) {
      return JournalReader.read(files.get(0));
    }
    List<String> names = Lineup.distinctNames(files.stream().map(Path::toString).toList());
    Map<Map<String, String>, List<Series>> cases = new LinkedHashMap<>();
    for (int i = 0; i < files.size(); i++) {
      List<Series> inFile = series(files.get(i));
      List<String> benchmarks =
          Lineup.distinctNames(
              inFile.stream()
                  .map(
                      each ->
                          (each.group() == null || each.group().isEmpty()
                                  ? ""
                                  : Lineup.label(each.group()) + ": ")
                              + each.name())
                  .toList());
      for (int j = 0; j < inFile.size(); j++) {
        Series each = inFile.get(j);
        if (files.size() == 1) {
          cases
              .computeIfAbsent(
                  requireNonNullElse(each.group(), Map.of("benchmark", benchmarks.get(j))),
                  key -> new ArrayList<>())
              .add(each);
        } else {
          cases
              .computeIfAbsent(
                  Map.of("benchmark", benchmarks.get(j)),
                  key -> new ArrayList<>(names.stream().map(Imports::absent).toList()))
              .set(
                  i,
                  new Series(null, names.get(i), Map.of(), each.samples(), false, each.caveats()));
        }
      }
    }
    List<CaseRecord> records =
        cases.entrySet().stream().map(entry -> record(entry.getKey(), entry.getValue())).toList();
    String primary =
        records.stream()
            .flatMap(record -> record.trials().stream())
            .flatMap(trial -> trial.outcome().values().keySet().stream())
            .map(Metric::name)
            .findFirst()
            .orElse(Series.TIME.name());
    return new Run(
        new Question(
            Question.IMPORT,
            null,
            primary,
            0.02,
            0,
            records.stream().map(CaseRecord::lineup).toList()),
        new Provenance(
            "import",
            Instant.ofEpochMilli(files.get(0).toFile().lastModified()),
            0,
            commandLine.stream().map(Secrets::mask).toList(),
            Map.of(),
            Map.of(),
            Map.of(),
            Map.of(),
            Map.of()),
        records);
  }

  private static Series absent(String file) {
    return new Series(
        null,
        file,
        Map.of(),
        List.of(
            Outcome.measured(Map.of())
                .rejected(Status.UNSUPPORTED, "this file does not have the benchmark")),
        false,
        List.of());
  }

  private static CaseRecord record(Map<String, String> parameters, List<Series> rivals) {
    List<String> names = Lineup.distinctNames(rivals.stream().map(Series::name).toList());
    List<Lineup.Entrant> entrants = new ArrayList<>();
    List<Trial> trials = new ArrayList<>();
    List<Caveat> caveats = new ArrayList<>();
    for (Series series : rivals) {
      String name = names.get(entrants.size());
      entrants.add(new Lineup.Entrant(name, name, Secrets.mask(series.parameters())));
      series
          .caveats()
          .forEach(caveat -> caveats.add(new Caveat(caveat.code(), name, caveat.message())));
      IntStream.range(0, series.samples().size())
          .forEach(i -> trials.add(new Trial(i + 1, name, 0, series.samples().get(i))));
    }
    return new CaseRecord(
        new Lineup(
            Secrets.mask(parameters), entrants, rivals.stream().allMatch(Series::paired), caveats),
        trials,
        new Ending(Ending.Reason.RUNS, List.of()));
  }

  private static boolean isJournal(Path file) {
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      throw new BadInput(file + " is not a regular file");
    }
    try {
      return new TextFile(file, null)
          .start(64)
          .matches("(?s)\\s*\\{\\s*\"type\"\\s*:\\s*\"header\".*");
    } catch (IOException e) {
      throw BadInput.cannot("read " + file, e);
    }
  }

  private static List<Series> series(Path file) {
    if (isJournal(file)) {
      return fromJournal(JournalReader.read(file));
    }
    try {
      TextFile source = new TextFile(file, null);
      if (source.exceeds(LARGEST_BYTES)) {
        throw new BadInput("it is over the limit of 256 MiB");
      }
      StringWriter text = new StringWriter();
      try (Reader in = source.open()) {
        in.transferTo(text);
      } catch (CharacterCodingException e) {
        throw new BadInput("line " + source.describeBadBytes());
      }
      List<Series> series = recognise(text.toString());
      if (series.isEmpty()) {
        throw new BadInput(
            "these are not results that Bakeoff knows: a journal, JSON from hyperfine, JMH,"
                + " pytest-benchmark or pyperf, Go benchmark text, or a table of"
                + " round,contender,metric,value");
      }
      return series;
    } catch (IOException e) {
      throw BadInput.cannot("read " + file, e);
    } catch (BadInput e) {
      throw new BadInput(file + ": " + e.getMessage());
    }
  }

  private static List<Series> recognise(String text) throws IOException {
    if (text.stripLeading().startsWith("{") || text.stripLeading().startsWith("[")) {
      Node json = Json.parse(text);
      return JSON.stream()
          .filter(importer -> importer.recognises.test(json))
          .findFirst()
          .map(importer -> importer.read.apply(json))
          .orElse(List.of());
    }
    return GoImport.recognises(text)
        ? GoImport.read(text)
        : TableImport.recognises(text) ? TableImport.read(text) : List.of();
  }

  private static List<Series> fromJournal(Run run) {
    List<Series> all = new ArrayList<>();
    for (CaseRecord record : run.cases()) {
      for (Standing standing : Standings.of(record.lineup(), record.trials()).all()) {
        all.add(
            new Series(
                record.lineup().parameters(),
                standing.name(),
                Map.of(),
                standing.trials().stream()
                    .map(trial -> primaryFirst(trial.outcome(), run.question().primary()))
                    .toList(),
                false,
                List.of()));
      }
    }
    return all;
  }

  private static Outcome primaryFirst(Outcome outcome, String primary) {
    Map<Metric, Double> first = new LinkedHashMap<>(outcome.values());
    first.keySet().removeIf(metric -> !metric.name().equals(primary));
    return new Outcome(
            outcome.status(), outcome.reason(), first, outcome.caveats(), outcome.details())
        .withValues(outcome.values());
  }
}
