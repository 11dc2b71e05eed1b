package dev.bakeoff.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.bakeoff.process.ShellToken.Piece;
import dev.bakeoff.process.ShellToken.Quoting;
import dev.bakeoff.process.ShellToken.Type;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** In the tables, ¶ stands for a line break, and · parts the tokens. */
class ShellLexerTest {
  private static List<String> texts(List<ShellToken> tokens) {
    return tokens.stream().map(ShellToken::text).toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '%',
      textBlock =
          """
          a|b||c|&d&&e&f;g                  => a·|·b·||·c·|&·d·&&·e·&·f·;·g
          a 2>&1 >>f <g &>h a2>i            => a·2>&·1·>>·f·<·g·&>·h·a2·>·i
          'a | b' "c ; d" e\\ \\&f          => 'a | b'·"c ; d"·e\\ \\&f
          a \\¶ b¶c                         => a·b·¶·c
          a#b # it's | c¶d                  => a#b·# it's | c·¶·d
          (a); f() { b; }                   => (·a·)·;·f()·{·b·;·}
          ((1 | 2)) $((3 << (4))) a=(b c)   => ((1 | 2))·$((3 << (4)))·a=(b c)
          ${a:-b | c} ${a#(} ${a:-'}'} d    => ${a:-b | c}·${a#(}·${a:-'}'}·d
          "$(a ")" | b)" `c | d` <(e) f     => "$(a ")" | b)"·`c | d`·<(e)·f
          $(case a in b) c esac;; esac) d   => $(case a in b) c esac;; esac)·d
          $(case a in esac) $(a case) d     => $(case a in esac)·$(a case)·d
          $'a\\' | b' c                     => $'a\\' | b'·c
          a <<A <<-'B'¶it's¶A¶)¶\tB¶b       => a·<<·A·<<-·'B'·¶·it's¶A¶·)¶\tB¶·b
          a <<<b¶c                          => a·<<<·b·¶·c
          """)
  void aLineIsCutWhereBashCutsIt(String line, String tokens) {
    assertThat(texts(ShellLexer.tokens(line.replace('¶', '\n'))))
        .containsExactly(tokens.replace('¶', '\n').split("·", -1));
  }

  @Test
  void aTokenKnowsItsTypeAndItsPlace() {
    assertThat(ShellLexer.tokens(" ab  2>c|#d"))
        .extracting(ShellToken::type, ShellToken::start, ShellToken::end)
        .containsExactly(
            tuple(Type.WORD, 1, 3),
            tuple(Type.REDIRECTION, 5, 7),
            tuple(Type.WORD, 7, 8),
            tuple(Type.OPERATOR, 8, 9),
            tuple(Type.COMMENT, 9, 11));
  }

  @Test
  void aWordKnowsHowEachPieceIsQuotedAndWhichOnesExpand() {
    ShellToken word = ShellLexer.tokens("a$B'$C'\"$D\\$\"$'\\t'").get(0);
    assertThat(word.pieces())
        .filteredOn(piece -> !piece.text().isEmpty())
        .containsExactly(
            new Piece(Quoting.BARE, "a", false),
            new Piece(Quoting.BARE, "$B", true),
            new Piece(Quoting.LITERAL, "$C", false),
            new Piece(Quoting.DOUBLE, "$D", true),
            new Piece(Quoting.LITERAL, "$", false),
            new Piece(Quoting.DOLLAR, "\\t", false));
    assertThat(word.value()).isEqualTo("a$B$C$D$\t");
  }

  @Test
  void substitutionsHaveTokensOfTheirOwnToAnyDepth() {
    assertThat(
            ShellToken.withSubstitutions(ShellLexer.tokens("\"$(a `b c`)\" ${x:-$(d)} '$(e)'"))
                .skip(1)
                .map(ShellLexerTest::texts))
        .containsExactly(List.of("a", "`b c`"), List.of("b", "c"), List.of("d"));
  }

  @Test
  void withoutAShellOnlyBlanksPartTheWords() {
    assertThat(texts(ShellLexer.words("a|b >c\n#d $(e 'f g')")))
        .containsExactly("a|b", ">c", "#d", "$(e", "'f g')");
  }

  @ParameterizedTest
  @ValueSource(strings = {"'a b", "\"a b\\\"", "$'a b\\'", "$(a b", "`a b", "${a b", "x$(a ')"})
  void aWordThatIsNeverClosedRunsToTheEnd(String line) {
    assertThat(ShellLexer.tokens(line))
        .extracting(ShellToken::text, ShellToken::isClosed)
        .containsExactly(tuple(line, false));
  }
}
