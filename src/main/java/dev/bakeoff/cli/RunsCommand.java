package dev.bakeoff.cli;

import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.io.Json;
import dev.bakeoff.journal.JournalReader;
import dev.bakeoff.journal.SavedRuns;
import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.ContenderHeader;
import dev.bakeoff.model.Provenance;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.StudyHeader;
import dev.bakeoff.plan.Option;
import dev.bakeoff.plan.OptionTable;
import dev.bakeoff.plan.Usage;
import dev.bakeoff.plan.ValueTypes;
import dev.bakeoff.process.signals.Interruption;
import dev.bakeoff.report.BisectionSentences;
import dev.bakeoff.report.OverviewListing;
import dev.bakeoff.report.Sentences;
import dev.bakeoff.runner.Redaction;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.Overview;
import dev.bakeoff.stats.bisection.Bisection;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Dates;
import dev.bakeoff.text.Text;
import dev.bakeoff.text.Words;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code bakeoff runs}. */
final class RunsCommand implements Subcommand {
  /** A verdict takes reading the whole journal, so a list for people is kept to the newest runs. */
  private static final int USUAL_LIMIT = 50;

  private static final int ID_AND_DATE = "0123abcd  2000-01-01 00:00  ".length();
  private static final int NARROWEST_NAME = 30;
  private static final String INDENT = " ".repeat(10);

  /** These are loaded only when the subcommand is used, which keeps the others' start short. */
  private static final class Flags {
    static final OptionTable TABLE = new OptionTable();
    static final Option<Boolean> JSON =
        TABLE.add(Option.onOff("json", "Print a JSON list, for scripts."));
    static final Option<Integer> LIMIT =
        TABLE.add(
            Option.of(
                "limit",
                ValueTypes.count(1),
                "N",
                "List at most N; by default " + USUAL_LIMIT + ", or all with --json."));
  }

  /** One run. The components are the fields that {@code --json} prints. */
  record Listed(
      String id,
      String fullId,
      Instant started,
      String kind,
      @Nullable String title,
      List<String> contenders,
      int cases,
      boolean finished,
      @Nullable String winner,
      String verdict,
      @Nullable String commit,
      String journal) {}

  private record Found(SavedRuns.Entry entry, Run header) {}

  @Override
  public String name() {
    return "runs";
  }

  @Override
  public Usage usage() {
    return new Usage(
        "List saved runs",
        "List saved runs, the newest first. An id works wherever a journal does.",
        "bakeoff runs gzip",
        "[TEXT]",
        "Only the runs whose id, title, contenders, cases or command line have this text.");
  }

  @Override
  public OptionTable options(List<String> words) {
    return Flags.TABLE;
  }

  @Override
  public int call(Arguments arguments, Interruption interruption) {
    String text = String.join(" ", arguments.positionals()).toLowerCase(Locale.ROOT);
    boolean json = arguments.options().get(Flags.JSON);
    List<Found> found =
        SavedRuns.all().stream()
            .flatMap(entry -> entry.header().map(header -> new Found(entry, header)).stream())
            .filter(
                each ->
                    searchable(each.header)
                        .anyMatch(part -> part.toLowerCase(Locale.ROOT).contains(text)))
            .sorted(
                Comparator.comparing((Found each) -> each.header.provenance().started()).reversed())
            .toList();
    int limit =
        arguments.options().find(Flags.LIMIT).orElse(json ? Integer.MAX_VALUE : USUAL_LIMIT);
    List<Found> shown = found.subList(0, Math.min(limit, found.size()));
    List<Listed> listed = new ArrayList<>();
    for (Found each : shown) {
      interruption.check();
      listed.add(listed(each));
    }
    if (json) {
      System.out.print(Json.pretty(listed));
      return ExitCode.DONE;
    }
    int room = Math.max(NARROWEST_NAME, Text.COLUMNS - ID_AND_DATE);
    List<RunName> names =
        shown.stream()
            .map(each -> RunName.of(Redaction.of(each.header), each.entry.directory(), room))
            .toList();
    for (int i = 0; i < listed.size(); i++) {
      Listed run = listed.get(i);
      RunName name = names.get(i);
      String row =
          run.id + "  " + Dates.in(ZoneId.systemDefault(), run.started) + "  " + name.head();
      String tail = name.tailAmong(names, Text.COLUMNS - INDENT.length());
      System.out.println(followed(followed(row, tail), run.verdict));
    }
    if (found.isEmpty()) {
      System.err.println(
          text.isEmpty() ? "There are no saved runs yet." : "No saved run has that text.");
    } else if (found.size() > limit) {
      System.err.println(
          Words.count(found.size() - limit, "older run") + " left out; --limit N lists more.");
    }
    return ExitCode.DONE;
  }

  /** A line for each run suits grep and head. Only a terminal that is too narrow gets more. */
  private static String followed(String row, String part) {
    String line = (row + "  " + part).strip();
    return part.isEmpty() || !Terminal.isTerminal(1) || Text.width(line) <= Text.COLUMNS
        ? line
        : row + "\n" + Text.wrap(INDENT + part, INDENT);
  }

  private static Stream<String> searchable(Run header) {
    Provenance origin = header.provenance();
    return Stream.concat(
        Stream.of(
            origin.id(),
            requireNonNullElse(header.study().title(), ""),
            String.join(" ", origin.commandLine()),
            String.join(
                " ",
                header.study().cases().stream()
                    .limit(1)
                    .flatMap(each -> each.contenders().stream())
                    .map(each -> each.settings().getOrDefault(ContenderHeader.COMMIT, ""))
                    .toList()),
            requireNonNullElse(origin.sources().commitText(), "")),
        header.study().cases().stream()
            .flatMap(each -> Stream.concat(Stream.of(each.label()), each.names().stream())));
  }

  private static String verdictOf(Analysis analysis) {
    if (analysis.bisection() != null) {
      return new BisectionSentences(analysis).inOneLine();
    }
    return analysis.cases().size() == 1
        ? Sentences.summary(analysis.cases().get(0))
        : OverviewListing.counts(Overview.of(analysis));
  }

  private static Listed listed(Found found) {
    Provenance origin = found.header.provenance();
    StudyHeader study = found.header.study();
    boolean finished = false;
    String winner = null;
    String verdict;
    try {
      Analysis analysis = Analysis.of(JournalReader.read(found.entry.file()));
      List<CaseResult> cases = analysis.cases();
      Bisection bisection = analysis.bisection();
      finished =
          bisection == null
              ? analysis.run().cases().stream().allMatch(CaseRecord::finished)
              : bisection.tasks().isEmpty();
      winner =
          bisection == null && cases.stream().map(CaseResult::winner).distinct().count() == 1
              ? cases.get(0).winner()
              : null;
      verdict = verdictOf(analysis) + (finished ? "" : " Unfinished.");
    } catch (BadInput e) {
      verdict = "The journal is damaged: " + e.getMessage();
    }
    return new Listed(
        origin.shortId(),
        origin.id(),
        origin.started(),
        study.kind(),
        study.title(),
        study.cases().isEmpty() ? List.of() : study.cases().get(0).names(),
        study.cases().size(),
        finished,
        winner,
        Text.printable(verdict),
        origin.sources().commitText(),
        found.entry.journal());
  }
}
