package dev.bakeoff.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.alibaba.fastjson2.JSON;
import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.api.Result;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Opens pages in Chromium. */
public abstract class Browser extends Cli {
  /**
   * Returns the page as the browser made it. A page's policy logs any request, which fails this.
   */
  protected String render(String page, int width) throws Exception {
    Result browser =
        shell(
                Programs.require("chromium")
                    + " --headless --disable-gpu --disable-quic --no-first-run"
                    + " --disable-background-networking --disable-component-update --disable-sync"
                    + " --enable-logging=stderr --window-size="
                    + width
                    + ",900 --user-data-dir="
                    + state
                    + "/browser "
                    + (System.getProperty("user.name").equals("root") ? "--no-sandbox " : "")
                    + "--dump-dom file://"
                    + dir.resolve(page))
            .expect(0);
    assertThat(browser.err().lines()).filteredOn(line -> line.contains("CONSOLE")).isEmpty();
    return browser.out();
  }

  /** What a script returns when it is run in the page. {@code all(selector)} gives a list. */
  protected JsonNode probe(String page, int width, String script) throws Exception {
    String probe =
        """
        <script>
        // Chromium's window cannot be as narrow as a phone, so the page is narrowed and redrawn.
        document.body.style.width = Math.min(innerWidth - 16, %d) + "px";
        const all = (selector, root = document) => [...root.querySelectorAll(selector)];
        innerWidth += 1;
        dispatchEvent(new Event("resize"));
        document.title = "probe:" + encodeURIComponent(JSON.stringify((() => { %s })()));
        </script>
        """
            .formatted(width, script);
    write(page + ".probe.html", read(page) + probe);
    Matcher answer =
        Pattern.compile("<title>probe:(.*)</title>")
            .matcher(render(page + ".probe.html", Math.max(width, 600)));
    assertThat(answer.find()).as("the script ran").isTrue();
    return JSON.readTree(URLDecoder.decode(answer.group(1), UTF_8));
  }

  protected static List<String> texts(JsonNode list) {
    List<String> texts = new ArrayList<>();
    list.forEach(item -> texts.add(item.asText()));
    return texts;
  }
}
