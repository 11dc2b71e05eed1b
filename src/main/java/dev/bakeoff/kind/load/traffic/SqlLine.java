package dev.bakeoff.kind.load.traffic;

import dev.bakeoff.kind.load.driver.Destination;
import dev.bakeoff.kind.load.driver.Request;
import dev.bakeoff.kind.load.driver.sql.Query;
import dev.bakeoff.text.BadInput;
import io.netty.buffer.Unpooled;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One request of SQL as the user described it.
 *
 * @param text the SQL, or the name of its file
 * @param isQuery whether {@code --query} gave it. That is sent as it is, and only the database
 *     finds fault with it, unless there are values to bind
 */
public record SqlLine(String text, @Nullable Path file, boolean isQuery) implements RequestSpec {
  /** How SQL gives a role its password. The masker itself knows only those after = or :. */
  private static final Pattern PASSWORD =
      Pattern.compile(
          "(?i)\\b(?:password|identified\\s+(?:with\\s+\\S+\\s+)?by)\\s*e?'((?:[^']++|'')++)'");

  /** Reads {@code SQL} or {@code @FILE}. */
  static SqlLine parse(String line, Path directory) {
    Path file = HttpLine.Body.parse(line, directory).file();
    return new SqlLine(file == null ? line : line.substring(1), file, false);
  }

  @Override
  public List<Path> files() {
    return Stream.ofNullable(file).toList();
  }

  @Override
  public RequestTemplate template(Destination destination, BaseUrl base, Scope scope) {
    String sql =
        file == null
            ? text
            : scope.withParameters(
                InputFiles.text("--request", file, Piece.MOST_TEMPLATE_MEBIBYTES));
    PASSWORD.matcher(sql).results().forEach(found -> scope.masker().addValue(found.group(1)));
    Query query =
        new Query(sql, destination, !isQuery || scope.isStrict() || Environment.occursIn(sql));
    if (query.isEmpty() && !isQuery) {
      throw new BadInput(RequestLine.quoted(text) + " holds no statement");
    }
    scope.requireNoPlaceholder(
        query.text(), "in SQL's quotes; bind it outside them, as in '%' || :name || '%'");
    return new SqlTemplate(
        this, query, query.names().stream().map(name -> source(name, scope)).toList());
  }

  private static Scope.Source source(String name, Scope scope) {
    if (!scope.knows(name)) {
      throw new BadInput(
          "nothing gives the query's :"
              + name
              + " a value; add a --var, or capture it in an earlier step");
    }
    return scope.require(name, Escape.NONE);
  }

  private record SqlTemplate(SqlLine line, Query query, List<Scope.Source> binds)
      implements RequestTemplate {
    @Override
    public String name() {
      return line.file == null ? query.onOneLine(line.text) : line.text.strip();
    }

    @Override
    public Stream<Scope.Source> sources() {
      return binds.stream();
    }

    @Override
    public Stream<String> writtenTables() {
      return query.writtenTables();
    }

    @Override
    public boolean reads(String table) {
      return query.reads(table);
    }

    @Override
    public boolean leavesTransactionOpen(boolean wasOpen) {
      return !line.isQuery && query.leavesTransactionOpen(wasOpen);
    }

    @Override
    public Request fill(Scope.Values values, boolean isReused) {
      @Nullable Object[] bound = new Object[binds.size()];
      for (int i = 0; i < bound.length; i++) {
        bound[i] = binds.get(i).in(values).toBind(query.infersTypes());
      }
      Query.Bound sql = new Query.Bound(query, Arrays.asList(bound));
      return new Request("", "", List.of(), Unpooled.EMPTY_BUFFER, isReused, sql);
    }
  }
}
