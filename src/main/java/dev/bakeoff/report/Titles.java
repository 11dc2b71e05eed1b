package dev.bakeoff.report;

import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.StudyHeader;
import dev.bakeoff.text.Placeholders;
import dev.bakeoff.text.ShortNames;
import dev.bakeoff.text.Text;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** What a run is called. */
public final class Titles {
  private Titles() {}

  /** An untitled bisection goes by its range, since its contenders are only the two ends. */
  public static String of(Run run) {
    return run.bisection() == null || run.study().title() != null
        ? of(run.study())
        : Text.printable("Bisection of " + run.bisection().range().name());
  }

  /** Its title or, without one, its first contenders. */
  public static String of(StudyHeader study) {
    if (study.title() != null) {
      return Text.printable(study.title());
    }
    List<String> names = study.cases().isEmpty() ? List.of() : study.cases().get(0).names();
    List<String> shown =
        ShortNames.of(
            IntStream.range(0, Math.min(3, names.size()))
                .mapToObj(i -> templateAt(study.cases(), i).orElse(names.get(i)))
                .toList(),
            40);
    return names.size() > 3
        ? String.join(", ", shown) + " and " + (names.size() - 3) + " more"
        : String.join(" or ", shown);
  }

  private static Optional<String> templateAt(List<CaseHeader> cases, int position) {
    List<CaseHeader> having =
        cases.stream().filter(header -> position < header.contenders().size()).toList();
    return Placeholders.templateOf(
        having.stream().map(header -> header.contenders().get(position).name()).toList(),
        having.stream().map(CaseHeader::parameters).toList());
  }
}
