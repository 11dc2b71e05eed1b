package dev.bakeoff.report.export;

import static java.util.stream.Collectors.joining;

import dev.bakeoff.text.Text;
import java.util.ArrayList;
import java.util.List;

/** The markup languages that tables are exported in, each with its way to keep text literal. */
enum Markup {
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
      return Text.printable(text)
          .replaceAll("[\\\\`*\\[\\]<>|~$&@#]|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])|^[-+=]", "\\\\$0");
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

  abstract String code(String text);

  abstract String prose(String text);

  /** The first row is the heading; cells have been through {@link #code} or {@link #prose}. */
  abstract String table(List<List<String>> rows);
}
