package dev.bakeoff.kind.load.driver.sql;

import static dev.bakeoff.kind.load.driver.sql.SqlNotes.note;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bakeoff.kind.load.driver.Exchange;
import io.netty.buffer.Unpooled;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Reads all that one request's statements return, and gives it to the exchange as lines.
 *
 * <p>A row is its values with tabs between. The order of lines is not compared, so a note in a line
 * says which result it belongs to. See {@link SqlNotes}.
 */
final class SqlReply {
  private final Exchange exchange;
  private final SqlDialect dialect;
  private final @Nullable List<Map<String, @Nullable Object>> kept;
  private int resultSets;
  private int updates;

  SqlReply(Exchange exchange, SqlDialect dialect) {
    this.exchange = exchange;
    this.dialect = dialect;
    kept = exchange.rows();
  }

  /** Reads every result of a statement that has just been executed. */
  void read(Statement statement, boolean startsWithRows, boolean countsRows) throws SQLException {
    for (boolean hasRows = startsWithRows; ; hasRows = statement.getMoreResults()) {
      if (hasRows) {
        try (ResultSet rows = statement.getResultSet()) {
          readRows(rows);
        }
        continue;
      }
      int changed = statement.getUpdateCount();
      if (changed < 0) {
        return;
      }
      // SET, BEGIN and their like give 0, and a query that starts with one has the same answer.
      if (changed > 0 && countsRows && exchange.readsBody()) {
        updates++;
        line(SqlNotes.update(updates, changed));
      }
    }
  }

  private void readRows(ResultSet rows) throws SQLException {
    if (exchange.readsBody()) {
      spellRows(rows, rows.getMetaData().getColumnCount());
      return;
    }
    int columns = dialect.receivesWholeRows() ? 0 : rows.getMetaData().getColumnCount();
    while (rows.next()) {
      for (int column = 1; column <= columns; column++) {
        SqlValues.fetch(rows, column);
      }
    }
  }

  private void spellRows(ResultSet rows, int columns) throws SQLException {
    resultSets++;
    String result = resultSets == 1 ? "" : note("result " + resultSets);
    boolean empty = true;
    while (rows.next()) {
      empty = false;
      StringJoiner row = new StringJoiner("\t");
      for (int column = 1; column <= columns; column++) {
        row.add(SqlValues.text(rows, column));
      }
      if (kept != null) {
        kept.add(byName(rows, columns));
      }
      line(result + (columns == 0 ? note("no columns") : row.toString()));
    }
    if (empty) {
      line(result + note("no rows, width " + columns));
    }
  }

  private Map<String, @Nullable Object> byName(ResultSet rows, int columns) throws SQLException {
    Map<String, @Nullable Object> row = new LinkedHashMap<>();
    for (int column = 1; column <= columns; column++) {
      row.putIfAbsent(rows.getMetaData().getColumnLabel(column), dialect.captured(rows, column));
    }
    return row;
  }

  private void line(String text) {
    exchange.body(Unpooled.wrappedBuffer((text + "\n").getBytes(UTF_8)));
    exchange.rowEnded();
  }
}
