package dev.bakeoff.journal;

import dev.bakeoff.model.BisectionRecord;
import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.ContenderHeader;
import dev.bakeoff.model.Ending;
import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Frame;
import dev.bakeoff.model.History;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Profiles;
import dev.bakeoff.model.Provenance;
import dev.bakeoff.model.RequestFigures;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.StudyHeader;
import dev.bakeoff.model.Trial;
import dev.bakeoff.secret.Masker;
import dev.bakeoff.text.Names;
import dev.bakeoff.text.Text;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes copies of the model's records that are safe to save or publish: their hidden values are
 * masked, and a terminal's escapes are gone. Names that masking makes equal are numbered. Cases and
 * contenders keep their places, and so their ids.
 */
public record Masked(Masker masker) {
  /** A whole run, with a provenance that has been masked already. */
  public Run run(Run plain, Provenance origin) {
    BisectionRecord bisection = plain.bisection();
    return new Run(
        study(plain.study()),
        origin,
        plain.cases().stream().map(this::record).toList(),
        bisection == null
            ? null
            : new BisectionRecord(
                bisection.histories().stream().map(this::history).toList(),
                bisection.races().stream().map(this::record).toList()));
  }

  private CaseRecord record(CaseRecord plain) {
    return new CaseRecord(
        header(plain.header()),
        plain.trials().stream().map(this::trial).toList(),
        plain.ending() == null ? null : ending(plain.ending(), plain.header()),
        profiles(plain.profiles()));
  }

  StudyHeader study(StudyHeader plain) {

    return new StudyHeader(
        plain.kind(),
        plain.title() == null ? null : masker.mask(Text.withoutEscapes(plain.title())),
        plain.primary(),
        plain.margin(),
        plain.launchCost(),
        plain.cases().stream().map(this::header).toList(),
        plain.shard(),
        plain.gate());
  }

  CaseHeader header(CaseHeader plain) {
    List<String> names = Names.distinct(masker::mask, plain.names());
    return new CaseHeader(
        parameters(plain.parameters()),
        IntStream.range(0, names.size())
            .mapToObj(id -> contender(plain.contenders().get(id), names.get(id)))
            .toList(),
        plain.interleaved(),
        caveats(plain.caveats(), plain.names()),
        plain.primary(),
        plain.primaryChosen(),
        plain.accepted(),
        plain.identical());
  }

  private ContenderHeader contender(ContenderHeader plain, String name) {
    return new ContenderHeader(
        name,
        masker.mask(Text.withoutEscapes(plain.subject())),
        parameters(plain.parameters()),
        masker.mask(plain.settings()));
  }

  private Map<String, String> parameters(Map<String, String> given) {
    Map<String, String> plain = new LinkedHashMap<>();
    given.forEach(
        (name, value) -> plain.put(Text.withoutEscapes(name), Text.withoutEscapes(value)));
    return masker.maskParameters(plain);
  }

  public Trial trial(Trial plain) {
    Outcome outcome = plain.outcome();
    List<RequestFigures> requests = outcome.all(Fact.BY_REQUEST);
    return plain.with(
        new Outcome(
            outcome.status(),
            outcome.reason() == null ? null : message(outcome.reason()),
            outcome.values(),
            caveats(outcome.caveats(), List.of()),
            requests.isEmpty()
                ? outcome.evidence()
                : outcome.evidence().with(Fact.BY_REQUEST, requests(requests))));
  }

  private List<RequestFigures> requests(List<RequestFigures> plain) {
    List<String> names =
        Names.distinct(masker::mask, plain.stream().map(RequestFigures::name).toList());
    return IntStream.range(0, names.size())
        .mapToObj(i -> plain.get(i).named(names.get(i)))
        .toList();
  }

  History history(History plain) {
    return new History(
        masker.mask(plain.name()),
        plain.commits().stream()
            .map(each -> new History.Entry(each.id(), message(each.subject()), each.merge()))
            .toList());
  }

  Profiles profiles(Profiles plain) {
    Map<Frame, Frame> frames = new HashMap<>();
    UnaryOperator<Frame> mask =
        frame ->
            new Frame(
                masker.mask(Text.withoutEscapes(frame.name())),
                masker.mask(Text.withoutEscapes(frame.file())),
                frame.line(),
                frame.role());
    UnaryOperator<List<Frame>> maskAll =
        stack -> stack.stream().map(frame -> frames.computeIfAbsent(frame, mask)).toList();
    Map<Integer, String> problems = new TreeMap<>(plain.problems());
    problems.replaceAll((contender, reason) -> message(reason));
    return new Profiles(
        plain.metric(), plain.mapped(profile -> profile.mapped(maskAll)).batches(), problems);
  }

  Ending ending(Ending plain, CaseHeader itsCase) {
    return new Ending(
        plain.reason(),
        caveats(plain.caveats(), itsCase.names()),
        plain.slicesWouldApply(),
        plain.outputs());
  }

  private List<Caveat> caveats(List<Caveat> plain, List<String> names) {
    return plain.stream()
        .map(
            each -> new Caveat(each.code(), name(each.contender(), names), message(each.message())))
        .toList();
  }

  /** A contender's name as the header of its case has it, where the plain names are {@code all}. */
  private @Nullable String name(@Nullable String plain, List<String> all) {
    if (plain == null) {
      return null;
    }
    int id = all.indexOf(plain);
    return id < 0 ? masker.mask(plain) : Names.distinct(masker::mask, all).get(id);
  }

  /** Escapes go first, since a colour may begin in the middle of a value. */
  public String message(String plain) {
    return masker.maskOutput(Text.withoutEscapes(plain));
  }
}
