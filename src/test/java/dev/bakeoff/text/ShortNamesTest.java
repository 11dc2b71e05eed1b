package dev.bakeoff.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class ShortNamesTest {
  @Test
  void whatDiffersIsKeptWhereverItIs() {
    List<String> names =
        List.of(
            "curl http://127.0.0.1:3000/api/users?limit=10",
            "curl http://127.0.0.1:3001/api/users?limit=10",
            "curl http://127.0.0.1:3000/api/users?limit=99",
            "short");
    List<String> shortened = ShortNames.of(names, 20);
    assertThat(shortened.get(0)).contains("3000", "10");
    assertThat(shortened.get(1)).contains("3001");
    assertThat(shortened.get(2)).contains("99");
    assertThat(shortened.get(3)).isEqualTo("short");
  }

  @Provide
  Arbitrary<List<String>> names() {
    return Arbitraries.strings()
        .withChars("ab1/ 中")
        .ofMaxLength(60)
        .list()
        .uniqueElements()
        .ofMaxSize(9);
  }

  @Property(tries = 300, seed = "1")
  void namesFitAndStayUnlike(@ForAll("names") List<String> names) {
    assertThat(ShortNames.of(names, 14))
        .doesNotHaveDuplicates()
        .allMatch(name -> Text.width(name) <= 14);
  }
}
