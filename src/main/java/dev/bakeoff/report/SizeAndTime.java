package dev.bakeoff.report;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.model.ContenderHeader;
import dev.bakeoff.model.Metric;
import dev.bakeoff.report.block.Block;
import dev.bakeoff.report.block.Block.Paragraph;
import dev.bakeoff.report.block.Cell;
import dev.bakeoff.report.block.Column;
import dev.bakeoff.report.block.Column.Role;
import dev.bakeoff.report.block.Table;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.Comparison;
import dev.bakeoff.stats.ContenderResult;
import dev.bakeoff.stats.Difference;
import dev.bakeoff.stats.Summary;
import dev.bakeoff.text.Amounts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a case of formats adds to a report: sizes beside times, and the figures for a record and for
 * an application.
 */
public record SizeAndTime(CaseResult result, Display display) {
  /** The subject of a codec that has a schema, but does not run the code generated from it. */
  private static final Pattern UNGENERATED =
      Pattern.compile("(protobuf|thrift-binary|thrift|avro)(-dynamic|-compact)?([+ ].*)?");

  /** What follows a difference in the primary metric, such as ", and 39% smaller". */
  static String beside(Comparison change, CaseResult result) {
    ContenderResult baseline = result.contenders().named(change.baseline());
    ContenderResult contender = result.contenders().named(change.contender());
    return Display.counterpart(result)
        .filter(unused -> change.metric().equals(result.primary()))
        .flatMap(metric -> result.judge().compare(baseline, contender, metric))
        .map(
            other ->
                !other.metric().exact()
                    ? Sentences.standing(other, result)
                    : other.worsening() == 0 ? "the same size" : Difference.of(other).words())
        .map(words -> ", and " + words)
        .orElse("");
  }

  /** Names the smallest of a field that is ranked by something else; of equals, the best. */
  static String withSmallest(String verdict, CaseResult result) {
    Metric size = Display.counterpart(result).filter(Metric::exact).orElse(null);
    if (size == null || result.order().size() < 3) {
      return verdict;
    }
    ContenderResult smallest =
        Collections.min(
            result.order(),
            Comparator.comparingDouble(
                row -> row.summary(size).map(Summary::mean).orElse(Double.MAX_VALUE)));
    return verdict
        + " The smallest is "
        + smallest.name()
        + result
            .comparison(smallest, result.primary())
            .map(change -> Sentences.standing(change, result))
            .filter(standing -> !verdict.contains(standing))
            .map(standing -> ": it is " + standing)
            .orElse("")
        + ".";
  }

  /** Empty unless the journal has a count of several records, and the same for all contenders. */
  private Optional<Double> records() {
    List<Optional<Double>> counts =
        result.order().stream()
            .map(row -> row.summary(Metric.RECORDS).map(Summary::mean))
            .distinct()
            .toList();
    return counts.size() == 1 ? counts.get(0).filter(count -> count > 1) : Optional.empty();
  }

  /** The time that size is weighed against: the one that decides, or else the round trip. */
  public static Optional<Metric> time(CaseResult result) {
    return result
        .contenders()
        .metric(Metric.Trait.PARETO_TIME)
        .map(trip -> result.primary().unit().equals("s") ? result.primary() : trip);
  }

  /** The size and the time of one record, for the main table. */
  List<Column> columns(List<ContenderResult> rows) {
    return Stream.concat(
            result.contenders().metric(Metric.Trait.PARETO_SIZE).stream()
                .map(size -> perRecord("size", size, rows)),
            time(result).stream().map(time -> perRecord("time", time, rows)))
        .filter(column -> !column.isEmpty())
        .toList();
  }

  private Column perRecord(String name, Metric metric, List<ContenderResult> rows) {
    Optional<Double> records = records();
    return Column.of(
        name + "/record",
        Role.FIGURE,
        rows,
        row ->
            records
                .flatMap(count -> row.summary(metric).map(total -> total.mean() / count))
                .map(each -> new Cell.Figure(display.amount(each, metric), each))
                .orElse(Cell.Figure.NONE));
  }

  /** What follows the main table and its verdict. */
  public List<Block> blocks() {
    List<Block> blocks = new ArrayList<>();
    records()
        .map(
            count ->
                "The records are the "
                    + Amounts.number(count)
                    + " items of the file's list. A record's figures divide size"
                    + time(result).map(time -> " and " + time.name()).orElse("")
                    + " by that count.")
        .ifPresent(text -> blocks.add(Paragraph.of(Paragraph.Tone.QUIET, text)));
    if (result.contenders().metric(Metric.Trait.PARETO_TIME).isEmpty()) {
      return blocks;
    }
    if (result.order().stream().anyMatch(SizeAndTime::hasClasses)) {
      blocks.add(application());
    }
    List<String> missing = missingCodecs();
    if (!missing.isEmpty()) {
      blocks.add(
          Paragraph.of(
              Paragraph.Tone.QUIET,
              "For what an application with generated classes would pay, add "
                  + String.join(",", missing)
                  + " to --codecs."));
    }
    return blocks;
  }

  private static boolean hasClasses(ContenderResult row) {
    return row.summary(Metric.WRITE_TIME).isPresent();
  }

  private Block application() {
    Metric time = Metric.APPLICATION_TIME;
    List<ContenderResult> rows =
        display.rows(result, true).stream()
            .filter(row -> row.ranked() && row.summary(time).isPresent())
            .toList();
    Map<String, Cell> names = Cells.contenders(result);
    return new Block.Listing(
        "What an application pays to send and receive (" + time.name() + ")",
        Table.of(
            Column.of("contender", Role.NAME, rows, row -> requireNonNull(names.get(row.name()))),
            Column.of(
                "holds",
                Role.NAME,
                rows,
                row -> new Cell.Name(hasClasses(row) ? "classes" : "maps")),
            Column.of("time", Role.PRIMARY, rows, row -> withError(row.summary(time).orElseThrow()))
                .withLegend(Display.showsErrors(result) ? "± 95%" : ""),
            perRecord("time", time, rows),
            Column.of(
                "against baseline",
                Role.FIGURE,
                rows,
                row -> result.comparison(row, time).map(Cells::ratio).orElse(Cell.Figure.NONE))),
        List.of(
            "An application that holds generated classes only writes and parses them. One that"
                + " holds maps and lists pays the whole round trip; binding JSON to classes of"
                + " your own is not measured, and may be faster."));
  }

  private Cell withError(Summary time) {
    return new Cell.Figure(display.meanWithError(time, Metric.APPLICATION_TIME), time.mean());
  }

  /** The codecs with generated code for those formats that were measured only without it. */
  private List<String> missingCodecs() {
    List<ContenderHeader> all = result.header().contenders();
    return result.order().stream()
        .map(row -> UNGENERATED.matcher(row.header().subject()))
        .filter(Matcher::matches)
        .map(subject -> subject.group(1) + "-generated")
        .filter(codec -> all.stream().noneMatch(each -> each.subject().startsWith(codec)))
        .distinct()
        .sorted()
        .toList();
  }
}
