package dev.bakeoff.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bakeoff.report.Display;
import dev.bakeoff.report.export.Export;
import dev.bakeoff.report.html.HtmlRenderer;
import dev.bakeoff.report.outline.PageOutline;
import dev.bakeoff.report.outline.TerminalOutline;
import dev.bakeoff.report.terminal.TerminalRenderer;
import dev.bakeoff.stats.Analysis;

/** An analysis as each output shows it. */
public final class Rendered {
  private Rendered() {}

  public static String terminal(Analysis analysis, Display display) {
    return TerminalRenderer.render(TerminalOutline.of(analysis, display), display.colour());
  }

  /** What {@code --style none} prints. */
  public static String problems(Analysis analysis) {
    return TerminalRenderer.render(TerminalOutline.problems(analysis), false);
  }

  /** The page of a site, which lacks the scripts and styles. */
  public static String page(Analysis analysis) {
    return HtmlRenderer.inSite(PageOutline.of(analysis, Display.PLAIN), "trend.html");
  }

  public static String export(String flag, Analysis analysis) {
    Export export = Export.ALL.stream().filter(each -> each.flag().equals(flag)).findAny().get();
    return new String(export.renderer().apply(analysis, Display.PLAIN), UTF_8);
  }
}
