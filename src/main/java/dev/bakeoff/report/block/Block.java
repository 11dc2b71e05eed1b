package dev.bakeoff.report.block;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** One part of a report. */
public sealed interface Block
    permits Block.Heading,
        Block.Paragraph,
        Block.Remarks,
        Block.Gate,
        Block.Listing,
        Block.Case,
        Block.Fold,
        Breakdown,
        Exhibit {

  void addTo(Renderer renderer);

  /** Lays blocks out. It has a method for each sort of block, so that no output can forget one. */
  interface Renderer {
    void heading(Heading heading);

    void paragraph(Paragraph paragraph);

    void remarks(Remarks remarks);

    void gate(Gate gate);

    void listing(Listing listing);

    void caseOf(Case section);

    /** An output that cannot hide anything shows what is folded. */
    default void fold(Fold fold) {
      add(fold.blocks());
    }

    void breakdown(Breakdown breakdown);

    void exhibit(Exhibit exhibit);

    default void add(List<? extends Block> blocks) {
      blocks.forEach(block -> block.addTo(this));
    }
  }

  /**
   * A heading.
   *
   * @param level 1 for the report's title, 2 for a section and 3 for a part of one
   */
  record Heading(int level, String text) implements Block {
    @Override
    public void addTo(Renderer renderer) {
      renderer.heading(this);
    }
  }

  /** A sentence or a few. */
  record Paragraph(Tone tone, List<Span> spans) implements Block {
    /** How much attention a paragraph asks for. */
    public enum Tone {
      QUIET,
      PLAIN,
      /** The reader would misread the report without it. */
      NOTICE
    }

    public static Paragraph of(Tone tone, String text) {
      return new Paragraph(tone, List.of(new Span(Span.Kind.PROSE, text)));
    }

    public String text() {
      return spans.stream().map(Span::text).collect(joining());
    }

    @Override
    public void addTo(Renderer renderer) {
      renderer.paragraph(this);
    }
  }

  /** Failures and caveats that stand outside any case. */
  record Remarks(List<Remark> remarks) implements Block {
    @Override
    public void addTo(Renderer renderer) {
      renderer.remarks(this);
    }
  }

  /**
   * What {@code --fail-if-worse} decided, or one finding of a bisection.
   *
   * @param findings further sentences, such as the comparisons that did not plainly pass
   */
  record Gate(Outcome outcome, String headline, List<String> findings) implements Block {
    /** The gate's decision. */
    public enum Outcome {
      PASSED,
      TRIPPED,
      UNDECIDED
    }

    @Override
    public void addTo(Renderer renderer) {
      renderer.gate(this);
    }
  }

  /** A table with a title, and the sentences that go with it. Empty columns are left out. */
  record Listing(String title, Table table, List<String> sentences) implements Block {
    public Listing {
      table = table.withoutEmptyColumns();
    }

    @Override
    public void addTo(Renderer renderer) {
      renderer.listing(this);
    }
  }

  /**
   * The results of one case.
   *
   * @param number its place in the study, from 1
   * @param label empty if the study has no parameters
   * @param rounds how many rounds there were, and why no more
   * @param verdict empty while the case is running, and for the ends of a bisection
   * @param results a row for each contender, which its first column names
   * @param requests a row for each request and contender, which its first two columns name; it has
   *     no rows unless there were several sorts of request
   * @param more what follows all that
   */
  record Case(
      int number,
      String label,
      String rounds,
      String verdict,
      Table results,
      Table requests,
      List<Remark> remarks,
      List<Block> more)
      implements Block {
    @Override
    public void addTo(Renderer renderer) {
      renderer.caseOf(this);
    }
  }

  /** Blocks that are hidden until the reader asks for them, in an output that can do that. */
  record Fold(String summary, List<Block> blocks) implements Block {
    @Override
    public void addTo(Renderer renderer) {
      renderer.fold(this);
    }
  }
}
