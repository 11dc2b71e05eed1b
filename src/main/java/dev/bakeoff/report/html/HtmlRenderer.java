package dev.bakeoff.report.html;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.bakeoff.report.block.Block;
import dev.bakeoff.report.block.Breakdown;
import dev.bakeoff.report.block.Exhibit;
import dev.bakeoff.report.block.Flame;
import dev.bakeoff.report.block.Page;
import dev.bakeoff.report.block.Remark;
import dev.bakeoff.report.block.Span;
import dev.bakeoff.report.block.Table;
import dev.bakeoff.text.Amounts;
import dev.bakeoff.text.Words;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Blocks as a web page. All text goes through a template, which escapes it; the records here are
 * what those templates read where a block will not do as it is.
 */
public final class HtmlRenderer implements Block.Renderer {
  private final StringBuilder html = new StringBuilder();

  private HtmlRenderer() {}

  /** The page's frame. It has either its scripts {@code inline}, or the {@code root} of a site. */
  record Frame(
      String title, String date, @Nullable Inline inline, String root, @Nullable String trend) {}

  record Inline(String style, String library, String script) {}

  record Styled(String classes, String text) {}

  record Gate(String classes, String headline, List<String> findings) {}

  record Parts(String headline, @Nullable String link, List<Part> lines, List<String> sentences) {}

  record Part(String change, String reach, String what, boolean code, String file, String notes) {}

  record Graph(String baseline, String contender, @Nullable String leftOut, String data) {}

  record Gallery(List<HtmlChart> charts) {}

  record Settings(List<Setting> entries) {}

  record Setting(String name, String key, List<Exhibit.Fact> facts) {}

  record Download(Exhibit.Download file, String base64) {}

  /** One file that needs nothing else. */
  public static String standalone(Page page) {
    Map<String, String> assets = Templates.assets();
    Inline inline =
        new Inline(
            requireNonNull(assets.get("report.css")),
            requireNonNull(assets.get("echarts.js")),
            requireNonNull(assets.get("report.js")));
    return render(page, new Frame(page.title(), page.date(), inline, "", ""));
  }

  /** A page that shares the scripts of the site two folders up, and links to any trend there. */
  public static String inSite(Page page, @Nullable String trend) {
    return render(page, new Frame(page.title(), page.date(), null, "../../", trend));
  }

  private static String render(Page page, Frame frame) {
    HtmlRenderer renderer = new HtmlRenderer();
    renderer.write("run.html", frame);
    renderer.add(page.blocks());
    renderer.write("foot.html", frame);
    return renderer.html.toString();
  }

  @Override
  public void heading(Block.Heading heading) {
    write("block/heading.html", heading);
  }

  @Override
  public void paragraph(Block.Paragraph paragraph) {
    String classes =
        switch (paragraph.tone()) {
          case QUIET -> "quiet";
          case PLAIN -> "finding";
          case NOTICE -> "caveat";
        };
    writeParagraph(classes, paragraph.text());
  }

  @Override
  public void remarks(Block.Remarks remarks) {
    remarks.remarks().forEach(remark -> writeRemark(remark.marked()));
  }

  @Override
  public void gate(Block.Gate gate) {
    write("block/gate.html", new Gate(Words.of(gate.outcome()), gate.headline(), gate.findings()));
  }

  /** The sentences come first, since the table may be long. */
  @Override
  public void listing(Block.Listing listing) {
    heading(new Block.Heading(3, listing.title()));
    listing.sentences().forEach(sentence -> writeParagraph("finding", sentence));
    writeTable(listing.table());
  }

  @Override
  public void caseOf(Block.Case section) {
    write("block/case.html", section);
    section.remarks().forEach(this::writeRemark);
    HtmlTable.split(section.results()).forEach(this::writeTable);
    writeTable(section.requests());
    List<Table> details = HtmlTable.details(section.results());
    if (!details.isEmpty()) {
      write("block/fold.html", new Block.Fold("More metrics", List.of()));
      details.forEach(this::writeTable);
      html.append("</details>\n");
    }
    add(section.more());
    html.append("</section>\n");
  }

  @Override
  public void fold(Block.Fold fold) {
    write("block/fold.html", fold);
    add(fold.blocks());
    html.append("</details>\n");
  }

  @Override
  public void breakdown(Breakdown breakdown) {
    List<Part> lines =
        breakdown.lines().stream()
            .map(
                line ->
                    new Part(
                        line.change(),
                        line.reach(),
                        line.what().text(),
                        line.what().kind() == Span.Kind.NAME,
                        line.file(),
                        line.notesText()))
            .toList();
    String link = breakdown.number() == 0 ? null : "#case-" + breakdown.number();
    write(
        "block/breakdown.html",
        new Parts(breakdown.headline(), link, lines, breakdown.sentences()));
  }

  @Override
  public void exhibit(Exhibit exhibit) {
    if (exhibit instanceof Exhibit.Gallery gallery) {
      List<HtmlChart> charts = gallery.charts().stream().map(HtmlChart::of).toList();
      write("block/gallery.html", new Gallery(charts));
    } else if (exhibit instanceof Exhibit.Stacks stacks) {
      Flame flame = stacks.flame();
      String leftOut = flame.leftOut() == 0 ? null : Amounts.grouped(flame.leftOut());
      write(
          "block/flame.html",
          new Graph(flame.baseline(), flame.contender(), leftOut, HtmlChart.inScript(flame)));
    } else if (exhibit instanceof Exhibit.Settings settings) {
      List<Setting> entries =
          settings.contenders().stream()
              .map(each -> new Setting(each.name(), HtmlTable.key(each.position()), each.facts()))
              .toList();
      write("block/settings.html", new Settings(entries));
    } else if (exhibit instanceof Exhibit.Download file) {
      String base64 = Base64.getEncoder().encodeToString(file.text().getBytes(UTF_8));
      write("block/download.html", new Download(file, base64));
    } else if (exhibit instanceof Exhibit.Contents) {
      write("block/contents.html", exhibit);
    } else if (exhibit instanceof Exhibit.Facts) {
      write("block/facts.html", exhibit);
    } else {
      write("block/copyable.html", (Exhibit.Copyable) exhibit);
    }
  }

  private void writeRemark(Remark remark) {
    String classes =
        switch (remark.kind()) {
          case ERROR, UNSUPPORTED -> "problem";
          case NOTE, CAVEAT -> "caveat";
        };
    writeParagraph(classes, String.join("\n", remark.lines()));
  }

  private void writeParagraph(String classes, String text) {
    write("block/paragraph.html", new Styled(classes, text));
  }

  private void writeTable(Table table) {
    if (table.rows() > 0) {
      write("block/table.html", HtmlTable.of(table));
    }
  }

  private void write(String template, Object model) {
    html.append(Templates.render(template, model));
  }
}
