package dev.bakeoff.io.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bakeoff.io.table.TableFlags.Quotes;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableTest {
  private static final Mistakes MISTAKES =
      (line, column, message) -> new BadInput(line + ":" + column + ": " + message);

  private static Table read(String text, TableFlags flags, Predicate<List<String>> isHeader)
      throws IOException {
    Table table = Table.read(() -> new StringReader(text), false, flags, isHeader, MISTAKES);
    int width = table.names().size();
    table.records().forEach(row -> Table.requireCells(row, width, width, MISTAKES));
    return table;
  }

  private static Table read(String text) throws IOException {
    return read(text, TableFlags.NONE, row -> false);
  }

  /** The names, and then each record. */
  private static List<List<String>> cells(Table table) {
    return Stream.concat(
            Stream.of(table.names()),
            table.records().stream().map(row -> row.cells().subList(0, table.names().size())))
        .toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "who,n\n\"Li, Bo\",1\nAl,2\n",
        "who,n\r\n\"Li, Bo\",1\r\nAl,2",
        "who,n\r\"Li, Bo\",1\rAl,2\r",
        "\"who\",\"n\"\n\"Li, Bo\",\"1\"\n\"Al\",\"2\"\n",
        "who;n\nLi, Bo;1\nAl;2\n",
        "who\tn\nLi, Bo\t1\nAl\t2\n",
        "who|n\nLi, Bo|1\nAl|2\n",
        "sep=:\r\nwho:n\r\nLi, Bo:1\r\nAl:2\r\n",
        "\"sep=;\"\nwho;n\nLi, Bo;1\nAl;2\n",
        "\n\nwho,n\n\n\"Li, Bo\",1\n   \nAl,2\n,\n\n\n",
        "who;n;;\nLi, Bo;1;;\nAl;2;;\n;;;\n",
        "who;n\nLi, Bo;1;\nAl;2;\n",
        "who, n\n\"Li, Bo\", \"1\"\nAl,  2\n",
        "\"who\", \"n\"\n\"Li, Bo\", 1\nAl, 2\n",
        "who ;n \nLi, Bo;1\nAl;2\n",
        "People;\n;\nwho;n\nLi, Bo;1\nAl;2\n",
        "\"Big\" people\nwho;n\nLi, Bo;1\nAl;2\n",
        "# made; by; hand\nwho;n\nLi, Bo;1\nAl;2\n",
        "who;n\nLi, Bo;1\nwho;n\nAl;2\n",
        "who;n\nLi, Bo;1\nAl;2\nTotal;3\n"
      })
  void aTableAsPeopleSaveItGivesTheCleanCells(String text) throws IOException {
    assertThat(cells(read(text)))
        .containsExactly(List.of("who", "n"), List.of("Li, Bo", "1"), List.of("Al", "2"));
  }

  @Test
  void aQuotedCellKeepsItsQuotesSpacesAndLineBreaks() throws IOException {
    Table table = read("Title\nid,note\n1,\"a \"\"b\"\"\r\nc\"\n2, 5\" \n");
    assertThat(table.rows())
        .containsExactly(
            new Row(3, List.of("1", "a \"b\"\r\nc")), new Row(5, List.of("2", " 5\" ")));
  }

  @Test
  void whatIsLeftOutIsKnownToTheCaller() throws IOException {
    Table table = read("Title\n\nwho,n\n\nAl,1\n,\nBo,2\n\nSum:,3\n");
    assertThat(table.isBelowTitle()).isTrue();
    assertThat(table.blankRows()).extracting(Row::line).containsExactly(6L);
    assertThat(table.totals().line()).isEqualTo(9);
    assertThat(read("sep=,\n\nwho,n\nAl,1\n").isBelowTitle()).isFalse();
  }

  @Test
  void aRowCalledTotalIsARecordUnlessItAddsUp() throws IOException {
    assertThat(read("firm,n\nShell,1\nBP,2\nTotal,4\n").rows()).hasSize(3);
  }

  @Test
  void aRowCalledSumIsARecordIfItHasOtherWords() throws IOException {
    String results =
        """
        contender,round,metric,value
        loop,0,time,5.5
        sum,0,time,2.5
        loop,1,time,5.25
        sum,1,time,2.25
        """;
    assertThat(read(results).rows()).hasSize(4);
  }

  @Test
  void aSingleColumnHasNoTitleAndNoRepeatedHeader() throws IOException {
    assertThat(cells(read("word\nan\nword\n")))
        .containsExactly(List.of("word"), List.of("an"), List.of("word"));
  }

  @Test
  void aHeaderThatTheCallerKnowsSettlesItsPlaceAndTheDelimiter() throws IOException {
    Table table = read("made,today\nby,me\nid;n\n1;1,5\n", TableFlags.NONE, r -> r.contains("id"));
    assertThat(cells(table)).containsExactly(List.of("id", "n"), List.of("1", "1,5"));
  }

  @Test
  void rowsBeyondTheSampleAreReadAndChecked() throws IOException {
    String text = "a,b\n" + "left,right\n".repeat(50_000);
    assertThat(read(text).rows()).hasSize(50_000);
    assertThatThrownBy(() -> read(text + "x,\"y\n")).hasMessageStartingWith("50002:2: ");
  }

  static Stream<Arguments> inDoubt() {
    TableFlags asText = new TableFlags(null, Quotes.TEXT, null, null);
    return Stream.of(
        Arguments.of("a,b\n1,\"x\n2,y\n", "2:2: ", "--quotes text", asText, 2),
        Arguments.of("a, b\n1, \"x\n2, y\n", "2:2: ", "--quotes text", asText, 2),
        Arguments.of("Title\na,b\n1,x\n\"y\" z,2\n", "4:1: ", "--quotes text", asText, 2),
        Arguments.of("a,b\n1,\"x\n2,y\"\n", "2:1: ", "--quotes text", asText, 2),
        Arguments.of("a\tb\n1\t\"x\n2\ty\"\n", "2:1: ", "--quotes text", asText, 2),
        Arguments.of("a,b,c\n1,\"x,p\n2,y,q\"\n", "2:3: ", "--quotes text", asText, 2),
        Arguments.of(
            "a,b\n1,\"x\n2,y\"\n",
            "2:1: ",
            "--quotes csv",
            new TableFlags(null, Quotes.CSV, null, null),
            1),
        Arguments.of(
            "a;b,c\n1;2,3\n", "1:1: ", "--delimiter", new TableFlags(";", null, null, null), 1),
        Arguments.of(
            "made,today\na,b,c\n1,2,3\n",
            "2:3: ",
            "--skip-rows",
            new TableFlags(null, null, null, 1),
            1));
  }

  @ParameterizedTest
  @MethodSource("inDoubt")
  void aRefusalNamesItsPlaceAndAFlagThatSettlesIt(
      String text, String place, String flag, TableFlags settled, int rows) throws IOException {
    assertThatThrownBy(() -> read(text)).hasMessageStartingWith(place).hasMessageContaining(flag);
    assertThat(read(text, settled, row -> false).rows()).hasSize(rows);
  }
}
