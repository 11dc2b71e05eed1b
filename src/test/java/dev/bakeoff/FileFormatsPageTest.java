package dev.bakeoff;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.PropertyNamingStrategies.SnakeCaseStrategy;
import java.io.IOException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds docs/file-formats.md to the records that the summary and the journal are written from. */
class FileFormatsPageTest {
  @ParameterizedTest
  @CsvSource({
    "summary, report.export.SummaryJson",
    "journal, journal.HeaderLine",
    "journal, journal.TrialLine",
    "journal, journal.EndLine",
    "journal, journal.ProfileLine",
    "journal, journal.HistoryLine",
    "journal, journal.RaceLine"
  })
  void namesEveryField(String file, String record) throws IOException, ClassNotFoundException {
    String page = Files.readString(Path.of("docs/file-formats.md"));
    String section = page.split("\n## The " + file, -1)[1].split("\n## ", -1)[0];

    assertThat(fieldsIn(Class.forName("dev.bakeoff." + record)))
        .isNotEmpty()
        .filteredOn(field -> !section.contains("`" + field + "`"))
        .isEmpty();
  }

  private static Stream<String> fieldsIn(Type type) {
    if (type instanceof ParameterizedType collection) {
      return Arrays.stream(collection.getActualTypeArguments()).flatMap(each -> fieldsIn(each));
    }
    return type instanceof Class<?> plain && plain.isRecord()
        ? Arrays.stream(plain.getRecordComponents())
            .flatMap(each -> Stream.concat(Stream.of(name(each)), fieldsIn(each.getGenericType())))
        : Stream.empty();
  }

  private static String name(RecordComponent field) {
    return field.getName().equals("caseIndex")
        ? "case"
        : new SnakeCaseStrategy().translate(field.getName());
  }
}
