package dev.bakeoff.kind.load.driver.sql;

import dev.bakeoff.service.postgresql.PostgresqlUrl;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Spelling;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Sends SQL as psql does. A PreparedStatement would take jsonb's {@code ?} for a parameter and
 * rewrite JDBC's brace escapes, so this uses a plain Statement, in the mode in which the driver
 * prepares those on the server too.
 */
final class PostgresqlDialect implements SqlDialect {
  private static final String MODE = "preferQueryMode";
  private static final String PREPARE_EVERYTHING = "extendedCacheEverything";

  /** These name a class, which may read parameters of its own. */
  private static final List<String> PLUGINS =
      List.of("socketFactory", "sslfactory", "authenticationPluginClassName");

  private final String url;

  PostgresqlDialect(String given) {
    // Both of these modes ask that a prepared statement be prepared on the server.
    url =
        given.replaceAll("(?<=[?&]" + MODE + "=)extended(ForPrepared)?(?=&|$)", PREPARE_EVERYTHING);
  }

  /** The driver ignores a parameter that it does not know, such as a misspelt sslmode. */
  static void requireKnownParameters(String url, Driver driver) {
    List<String> given = PostgresqlUrl.parameterNames(url);
    List<String> known = new ArrayList<>(List.of("host", "port", "dbname"));
    try {
      Arrays.stream(driver.getPropertyInfo(url, new Properties()))
          .forEach(property -> known.add(property.name));
    } catch (SQLException e) {
      throw new BadInput("PostgreSQL's driver cannot list its parameters: " + e.getMessage());
    }
    boolean hasPlugin = PLUGINS.stream().anyMatch(given::contains);
    for (String name : given) {
      String suggestion = Spelling.didYouMean(name, known);
      // A plugin's own parameter is not one slip away from one of the driver's.
      if (!known.contains(name) && !(hasPlugin && suggestion.isEmpty())) {
        throw new BadInput("PostgreSQL's JDBC driver has no parameter " + name + "." + suggestion);
      }
    }
  }

  @Override
  public String url() {
    return url;
  }

  @Override
  public boolean receivesWholeRows() {
    return true;
  }

  @Override
  public Connection connect(Driver driver) throws SQLException {
    Properties properties = new Properties();
    properties.setProperty(MODE, PREPARE_EVERYTHING);
    // The driver would parse a statement anew for each of its first five calls on a connection.
    properties.setProperty("prepareThreshold", "1");
    // Once a socket has had a time-out, Java takes three system calls for each read. The limit on
    // logging in covers both of these, but the driver takes it only from its own property.
    properties.setProperty("loginTimeout", Integer.toString(DriverManager.getLoginTimeout()));
    properties.setProperty("connectTimeout", "0");
    properties.setProperty("sslResponseTimeout", "0");
    return driver.connect(url, properties);
  }

  @Override
  public List<SqlScript.Statement> statements(String query) {
    return SqlScript.ofPostgresql(query);
  }

  /**
   * The driver sends several statements in one round trip. It cannot find the end of a BEGIN ATOMIC
   * body, so what follows one needs a call of its own.
   */
  @Override
  public List<Step> steps(String query) {
    List<Step> steps = new ArrayList<>();
    StringJoiner together = new StringJoiner(";");
    for (SqlScript.Statement statement : statements(query)) {
      together.add(statement.text());
      if (statement.hasBody()) {
        steps.add(new Step(together.toString(), true));
        together = new StringJoiner(";");
      }
    }
    if (together.length() > 0) {
      steps.add(new Step(together.toString(), true));
    }
    return steps;
  }

  @Override
  public SqlBinds binds(String sql) {
    return SqlBinds.of(sql, true);
  }

  /** Text goes without a type, so that the server takes it as it would a quoted literal. */
  @Override
  public void bind(PreparedStatement statement, int position, @Nullable Object value)
      throws SQLException {
    if (value == null || value instanceof String) {
      statement.setObject(position, value, Types.OTHER);
    } else {
      statement.setObject(position, value);
    }
  }

  /** The driver's usual classes for these would lose their type, or a part of their value. */
  @Override
  public @Nullable Object captured(ResultSet rows, int column) throws SQLException {
    return switch (rows.getMetaData().getColumnTypeName(column)) {
      case "timestamptz" -> rows.getObject(column, OffsetDateTime.class);
      case "timestamp" -> rows.getObject(column, LocalDateTime.class);
      case "date" -> rows.getObject(column, LocalDate.class);
      case "time", "timetz", "money", "bit" -> rows.getString(column);
      default -> SqlValues.fetch(rows, column);
    };
  }

  @Override
  public Statement prepare(Connection database, String sql) throws SQLException {
    Statement statement = database.createStatement();
    statement.setEscapeProcessing(false);
    return statement;
  }

  @Override
  public boolean execute(Statement prepared, String sql) throws SQLException {
    return prepared.execute(sql);
  }
}
