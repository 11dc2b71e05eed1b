package dev.bakeoff.kind.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bakeoff.io.Json;
import dev.bakeoff.kind.format.input.Documents;
import dev.bakeoff.kind.format.input.Source;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.plan.Options;
import dev.bakeoff.testing.Given;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Rows are never lost or retyped without a word, and a healthy table gets no caveat. */
class TablesTest {
  private static final String STRAY = "id,title\n1,\"Rolling\n2,Low\n3,Twelve 12\"\n4,End\n";

  @TempDir Path dir;
  private Source source;

  /** The records as JSON, with ' for each " that is not part of a cell. */
  private String read(String name, String text, String... flags) throws IOException {
    return read(Files.writeString(dir.resolve(name), text), flags);
  }

  private String read(Path file, String... flags) {
    Options options = Given.options(FormatOptions.TABLE, flags);
    source = new Source(file.getFileName().toString());
    return Json.line(Documents.read(file, source, FormatOptions.reading(options)))
        .replace('"', '\'')
        .replace("\\'", "\"");
  }

  private List<String> codes() {
    return source.caveats().stream().map(Caveat::code).toList();
  }

  private String caveat(String code) {
    assertThat(codes()).containsExactly(code);
    return source.caveats().get(0).message();
  }

  @Test
  void strayQuotesThatPairInTsvAreRefusedUntilAFlagSettlesThem() throws IOException {
    assertThatThrownBy(() -> read("a.tsv", STRAY.replace(',', '\t')))
        .hasMessageStartingWith("a.tsv:2:1: ")
        .hasMessageContaining("--quotes text");
    assertThat(read("a.tsv", STRAY.replace(',', '\t'), "--quotes=text"))
        .isEqualTo(
            "[{'id':1,'title':'\"Rolling'},{'id':2,'title':'Low'},{'id':3,'title':'Twelve"
                + " 12\"'},{'id':4,'title':'End'}]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\"open\tx\nb\ty", "\"Hi\" she said\tx\nb\ty"})
  void quotesThatDoNotPairInTsvLoseNoRow(String rows) throws IOException {
    assertThat(read("a.tsv", "k\tv\n" + rows).split("'k'")).hasSize(3);
    assertThat(codes()).isEmpty();
  }

  @Test
  void strayQuotesInCsvAreNamedAndSettledByAFlag() throws IOException {
    assertThatThrownBy(() -> read("a.csv", STRAY))
        .hasMessageStartingWith("a.csv:2:1: ")
        .hasMessageContainingAll("--quotes text", "--quotes csv");
    assertThat(read("a.csv", STRAY, "--quotes=text")).contains("{'id':2,'title':'Low'}");
    assertThat(read("a.csv", STRAY, "--quotes=csv")).contains("Rolling\\n2,Low");
    assertThat(codes()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id\tnote\n1\t\"two\nlines\"\n2\t\"a \"\"b\"\"\"\n",
        "id,note\n1,\"two\nlines\"\n\n2,x\n,\n",
        "id,address\n1,\"1 High St\nOslo, Norway\"\n2,\"2 Low St\nRome\"\n",
        "country,2020,2021\nDE,1.5,2.5\nFR,2.5,3.5\n",
        "name,2019,2020,total\nOslo,1,2,3\nRome,4,5,9\n",
        "zip,ip,day,country\n00501,10.0.0.1,31.01.2024,NA\n10001,10.0.0.2,01.02.2024,NO\n",
        "name,city\nAl,Oslo\nname,city\nBo,Rome\n"
      })
  void healthyTablesGetNoCaveat(String text) throws IOException {
    read("data", text);
    assertThat(codes()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1,Alice,12.5\n2,Bob,13.5\n",
        "Alice;NA;1,5\nBob;2;7\n",
        "2024-01-15,Alice\n2024-02-20,Bob\n",
        "Alice,true\nBob,false\n",
        "Alice,a@example.org\nBob,b@example.org\n",
        "Alice,Oslo\nBob,Rome\nCy,Oslo\n"
      })
  void aHeaderThatLooksLikeDataIsRefusedUntilAFlagSettlesIt(String text) throws IOException {
    assertThatThrownBy(() -> read("a.csv", text))
        .hasMessageContainingAll("--no-header", "--skip-rows 0");
    assertThat(read("a.csv", text, "--no-header")).contains("'Alice'", "column1");
    read("a.csv", text, "--skip-rows=0");
    assertThat(codes()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "NA|--null NA.",
        "NaN|--null NaN.",
        "#DIV/0!|--null '#DIV/0!'.",
        "about 3|--null 'about 3'.",
        "$3|plainly",
        "−3|plainly",
        "(3)|plainly",
        "1 200|plainly",
        "3.10|plainly"
      })
  void oneCellThatMakesAColumnTextIsNamed(String cell, String remedy) throws IOException {
    assertThat(read("a.csv", "id,n\n1,1.5\n2," + cell + "\n3,2.5\n")).contains("'n':'1.5'");
    assertThat(caveat("column_as_text")).contains("a.csv:3: ", "\"n\"", cell, remedy);
  }

  @Test
  void nullsAreMissingInEveryColumn() throws IOException {
    assertThat(read("a.csv", "n,ok,s\n1,true,x\nNA,-,NA\n", "--null=NA,-"))
        .isEqualTo("[{'n':1,'ok':true,'s':'x'},{'n':null,'ok':null,'s':null}]");
    assertThat(codes()).isEmpty();
  }

  @Test
  void blankHeaderCellsGetNames() throws IOException {
    assertThat(read("a.csv", "who,column3,,\nr,tea,milk,juice\n"))
        .isEqualTo("[{'who':'r','column3':'tea','column3_':'milk','column4':'juice'}]");
    assertThat(caveat("unnamed_columns")).contains("column3_, column4");
    assertThat(read("a.csv", ",name\n0,Al\n1,Bo\n")).startsWith("[{'column1':0,'name':'Al'}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a,b\n1,2\n,\n3,4\n", "a\n1\n\n3\n", "a\n1\n\"\"\n3\n"})
  void emptyRecordsThatAreLeftOutAreCounted(String text) throws IOException {
    read("a.csv", text);
    assertThat(caveat("empty_rows")).contains("a.csv:3: ", "1 row");
  }

  @Test
  void columnsThatPandasNumberedAreAHeader() throws IOException {
    assertThat(read("a.csv", ",0,1\n0,1.5,2\n")).isEqualTo("[{'column1':0,'0':1.5,'1':2}]");
    assertThatThrownBy(() -> read("a.csv", ",5,6\n0,1.5,2\n")).hasMessageContaining("--no-header");
  }

  @Test
  void aRowOfTotalsIsLeftOutWithACaveat() throws IOException {
    assertThat(read("a.csv", "who,n\nAl,1\nBo,2\nTotal,3\n")).doesNotContain("Total");
    assertThat(caveat("totals_skipped")).contains("a.csv:4: ");
  }

  @Test
  void aTablesDecimalMarkTypesItsColumns() throws IOException {
    assertThat(read("a.csv", "a;b\n1,5;1,234\n")).isEqualTo("[{'a':1.5,'b':1.234}]");
    assertThat(read("a.csv", "a;b\n1.5;1.234\n")).isEqualTo("[{'a':1.5,'b':1.234}]");
    assertThat(read("a.csv", "a;b\n1,5;1.234\n")).isEqualTo("[{'a':1.5,'b':'1.234'}]");
    assertThat(caveat("column_as_text")).contains("1.234");
    assertThatThrownBy(() -> read("a.csv", "a;b\nx;7\ny;1,234\n"))
        .hasMessageStartingWith("a.csv:3:2: ")
        .hasMessageContaining("--decimal");
    assertThat(read("a.csv", "a,b\ny,\"1,234\"\n", "--decimal=comma")).contains("'b':1.234");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1,2", "1,234"})
  void betweenCommasAQuotedCommaIsTextAndSaysNothingOfOtherColumns(String cell) throws IOException {
    assertThat(read("a.csv", "a,b\n\"" + cell + "\",1.251\n"))
        .isEqualTo("[{'a':'" + cell + "','b':1.251}]");
    assertThat(caveat("column_as_text")).contains(cell, "--decimal comma");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
  void unicodeIsKnownByItsMarkOrNamedByAFlag(String encoding) throws IOException {
    Path file = dir.resolve("a.csv");
    Files.writeString(file, "\uFEFFid\nZoë\n", Charset.forName(encoding));
    assertThat(read(file)).isEqualTo("[{'id':'Zoë'}]");
    assertThat(read(file, "--encoding=" + encoding)).isEqualTo("[{'id':'Zoë'}]");
    Files.writeString(file, "id\nZoë\n", Charset.forName(encoding));
    assertThat(read(file, "--encoding=" + encoding)).isEqualTo("[{'id':'Zoë'}]");
  }

  @ParameterizedTest
  @CsvSource({"a.csv,UTF-16LE", "a.csv,UTF-16BE", "a.json,UTF-16LE", "a.yaml,UTF-16BE"})
  void utf16WithoutItsMarkIsRefused(String name, String encoding) throws IOException {
    Path file = Files.writeString(dir.resolve(name), "\"id\"\n\"Al\"", Charset.forName(encoding));
    assertThatThrownBy(() -> read(file)).hasMessageContaining("--encoding");
  }

  @Test
  void causesThatAreHardToSeeAreNamed() {
    assertThatThrownBy(() -> read("a.csv", "```csv\na,b\n1,2\n```"))
        .hasMessageContaining("Markdown");
    assertThatThrownBy(() -> read("a.json", "[1,]")).hasMessageContaining("no comma after");
    assertThatThrownBy(() -> read("a.json", "{\"a\":1,}")).hasMessageContaining("no comma after");
    assertThatThrownBy(() -> read("a.json", "// x\n[1]")).hasMessageContaining("no comments");
    assertThatThrownBy(() -> read("a.yaml", "a:\n\tb: 1")).hasMessageContaining("use spaces");
    assertThatThrownBy(() -> read("a.yaml", "a:\u00A01\nb: 2")).hasMessageContaining("no-break");
  }
}
