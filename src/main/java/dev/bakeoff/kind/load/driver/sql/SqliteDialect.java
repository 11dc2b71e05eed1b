package dev.bakeoff.kind.load.driver.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bakeoff.text.PercentCoding;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** SQLite prepares only the first statement of a text, and makes any file that it cannot find. */
final class SqliteDialect implements SqlDialect {
  static final String PREFIX = "jdbc:sqlite:";

  private static final String URI = "file:";
  private static final String OPEN_WITHOUT_CREATING = "2"; // SQLITE_OPEN_READWRITE alone.

  /** After any other statement SQLite repeats the count of the last one of these. */
  private static final Set<String> COUNTED =
      Set.of("insert", "replace", "update", "delete", "with");

  private final String url;
  private final @Nullable Path requiredFile;
  private final boolean choosesMode;

  /** A relative path starts at {@code directory}. */
  SqliteDialect(String given, Path directory) {
    String location = given.substring(PREFIX.length());
    boolean isUri = location.startsWith(URI);
    String name = location.substring(isUri ? URI.length() : 0).split("\\?", 2)[0];
    String options = location.substring((isUri ? URI.length() : 0) + name.length());
    choosesMode = options.matches(".*[?&](open_)?mode=.*");
    if (name.isEmpty() || name.startsWith(":") || has(options, "mode=memory|vfs=memdb")) {
      url = given;
      requiredFile = null;
    } else if (isUri) {
      String path = name.replaceFirst("^//(localhost)?(?=/)", "");
      Path file = directory.resolve(new String(PercentCoding.decode(path), UTF_8));
      url = PREFIX + URI + file.toUri().getRawPath() + options;
      requiredFile = has(options, "mode=rwc") ? null : file;
    } else {
      requiredFile = directory.resolve(name);
      url = PREFIX + requiredFile + options;
    }
  }

  private static boolean has(String options, String option) {
    return options.matches(".*[?&](" + option + ")(&.*)?");
  }

  @Override
  public String url() {
    return url;
  }

  @Override
  public Connection connect(Driver driver) throws SQLException {
    if (requiredFile != null && !Files.exists(requiredFile)) {
      throw new SQLException(
          "there is no database file "
              + requiredFile
              + "; to make one, use jdbc:sqlite:file:PATH?mode=rwc");
    }
    Properties properties = new Properties();
    // The driver would follow every insert with a query of its own, for the new row's key.
    properties.setProperty("jdbc.get_generated_keys", "false");
    if (!choosesMode) {
      // This holds for the files that the query attaches too.
      properties.setProperty("open_mode", OPEN_WITHOUT_CREATING);
    }
    return driver.connect(url, properties);
  }

  @Override
  public List<Step> steps(String query) {
    return statements(query).stream()
        .map(statement -> new Step(statement.text(), COUNTED.contains(statement.verb())))
        .toList();
  }

  /** SQLite would take NULL for each parameter, and so time another query than was meant. */
  @Override
  public Statement prepare(Connection database, String sql) throws SQLException {
    PreparedStatement statement = database.prepareStatement(sql);
    if (statement.getParameterMetaData().getParameterCount() > 0) {
      statement.close();
      throw new SQLException(
          "the query has a parameter, such as ? or :id, that nothing gives a value; write the value"
              + " in its place, or :id with --var id=int:1..100");
    }
    return statement;
  }
}
