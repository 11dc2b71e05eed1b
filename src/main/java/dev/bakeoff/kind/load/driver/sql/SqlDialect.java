package dev.bakeoff.kind.load.driver.sql;

import dev.bakeoff.service.postgresql.PostgresqlUrl;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** How to make one kind of database run a query as its own shell would. The defaults are JDBC's. */
interface SqlDialect {
  /**
   * The SQL of one call to the driver.
   *
   * @param countsRows whether the driver's update count is about this SQL
   */
  record Step(String sql, boolean countsRows) {}

  static SqlDialect of(String url, Path directory) {
    if (url.regionMatches(true, 0, SqliteDialect.PREFIX, 0, SqliteDialect.PREFIX.length())) {
      return new SqliteDialect(url, directory);
    }
    return url.startsWith(PostgresqlUrl.JDBC_PREFIX) ? new PostgresqlDialect(url) : () -> url;
  }

  String url();

  /**
   * Whether a row has come with all its values, so that asking for them would only convert them.
   */
  default boolean receivesWholeRows() {
    return false;
  }

  default Connection connect(Driver driver) throws SQLException {
    return driver.connect(url(), new Properties());
  }

  default List<SqlScript.Statement> statements(String query) {
    return SqlScript.ofSqlite(query);
  }

  /** The calls that run all of {@code query}; none if it holds no statement. */
  default List<Step> steps(String query) {
    return List.of(new Step(query, true));
  }

  default SqlBinds binds(String sql) {
    return SqlBinds.of(sql, false);
  }

  default void bind(PreparedStatement statement, int position, @Nullable Object value)
      throws SQLException {
    statement.setObject(position, value);
  }

  /** A column's value, such that {@link #bind} gives the database the same value and type. */
  default @Nullable Object captured(ResultSet rows, int column) throws SQLException {
    return SqlValues.fetch(rows, column);
  }

  /** For SQL without binds. */
  default Statement prepare(Connection database, String sql) throws SQLException {
    return database.prepareStatement(sql);
  }

  /** Runs what {@link #prepare} gave, and tells whether its first result is a set of rows. */
  default boolean execute(Statement prepared, String sql) throws SQLException {
    return ((PreparedStatement) prepared).execute();
  }
}
