package dev.bakeoff.report.export;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.bakeoff.text.Quantities;
import dev.bakeoff.text.Text;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.List;

/** CSV whose text stays text in a spreadsheet. */
public final class Csv {
  private Csv() {}

  static String of(List<List<String>> rows) {
    StringWriter text = new StringWriter();
    try (CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(text)) {
      rows.forEach(row -> csv.writeRecord(row.stream().map(Text::withoutEscapes).toList()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  /** An apostrophe stops a spreadsheet from running a cell as a formula. */
  static String text(String given) {
    // An escape at the start must not hide a formula that is left once the escape is gone.
    String cell = Text.withoutEscapes(given);
    return !cell.isEmpty()
            && "=+-@\t\n".indexOf(cell.charAt(0)) >= 0
            && Quantities.number(cell).isEmpty()
        ? "'" + cell
        : cell;
  }

  public static String number(double value) {
    return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
  }
}
