package dev.bakeoff.report;

import com.github.mustachejava.DefaultMustacheFactory;
import com.github.mustachejava.MustacheFactory;
import dev.bakeoff.model.Json;
import dev.bakeoff.model.Resources;
import java.io.StringWriter;
import java.util.Map;

/**
 * The pages' templates, which escape what they are given, and the scripts and styles they carry.
 */
final class Templates {
  private static final MustacheFactory FACTORY = new DefaultMustacheFactory("dev/bakeoff/report");

  private Templates() {}

  static String render(String name, Object model) {
    return FACTORY.compile(name).execute(new StringWriter(), model).toString();
  }

  static Map<String, String> assets() {
    return Map.of(
        "echarts.js",
        Resources.text(
            Templates.class, "/META-INF/resources/webjars/echarts/5.3.1/dist/echarts.min.js"),
        "report.js",
        Resources.text(Templates.class, "report.js"),
        "report.css",
        Resources.text(Templates.class, "report.css"));
  }

  /** JSON that is safe inside a script element. */
  static String embed(Object value) {
    return Json.line(value).replace("<", "\\u003c");
  }
}
