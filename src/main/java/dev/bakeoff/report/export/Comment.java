package dev.bakeoff.report.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.report.Display;
import dev.bakeoff.report.Listing;
import dev.bakeoff.report.OverviewListing;
import dev.bakeoff.report.SinceEarlierListing;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.stats.Overview;
import dev.bakeoff.text.Text;
import dev.bakeoff.text.Words;
import java.util.ArrayList;
import java.util.List;

/**
 * Markdown for a pull request: the gate, the commits and the overview, and then the cases folded
 * away, the worst first. It never passes the size that GitHub allows a comment.
 */
final class Comment {
  /**
   * GitHub allows 65,536 characters. Bytes are counted, and some are left for a marker and a link.
   */
  private static final int MOST_BYTES = 64_000;

  /** The fold's tags and the closing notes take less than this. */
  private static final int RESERVED_BYTES = 500;

  private final Analysis analysis;
  private final Display display;
  private final MarkupReport report;
  private final List<String> blocks = new ArrayList<>();
  private int room = MOST_BYTES - RESERVED_BYTES;

  private Comment(Analysis analysis, Display display) {
    this.analysis = analysis;
    this.display = display;
    report = new MarkupReport(Markup.MARKDOWN, display);
  }

  /**
   * A run without a gate, revisions or many cases gets plain tables, and so does {@code --details}.
   */
  static String of(Analysis analysis, Display display) {
    boolean revisions =
        analysis.run().study().cases().stream().anyMatch(CaseHeader::comparesRevisions);
    boolean due = analysis.gate() != null || revisions || OverviewListing.isDue(analysis);
    Comment comment = new Comment(analysis, display);
    return due && !display.details() && !analysis.cases().isEmpty()
        ? comment.write()
        : comment.report.of(analysis);
  }

  private String write() {
    List<String> head = report.head(analysis);
    if (!head.isEmpty() && !add(head, room / 3)) {
      add(List.of(Text.cut(head.get(0), 2000)), room);
    }
    String title = analysis.run().study().title();
    if (title != null) {
      add(List.of("**" + Markup.MARKDOWN.prose(title.strip()) + "**"), 1000);
    }
    addShortened(OverviewListing.of(analysis, display));
    List<String> flaws = new ArrayList<>();
    report.addList(
        OverviewListing.flaws(analysis).stream().map(flaw -> Text.cut(flaw, 500)).toList(), flaws);
    add(flaws, room);
    if (analysis.against() != null) {
      addShortened(SinceEarlierListing.of(analysis.against(), analysis.run(), display));
    }
    addCases();
    return String.join("\n\n", blocks) + "\n";
  }

  private void addShortened(Listing listing) {
    for (int rows = listing.rows(); rows > 0; rows = rows * 3 / 4) {
      List<String> table = new ArrayList<>();
      report.addListing(listing.firstRows(rows), table);
      if (add(table, room / 2)) {
        return;
      }
    }
  }

  private void addCases() {
    blocks.add("<details><summary>Details</summary>");
    int shown = 0;
    for (Overview.Line line : Overview.of(analysis).lines()) {
      List<String> section = new ArrayList<>();
      report.addCase(analysis, line.result(), section);
      if (!add(section, room)) {
        break;
      }
      shown++;
    }
    report.addPlusMinus(analysis, blocks);
    if (shown < analysis.cases().size()) {
      blocks.add(
          "To fit a comment, "
              + Words.count(analysis.cases().size() - shown, "case")
              + " had to be left out. `--details` writes them all.");
    }
    blocks.add("</details>");
  }

  /** Adds all of these if they take no more than so many bytes, and otherwise none. */
  private boolean add(List<String> more, int most) {
    int bytes = more.stream().mapToInt(block -> block.getBytes(UTF_8).length + 2).sum();
    if (bytes > Math.min(most, room)) {
      return false;
    }
    blocks.addAll(more);
    room -= bytes;
    return true;
  }
}
