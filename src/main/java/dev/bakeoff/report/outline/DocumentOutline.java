package dev.bakeoff.report.outline;

import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.ContenderHeader;
import dev.bakeoff.report.Display;
import dev.bakeoff.report.OverviewListing;
import dev.bakeoff.report.ResultTable;
import dev.bakeoff.report.block.Block;
import dev.bakeoff.report.block.Block.Paragraph;
import dev.bakeoff.report.block.Span;
import dev.bakeoff.report.block.Table;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.Overview;
import java.util.ArrayList;
import java.util.List;

/** What is written in a markup language. */
public final class DocumentOutline {
  private static final int MOST_COMMITS = 6;

  private final Analysis analysis;
  private final Display display;
  private final Sections sections;

  private DocumentOutline(Analysis analysis, Display display) {
    this.analysis = analysis;
    this.display = display;
    sections = new Sections(analysis, display);
  }

  /** Every case in its order. Scripts read their tables, so an overview does not replace them. */
  public static List<Block> of(Analysis analysis, Display display) {
    return new DocumentOutline(analysis, display).plain();
  }

  /**
   * Whether Markdown is to be a {@link #comment}. A run without a gate, revisions or many cases
   * gets plain tables, and so does {@code --details}.
   */
  public static boolean isComment(Analysis analysis, Display display) {
    boolean revisions =
        analysis.run().study().cases().stream().anyMatch(CaseHeader::comparesRevisions);
    boolean due = analysis.gate() != null || revisions || OverviewListing.isDue(analysis);
    return due && !display.details() && !analysis.cases().isEmpty();
  }

  /** For a pull request: the overview, and then the cases folded away, the worst first. */
  public static List<Block> comment(Analysis analysis, Display display) {
    return new DocumentOutline(analysis, display).folded();
  }

  private List<Block> plain() {
    List<Block> blocks = head();
    if (OverviewListing.isDue(analysis)) {
      blocks.add(sections.overview(Overview.of(analysis)));
    }
    blocks.addAll(sections.common());
    blocks.addAll(cases(analysis.cases(), analysis.comparesCommands()));
    blocks.addAll(sections.advice());
    blocks.addAll(sections.ofRun());
    blocks.addAll(sections.explanations().inBrief());
    return blocks;
  }

  private List<Block> folded() {
    Overview overview = Overview.of(analysis);
    List<CaseResult> worstFirst =
        overview.worstFirst().stream().filter(result -> !result.header().identical()).toList();
    List<Block> blocks = head();
    blocks.addAll(sections.title());
    blocks.addAll(sections.explanations().inBrief());
    // The overview of one case ends in its verdict, which would compete with a bisection's answer.
    if (analysis.bisection() == null || analysis.cases().size() > 1) {
      blocks.add(sections.briefOverview(overview));
    }
    blocks.add(sections.flaws());
    blocks.addAll(sections.advice());
    blocks.addAll(sections.ofRun());
    if (!worstFirst.isEmpty()) {
      blocks.add(new Block.Fold("Details", cases(worstFirst, false)));
    }
    return blocks;
  }

  private List<Block> head() {
    List<Block> blocks = new ArrayList<>(sections.gate());
    blocks.addAll(sections.bisection());
    blocks.addAll(commits());
    blocks.addAll(sections.filter());
    return blocks;
  }

  /** Names the commit of each contender that is a revision. */
  private List<Block> commits() {
    List<ContenderHeader> revisions =
        analysis.cases().stream()
            .limit(1)
            .flatMap(result -> result.header().contenders().stream())
            .filter(contender -> contender.settings().containsKey(ContenderHeader.COMMIT))
            .toList();
    if (revisions.isEmpty()) {
      return List.of();
    }
    List<Span> spans = new ArrayList<>();
    for (ContenderHeader revision : revisions.stream().limit(MOST_COMMITS).toList()) {
      String commit = revision.settings().getOrDefault(ContenderHeader.COMMIT, "");
      spans.add(trusted(spans.isEmpty() ? "Compared: " : ", "));
      spans.add(new Span(Span.Kind.NAME, revision.name()));
      spans.add(trusted(" at "));
      // A host links a bare commit id, which is welcome here.
      spans.add(
          commit.matches("\\p{XDigit}+") ? trusted(commit) : new Span(Span.Kind.PROSE, commit));
    }
    int more = revisions.size() - MOST_COMMITS;
    spans.add(trusted(more > 0 ? ", and " + more + " more." : "."));
    return List.of(new Paragraph(Paragraph.Tone.PLAIN, spans));
  }

  private static Span trusted(String text) {
    return new Span(Span.Kind.TRUSTED, text);
  }

  private List<Block> cases(List<CaseResult> cases, boolean asHyperfine) {
    List<Block> blocks = new ArrayList<>();
    for (CaseResult result : cases) {
      Table results =
          asHyperfine
              ? ResultTable.inHyperfinesShape(result, display)
              : ResultTable.of(result, display);
      blocks.add(sections.caseOf(result, results, List.of()));
    }
    if (cases.stream().anyMatch(Display::showsErrors)) {
      String relative = asHyperfine ? " Relative is the plain ratio to the baseline." : "";
      blocks.add(
          Paragraph.of(Paragraph.Tone.QUIET, "A ± is the reach of a 95% interval." + relative));
    }
    return blocks;
  }
}
