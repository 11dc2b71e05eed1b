package dev.bakeoff.kind.load.traffic;

import dev.bakeoff.secret.Masker;
import java.util.List;
import java.util.Map;

/** Keeps a request's values out of reports, since a server's error may echo them. */
public final class RecordedValues {
  private RecordedValues() {}

  /**
   * The headers that only name the host or formats stay, since an error about them must be
   * readable.
   */
  public static void hide(String target, List<Map.Entry<String, String>> headers, Masker masker) {
    headers.stream()
        .filter(header -> !header.getKey().matches("(?i)host|accept|accept-encoding|content-type"))
        .forEach(header -> masker.hide(header.getKey(), Template.text(header.getValue())));
    int query = target.indexOf('?');
    for (String field : query < 0 ? new String[0] : target.substring(query + 1).split("&", -1)) {
      String[] pair = Template.text(field).split("=", 2);
      if (pair.length == 2 && !pair[0].isEmpty()) {
        masker.hide(pair[0], pair[1]);
      }
    }
  }
}
