package dev.bakeoff.report.markup;

import static java.util.stream.Collectors.joining;

import dev.bakeoff.report.block.Block;
import dev.bakeoff.report.block.Breakdown;
import dev.bakeoff.report.block.Column;
import dev.bakeoff.report.block.Exhibit;
import dev.bakeoff.report.block.Remark;
import dev.bakeoff.report.block.Span;
import dev.bakeoff.report.block.Table;
import java.util.ArrayList;
import java.util.List;

/** Blocks in a markup language. */
public final class MarkupRenderer implements Block.Renderer {
  private final Markup markup;
  private final StringBuilder text = new StringBuilder();

  private MarkupRenderer(Markup markup) {
    this.markup = markup;
  }

  public static String render(List<Block> blocks, Markup markup) {
    MarkupRenderer renderer = new MarkupRenderer(markup);
    renderer.add(blocks);
    return renderer.text.toString();
  }

  /** The text is pasted into documents with headings of their own, so a heading is only bold. */
  @Override
  public void heading(Block.Heading heading) {
    write(markup.bold(heading.text().strip()));
  }

  @Override
  public void paragraph(Block.Paragraph paragraph) {
    write(paragraph.spans().stream().map(this::span).collect(joining()));
  }

  @Override
  public void remarks(Block.Remarks remarks) {
    writeRemarks(remarks.remarks().stream().map(Remark::marked).toList());
  }

  @Override
  public void gate(Block.Gate gate) {
    write(markup.prose(gate.headline()));
    writeList(gate.findings());
  }

  @Override
  public void listing(Block.Listing listing) {
    write(markup.prose(listing.title() + ":"));
    writeTable(listing.table());
    writeList(listing.sentences());
  }

  @Override
  public void caseOf(Block.Case section) {
    if (!section.label().isEmpty()) {
      write(markup.code(section.label()));
    }
    writeTable(section.results());
    writeTable(section.requests());
    write(markup.prose((section.verdict() + " " + section.rounds() + ".").strip()));
    writeRemarks(section.remarks());
    add(section.more());
  }

  /** A list wraps on a phone, where a table of long names would scroll. */
  @Override
  public void breakdown(Breakdown breakdown) {
    write(markup.prose(breakdown.headline()));
    if (!breakdown.lines().isEmpty()) {
      write(breakdown.lines().stream().map(this::item).collect(joining("\n")));
    }
    breakdown.sentences().forEach(sentence -> write(markup.prose(sentence)));
  }

  @Override
  public void exhibit(Exhibit exhibit) {}

  private String item(Breakdown.Line line) {
    return "- "
        + markup.code((line.change() + " " + line.reach()).strip())
        + " "
        + span(line.what())
        + (line.file().isEmpty() ? "" : " in " + markup.code(line.file()))
        + (line.notes().isEmpty() ? "" : ", ")
        + line.notes().stream().map(this::span).collect(joining());
  }

  private String span(Span span) {
    return switch (span.kind()) {
      case PROSE -> markup.prose(span.text());
      case NAME -> markup.code(span.text());
      case TRUSTED -> span.text();
    };
  }

  private void writeRemarks(List<Remark> remarks) {
    writeList(remarks.stream().map(remark -> String.join("; ", remark.lines())).toList());
  }

  private void writeList(List<String> items) {
    if (!items.isEmpty()) {
      write(items.stream().map(item -> "- " + markup.prose(item)).collect(joining("\n")));
    }
  }

  private void writeTable(Table table) {
    if (table.rows() == 0) {
      return;
    }
    List<List<String>> rows = new ArrayList<>();
    rows.add(table.columns().stream().map(this::headingOf).toList());
    for (int i = 0; i < table.rows(); i++) {
      int row = i;
      rows.add(table.columns().stream().map(column -> cellOf(column, row)).toList());
    }
    write(markup.table(rows));
  }

  /** Scripts find a column by its heading, so the legend is left out. */
  private String headingOf(Column column) {
    return markup.prose(column.heading())
        + (column.unit().isEmpty() ? "" : " [" + markup.prose(column.unit()) + "]");
  }

  private String cellOf(Column column, int row) {
    String cell = column.cells().get(row).text();
    return column.role() == Column.Role.NAME && !cell.isEmpty()
        ? markup.code(cell)
        : markup.prose(cell);
  }

  private void write(String paragraph) {
    text.append(text.isEmpty() ? "" : "\n").append(paragraph).append('\n');
  }
}
