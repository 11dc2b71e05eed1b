package dev.bakeoff.report.terminal;

import static java.util.stream.Collectors.joining;

import dev.bakeoff.report.block.Block;
import dev.bakeoff.report.block.Breakdown;
import dev.bakeoff.report.block.Exhibit;
import dev.bakeoff.report.block.Remark;
import dev.bakeoff.text.Text;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Blocks as lines that fit the terminal. */
public final class TerminalRenderer implements Block.Renderer {
  private static final String INDENT = "  ";

  private final Paint paint;
  private final Set<String> spelledOut = new HashSet<>();
  private final List<String> lines = new ArrayList<>();

  private TerminalRenderer(Paint paint) {
    this.paint = paint;
  }

  public static String render(List<Block> blocks, boolean colour) {
    TerminalRenderer renderer = new TerminalRenderer(new Paint(colour));
    renderer.add(blocks);
    return renderer.lines.stream().map(line -> line + "\n").collect(joining());
  }

  @Override
  public void heading(Block.Heading heading) {
    skipLine();
    lines.add(paint.bold(Text.wrap(heading.text(), "")));
  }

  @Override
  public void paragraph(Block.Paragraph paragraph) {
    String text = Text.wrap(paragraph.text(), INDENT);
    lines.add(paragraph.tone() == Block.Paragraph.Tone.QUIET ? paint.dim(text) : text);
  }

  @Override
  public void remarks(Block.Remarks remarks) {
    remarks.remarks().forEach(this::remark);
  }

  @Override
  public void gate(Block.Gate gate) {
    skipLine();
    lines.add(paint.bold(Text.wrap(gate.headline(), INDENT)));
    gate.findings().forEach(finding -> lines.add(Text.wrap("- " + finding, INDENT)));
  }

  @Override
  public void listing(Block.Listing listing) {
    skipLine();
    lines.add(Text.wrap(listing.title(), INDENT));
    lines.addAll(ListingLines.of(listing.table(), paint));
    listing.sentences().forEach(sentence -> lines.add(Text.wrap(sentence, INDENT)));
  }

  @Override
  public void caseOf(Block.Case section) {
    skipLine();
    String label = section.label().isEmpty() ? "" : section.label() + ": ";
    lines.add(Text.wrap(label + section.rounds(), INDENT));
    lines.addAll(CaseLines.of(section, paint, spelledOut));
    if (!section.verdict().isEmpty()) {
      skipLine();
      lines.add(paint.bold(Text.wrap(section.verdict(), "")));
    }
    section.remarks().forEach(this::remark);
    add(section.more());
  }

  @Override
  public void breakdown(Breakdown breakdown) {
    skipLine();
    lines.add(paint.bold(Text.wrap(breakdown.headline(), INDENT)));
    lines.addAll(BreakdownLines.of(breakdown.lines()));
    breakdown.sentences().forEach(sentence -> lines.add(paint.dim(Text.wrap(sentence, INDENT))));
  }

  @Override
  public void exhibit(Exhibit exhibit) {}

  /** Further lines are indented to stand clear of the mark, which a note lacks. */
  private void remark(Remark remark) {
    String indent = remark.kind() == Remark.Kind.NOTE ? "" : INDENT;
    lines.add(paint.remark(remark.kind(), Text.wrap(remark.marked().text(), indent)));
    remark.evidence().forEach(line -> lines.add(Text.wrap("    " + line, "      ")));
  }

  private void skipLine() {
    if (!lines.isEmpty()) {
      lines.add("");
    }
  }
}
