package dev.bakeoff.importer;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.testing.Cli;
import org.junit.jupiter.api.Test;

/** What {@code bakeoff report} makes of one file. */
class ReportedAgainIT extends Cli {
  @Test
  void aLibraryThatOnlyBuildsATreeIsJudgedByItsDecodingAsWhenItIsMeasured() throws Exception {
    write("d.json", "[{\"a\": 1}, {\"a\": 2}]");
    bakeoff("formats d.json --quick -r 1 --codecs jackson --out j").expect(0);
    JsonNode result = bakeoff("report j --primary parse_time --summary -").expect(0).first();
    assertThat(caveats(result)).doesNotContain("missing_metric");
    assertThat(mean(result, 0, "parse_time")).isEqualTo(mean(result, 0, "decode_time"));
  }

  @Test
  void aFileOfBenchmarksIsTitledWithItsName() throws Exception {
    write("go-new.txt", "BenchmarkA 1 5 ns/op\nBenchmarkB 1 7 ns/op\n");
    bakeoff("report go-new.txt --export-html page.html").expect(0);
    assertThat(read("page.html")).contains("<title>go-new.txt");
  }
}
