package dev.bakeoff.report.html;

import com.github.mustachejava.DefaultMustacheFactory;
import com.github.mustachejava.MustacheFactory;
import dev.bakeoff.io.Resources;
import dev.bakeoff.text.Text;
import java.io.StringWriter;
import java.io.Writer;
import java.util.Map;
import java.util.TreeMap;

/**
 * The pages' templates, which escape what they are given, and the scripts and styles they carry.
 */
public final class Templates {
  private static final MustacheFactory FACTORY =
      new DefaultMustacheFactory("dev/bakeoff/report/html") {
        @Override
        public void encode(String text, Writer writer) {
          super.encode(Text.withoutEscapes(text), writer);
        }
      };

  private Templates() {}

  public static String render(String name, Object model) {
    return FACTORY.compile(name).execute(new StringWriter(), model).toString();
  }

  /** What a site's pages share, by name. */
  public static Map<String, String> siteAssets() {
    Map<String, String> all = new TreeMap<>(assets());
    all.put("trend.js", Resources.text(Templates.class, "trend.js"));
    return all;
  }

  static Map<String, String> assets() {
    return Map.of(
        "echarts.js",
        Resources.text(
            Templates.class, "/META-INF/resources/webjars/echarts/5.3.1/dist/echarts.min.js"),
        "report.js",
        Resources.text(Templates.class, "report.js") + Resources.text(Templates.class, "flame.js"),
        "report.css",
        Resources.text(Templates.class, "report.css"));
  }
}
