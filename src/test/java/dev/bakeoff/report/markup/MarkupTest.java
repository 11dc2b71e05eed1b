package dev.bakeoff.report.markup;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MarkupTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '¬',
      textBlock =
          """
          @babel/core, see #12 => `@babel/core`, see `#12`
          see GH-26 and a/b#26. => see `GH-26` and `a/b#26`.
          since a5c3785 (!7) => since `a5c3785` `(!7)`
          at https://example.org/a_b or www.example.org => at `https://example.org/a_b` or `www.example.org`
          a :tada: b => a `:tada:` b
          x `@me` y => x `` `@me` `` y
          /close => \\/close
          +0.9% (-2.0 to +3.1) => +0.9% (-2.0 to +3.1)
          - item => \\- item
          a is 1.50× faster (5%), in 1234567 rounds. => a is 1.50× faster (5%), in 1234567 rounds.
          """)
  void whatAHostWouldLinkIsSetAsCode(String text, String markdown) {
    assertThat(Markup.MARKDOWN.prose(text)).isEqualTo(markdown);
  }
}
