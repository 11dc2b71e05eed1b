package dev.bakeoff.kind.load.driver.sql;

import static java.util.stream.Collectors.joining;

import dev.bakeoff.kind.load.driver.Destination;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The SQL of one request, as its database's driver is to be given it. */
public final class Query {
  /** A query with a value for each of its {@link #names}. */
  public record Bound(Query query, List<@Nullable Object> values) {}

  /**
   * One call to the driver.
   *
   * @param countsRows whether the driver's update count is about this SQL
   */
  record Part(String sql, List<String> names, boolean countsRows) {}

  final List<Part> parts = new ArrayList<>();
  final List<SqlScript.Statement> statements;
  private final SqlDialect dialect;

  /** Only with {@code binds} do its {@code :name}s take values. */
  public Query(String text, Destination destination, boolean binds) {
    dialect = SqlDialect.of(destination.target().url(), destination.route().directory());
    statements = dialect.statements(text);
    for (SqlDialect.Step step : dialect.steps(text)) {
      SqlBinds bound = dialect.binds(step.sql());
      parts.add(
          binds && !bound.names().isEmpty()
              ? new Part(bound.sql(), bound.names(), step.countsRows())
              : new Part(step.sql(), List.of(), step.countsRows()));
    }
  }

  /** One for each value that it takes, in order. */
  public List<String> names() {
    return parts.stream().flatMap(part -> part.names.stream()).toList();
  }

  /** Its text, with question marks in the place of its names. */
  public String text() {
    return parts.stream().map(Part::sql).collect(joining(";"));
  }

  /** A comment that runs to its line's end is left out, since it would seem to hide the rest. */
  public String onOneLine(String text) {
    return SqlScript.pieces(text, dialect instanceof PostgresqlDialect).stream()
        .filter(piece -> !piece.startsWith("--"))
        .collect(joining())
        .strip()
        .replaceAll("\\s*\\R\\s*|\\t", " ");
  }

  public boolean isEmpty() {
    return statements.isEmpty();
  }

  /** Whether a variable's value is best given as text, whose type the database infers. */
  public boolean infersTypes() {
    return dialect instanceof PostgresqlDialect;
  }

  /** What a function or a trigger does cannot be seen. */
  public Stream<String> writtenTables() {
    return statements.stream().flatMap(SqlScript.Statement::writtenTables);
  }

  /** Whether it names this table, other than to insert into it. A view's tables cannot be seen. */
  public boolean reads(String table) {
    return statements.stream().anyMatch(statement -> statement.reads(table));
  }

  public boolean leavesTransactionOpen(boolean wasOpen) {
    boolean isOpen = wasOpen;
    for (SqlScript.Statement statement : statements) {
      isOpen = statement.leavesTransactionOpen(isOpen);
    }
    // In other databases a BEGIN may start a block, and a transaction may have other words.
    return isOpen && (dialect instanceof PostgresqlDialect || dialect instanceof SqliteDialect);
  }
}
