package dev.bakeoff.report.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bakeoff.report.Display;
import dev.bakeoff.report.html.HtmlRenderer;
import dev.bakeoff.report.markup.CommentRenderer;
import dev.bakeoff.report.markup.Markup;
import dev.bakeoff.report.markup.MarkupRenderer;
import dev.bakeoff.report.outline.DocumentOutline;
import dev.bakeoff.report.outline.PageOutline;
import dev.bakeoff.stats.Analysis;
import java.util.List;
import java.util.function.BiFunction;

/** A file that a report can be written as. Adding one is a class and a line in {@link #ALL}. */
public record Export(
    String flag, String description, BiFunction<Analysis, Display, byte[]> renderer) {
  public static final List<Export> ALL =
      List.of(
          text(
              "--summary",
              "Write the verdicts and figures as JSON.",
              (analysis, display) -> SummaryJson.of(analysis, display)),
          text(
              "--export-json",
              "Write hyperfine's JSON for commands, else the summary.",
              (analysis, display) ->
                  analysis.comparesCommands()
                      ? HyperfineShape.of(analysis).json()
                      : SummaryJson.of(analysis, display)),
          text(
              "--export-csv",
              "Write hyperfine's CSV for commands, else every value.",
              (analysis, display) ->
                  analysis.comparesCommands()
                      ? HyperfineShape.of(analysis).csv()
                      : TrialsCsv.of(analysis)),
          text(
              "--export-markdown",
              "Write Markdown, fit for a pull request.",
              (analysis, display) -> markdown(analysis, display)),
          text(
              "--export-html",
              "Write one self-contained page, with charts.",
              (analysis, display) -> HtmlRenderer.standalone(PageOutline.of(analysis, display))),
          new Export(
              "--save-plot",
              "Draw bars with error bars as a PNG.",
              (analysis, display) -> Plot.of(analysis, display)),
          text(
              "--export-asciidoc",
              "Write an AsciiDoc table.",
              (analysis, display) -> document(analysis, display, Markup.ASCIIDOC)),
          text(
              "--export-orgmode",
              "Write an Org table.",
              (analysis, display) -> document(analysis, display, Markup.ORGMODE)));

  private static String markdown(Analysis analysis, Display display) {
    return DocumentOutline.isComment(analysis, display)
        ? CommentRenderer.render(DocumentOutline.comment(analysis, display))
        : document(analysis, display, Markup.MARKDOWN);
  }

  private static String document(Analysis analysis, Display display, Markup markup) {
    return MarkupRenderer.render(DocumentOutline.of(analysis, display), markup);
  }

  private static Export text(
      String flag, String description, BiFunction<Analysis, Display, String> renderer) {
    return new Export(
        flag,
        description,
        (analysis, display) -> renderer.apply(analysis, display).getBytes(UTF_8));
  }
}
