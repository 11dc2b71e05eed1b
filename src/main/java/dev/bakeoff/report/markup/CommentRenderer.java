package dev.bakeoff.report.markup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bakeoff.report.block.Block;
import dev.bakeoff.report.block.Breakdown;
import dev.bakeoff.report.block.Exhibit;
import dev.bakeoff.report.block.Remark;
import dev.bakeoff.text.Amounts;
import dev.bakeoff.text.Text;
import dev.bakeoff.text.Words;
import java.util.ArrayList;
import java.util.List;

/**
 * Markdown that never passes the size that GitHub allows a comment. Each block may take a share of
 * the room that is left, and is shortened or left out if it needs more.
 */
public final class CommentRenderer implements Block.Renderer {
  /**
   * GitHub allows 65,536 characters. Bytes are counted, and some are left for a marker and a link.
   */
  private static final int MOST_BYTES = 64_000;

  /** Cases leave this much for the notes and tags that follow them. */
  private static final int RESERVED_BYTES = 500;

  private static final int MOST_BYTES_OF_HEADING = 1000;
  private static final int WIDEST_HEADLINE = 2000;
  private static final int WIDEST_REMARK = 500;

  private final List<String> parts = new ArrayList<>();
  private int room = MOST_BYTES;
  private int casesLeftOut;
  private boolean breakdownsLeftOut;

  private CommentRenderer() {}

  public static String render(List<Block> blocks) {
    CommentRenderer renderer = new CommentRenderer();
    renderer.add(blocks);
    renderer.noteCasesLeftOut();
    return String.join("\n", renderer.parts);
  }

  @Override
  public void heading(Block.Heading heading) {
    fit(heading, Math.min(MOST_BYTES_OF_HEADING, room / 3));
  }

  @Override
  public void paragraph(Block.Paragraph paragraph) {
    fit(paragraph, room / 3);
  }

  @Override
  public void remarks(Block.Remarks remarks) {
    List<Remark> brief =
        remarks.remarks().stream()
            .map(remark -> new Remark(remark.kind(), Text.cut(remark.text(), WIDEST_REMARK)))
            .toList();
    fit(new Block.Remarks(brief), room - RESERVED_BYTES);
  }

  @Override
  public void gate(Block.Gate gate) {
    if (!fit(gate, room / 3)) {
      String headline = Text.cut(gate.headline(), WIDEST_HEADLINE);
      fit(new Block.Gate(gate.outcome(), headline, List.of()), room - RESERVED_BYTES);
    }
  }

  @Override
  public void listing(Block.Listing listing) {
    int rows = listing.table().rows();
    while (rows > 0 && !fit(firstRows(listing, rows), (room - RESERVED_BYTES) / 2)) {
      rows = rows * 3 / 4;
    }
  }

  /** Cases come in their order of interest, so none follows one that had to be left out. */
  @Override
  public void caseOf(Block.Case section) {
    if (casesLeftOut > 0 || !fit(section, room - RESERVED_BYTES)) {
      casesLeftOut++;
    }
  }

  @Override
  public void fold(Block.Fold fold) {
    write("<details><summary>" + Markup.MARKDOWN.prose(fold.summary()) + "</summary>\n");
    add(fold.blocks());
    noteCasesLeftOut();
    write("</details>\n");
  }

  /** These come before the overview, and leave half of the comment for what follows. */
  @Override
  public void breakdown(Breakdown breakdown) {
    if (!breakdownsLeftOut && !fit(breakdown, room - MOST_BYTES / 2)) {
      breakdownsLeftOut = true;
      write(
          "To fit a comment, further explanations had to be left out. `--details` writes them"
              + " all.\n");
    }
  }

  @Override
  public void exhibit(Exhibit exhibit) {}

  private static Block firstRows(Block.Listing listing, int count) {
    int all = listing.table().rows();
    List<String> sentences = new ArrayList<>(listing.sentences());
    if (count < all) {
      sentences.add(
          0, "Only the first " + count + " of " + Amounts.grouped(all) + " lines fit here.");
    }
    return new Block.Listing(listing.title(), listing.table().firstRows(count), sentences);
  }

  private void noteCasesLeftOut() {
    if (casesLeftOut > 0) {
      write(
          "To fit a comment, "
              + Words.count(casesLeftOut, "case")
              + " had to be left out. `--details` writes them all.\n");
      casesLeftOut = 0;
    }
  }

  /** Writes the block if it takes no more than so many bytes, and says whether it did. */
  private boolean fit(Block block, int most) {
    String part = MarkupRenderer.render(List.of(block), Markup.MARKDOWN);
    boolean fits = bytes(part) <= most;
    if (fits && !part.isEmpty()) {
      write(part);
    }
    return fits;
  }

  private void write(String part) {
    parts.add(part);
    room -= bytes(part);
  }

  /** This counts the empty line that follows the part. */
  private static int bytes(String part) {
    return part.getBytes(UTF_8).length + 1;
  }
}
