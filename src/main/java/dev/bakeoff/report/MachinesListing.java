package dev.bakeoff.report;

import static java.util.stream.Collectors.groupingBy;

import dev.bakeoff.report.block.Block.Listing;
import dev.bakeoff.report.block.Cell;
import dev.bakeoff.report.block.Column;
import dev.bakeoff.report.block.Column.Role;
import dev.bakeoff.report.block.Table;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.Machines;
import dev.bakeoff.text.Amounts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Each machine's own ratios, for a case that was pooled from rounds. */
public final class MachinesListing {
  private static final int MOST_ROWS = 24;

  private MachinesListing() {}

  public static Optional<Listing> of(CaseResult result) {
    List<Machines.Ratio> all = Machines.ratios(result);
    if (all.isEmpty()) {
      return Optional.empty();
    }
    List<Machines.Ratio> rows = all.size() <= MOST_ROWS ? all : extremes(all);
    return Optional.of(
        new Listing(
            "On each machine",
            Table.of(
                Column.of("machine", Role.NAME, rows, row -> new Cell.Name("shard " + row.shard())),
                Column.of(
                    "contender",
                    Role.NAME,
                    rows,
                    row -> Cells.name(result, row.comparison().contender())),
                Column.of("rounds", Role.FIGURE, rows, row -> Cells.count(row.rounds())),
                Column.of(
                    "against baseline", Role.RATIO, rows, row -> Cells.ratio(row.comparison()))),
            notes(all, rows.size())));
  }

  private static List<String> notes(List<Machines.Ratio> all, int shown) {
    List<String> notes = new ArrayList<>();
    if (shown < all.size()) {
      notes.add(
          "These are the lowest and the highest of "
              + Amounts.grouped(all.size())
              + " ratios. The summary has them all.");
    }
    if (all.stream().allMatch(each -> each.rounds() == 1 && !each.comparison().metric().exact())) {
      notes.add("With one round on each, a difference between machines cannot be told from noise.");
    }
    return notes;
  }

  private static List<Machines.Ratio> extremes(List<Machines.Ratio> all) {
    Map<String, List<Machines.Ratio>> byContender =
        all.stream()
            .collect(
                groupingBy(
                    each -> each.comparison().contender(),
                    LinkedHashMap::new,
                    Collectors.toList()));
    Comparator<Machines.Ratio> byEstimate =
        Comparator.comparingDouble(each -> each.comparison().estimate());
    return byContender.values().stream()
        .flatMap(
            own ->
                Stream.of(Collections.min(own, byEstimate), Collections.max(own, byEstimate))
                    .distinct())
        .toList();
  }
}
