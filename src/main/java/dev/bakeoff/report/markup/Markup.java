package dev.bakeoff.report.markup;

import static java.util.stream.Collectors.joining;

import dev.bakeoff.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The markup languages that tables are exported in, each with its way to keep text literal. */
public enum Markup {
  MARKDOWN {
    @Override
    String code(String text) {
      String fence = "`";
      while (text.contains(fence)) {
        fence += "`";
      }
      String pad = fence.length() > 1 || text.isEmpty() ? " " : "";
      return fence + pad + Text.printable(text) + pad + fence;
    }

    @Override
    String prose(String text) {
      String line = Text.printable(text);
      StringBuilder inert = new StringBuilder();
      int done = 0;
      for (Matcher word = ACTIVE_WORD.matcher(line); word.find(); done = word.end()) {
        inert.append(escaped(line.substring(done, word.start()))).append(code(word.group()));
      }
      return inert.append(escaped(line.substring(done))).toString();
    }

    @Override
    String bold(String text) {
      return "**" + prose(text) + "**";
    }

    private String escaped(String text) {
      return text.replaceAll(
          "[\\\\`*\\[\\]<>|~$&@#]|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])|^[-+](?!\\d)|^[=/]", "\\\\$0");
    }

    @Override
    String table(List<List<String>> rows) {
      List<String> lines =
          new ArrayList<>(
              rows.stream()
                  .map(
                      row ->
                          row.stream()
                              .map(cell -> cell.startsWith("`") ? cell.replace("|", "\\|") : cell)
                              .collect(joining(" | ", "| ", " |")))
                  .toList());
      lines.add(1, "|:---|" + "---:|".repeat(rows.get(0).size() - 1));
      return String.join("\n", lines);
    }
  },
  ASCIIDOC {
    @Override
    String code(String text) {
      return "`" + literal(text) + "`";
    }

    @Override
    String prose(String text) {
      return text.matches("[\\w ,.%±×–µ()]*") && !text.matches(".*(\\b_|_\\b).*|\\..*")
          ? text
          : literal(text);
    }

    private String literal(String text) {
      return "pass:c["
          + Text.printable(text).replace("]", "\\]")
          + (text.endsWith("\\") ? " ]" : "]");
    }

    @Override
    String table(List<List<String>> rows) {
      return "[cols=\"<"
          + ",>".repeat(rows.get(0).size() - 1)
          + "\"]\n|===\n"
          + rows.stream()
              .map(
                  row ->
                      row.stream()
                          .map(cell -> "| " + cell.replace("|", "\\|"))
                          .collect(joining(" ")))
              .collect(joining("\n\n"))
          + "\n|===";
    }
  },
  ORGMODE {
    // Verbatim text cannot hold a bar inside a table, nor its own marker.
    @Override
    String code(String text) {
      return text.contains("|") || text.contains("= ") || text.isBlank()
          ? prose(text)
          : "=" + Text.printable(text).strip() + "=";
    }

    // A zero-width space is Org's escape character.
    @Override
    String prose(String text) {
      return Text.printable(text)
          .replaceAll(
              "(?<![^\\s(])[*/_=~+#:](?=\\S)|\\[(?=\\[)|@(?=@)|\\{(?=\\{)|src(?=_)|call(?=_)",
              "\u200B$0\u200B")
          .replace("|", "\\vert{}");
    }

    @Override
    String table(List<List<String>> rows) {
      List<String> lines =
          new ArrayList<>(rows.stream().map(row -> "| " + String.join(" | ", row) + " |").toList());
      lines.add(1, "|--" + "+--".repeat(rows.get(0).size() - 1) + "|");
      return String.join("\n", lines);
    }
  };

  /**
   * A word that GitHub or GitLab would make a link, a notification or a picture of: a mention, an
   * issue, a merge request, a commit, an address or an emoji. They look for these after the
   * Markdown is rendered, so a backslash is no help, but they leave code alone.
   */
  private static final Pattern ACTIVE_WORD =
      Pattern.compile(
          "(?<![^\\s|])(?=[^\\s|]*?(?:@\\w|[#!&%$~]\\d|(?i:\\bGH-\\d|www\\.)|://|:[a-z+][\\w+-]*+:"
              + "|\\b(?=\\d*+[a-f])[\\da-f]{7,40}\\b))[^\\s|]*[^\\s|.,;]");

  abstract String code(String text);

  abstract String prose(String text);

  String bold(String text) {
    return "*" + prose(text) + "*";
  }

  /** The first row is the heading; cells have been through {@link #code} or {@link #prose}. */
  abstract String table(List<List<String>> rows);
}
