package dev.bakeoff.journal;

import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.ContenderHeader;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.StudyHeader;
import dev.bakeoff.secret.Secrets;
import dev.bakeoff.text.Text;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Copies of the model's records that are safe to save or publish: their hidden values are masked,
 * and a terminal's escapes are gone. Contenders' names stay, since trials refer to them.
 */
public final class Masked {
  private Masked() {}

  public static @Nullable String title(StudyHeader study) {
    return study.title() == null ? null : Secrets.mask(Text.withoutEscapes(study.title()));
  }

  public static CaseHeader header(CaseHeader header) {
    return new CaseHeader(
        parameters(header.parameters()),
        header.contenders().stream().map(Masked::contender).toList(),
        header.interleaved(),
        caveats(header.caveats()),
        header.primary(),
        header.accepted());
  }

  private static ContenderHeader contender(ContenderHeader contender) {
    return new ContenderHeader(
        contender.name(),
        Secrets.mask(contender.subject()),
        parameters(contender.parameters()),
        Secrets.mask(contender.settings()));
  }

  private static Map<String, String> parameters(Map<String, String> given) {
    Map<String, String> plain = new LinkedHashMap<>();
    given.forEach(
        (name, value) -> plain.put(Text.withoutEscapes(name), Text.withoutEscapes(value)));
    return Secrets.mask(plain);
  }

  public static Outcome outcome(Outcome outcome) {
    return new Outcome(
        outcome.status(),
        outcome.reason() == null ? null : output(outcome.reason()),
        outcome.values(),
        caveats(outcome.caveats()),
        outcome.evidence());
  }

  public static List<Caveat> caveats(List<Caveat> caveats) {
    return caveats.stream()
        .map(each -> new Caveat(each.code(), each.contender(), output(each.message())))
        .toList();
  }

  /** Escapes go first, since a colour may begin in the middle of a value. */
  private static String output(String text) {
    return Secrets.maskOutput(Text.withoutEscapes(text));
  }
}
