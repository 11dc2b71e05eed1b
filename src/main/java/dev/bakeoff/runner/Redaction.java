package dev.bakeoff.runner;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.journal.Masked;
import dev.bakeoff.journal.Settings;
import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.ContenderHeader;
import dev.bakeoff.model.Ending;
import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Provenance;
import dev.bakeoff.model.RequestFigures;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.Sources;
import dev.bakeoff.model.StudyHeader;
import dev.bakeoff.model.Trial;
import dev.bakeoff.process.Shell;
import dev.bakeoff.secret.MaskedFiles;
import dev.bakeoff.secret.Secrets;
import dev.bakeoff.service.Service;
import dev.bakeoff.text.Names;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.yaml.snakeyaml.error.YAMLException;

/**
 * Applies the allow-list to a run that was recorded without it: by release 0.1.0, or by another
 * tool. Its figures stay as they are. Its digests go, since nothing tells what they depend on.
 */
public final class Redaction {
  /** A template that was written out in the study is kept under a digest of its text. */
  private final Map<String, String> templateKeys = new HashMap<>();

  private Redaction() {}

  public static Run of(Run run) {
    return run.provenance().sources().allowListed() ? run : new Redaction().apply(run);
  }

  private Run apply(Run run) {
    StudyHeader study = run.study();
    StudySecrets.learn(study.cases(), study.kind(), List.of());
    Provenance origin = provenance(run.provenance(), study.kind());
    List<CaseRecord> cases = run.cases().stream().map(this::record).toList();
    return new Run(
        new StudyHeader(
            study.kind(),
            Masked.title(study),
            study.primary(),
            study.margin(),
            study.launchCost(),
            cases.stream().map(CaseRecord::header).toList(),
            study.shard(),
            study.gate()),
        origin,
        cases);
  }

  private Provenance provenance(Provenance origin, String kind) {
    Map<String, List<String>> flags = new TreeMap<>();
    origin.settings().forEach((flag, text) -> flags.put(flag, Shell.words(text)));
    StudySecrets.learnFlags(flags, kind);
    Sources sources = sources(origin.sources(), kind);
    Map<String, String> settings = new TreeMap<>(origin.settings());
    new Settings(flags)
        .withHiddenValues()
        .forEach((flag, words) -> settings.put(flag, Shell.join(Secrets.mask(words))));
    Map<String, String> tools = new LinkedHashMap<>(origin.tools());
    tools.remove(Origins.UNCOMMITTED_CHANGES);
    return new Provenance(
        origin.id(),
        origin.started(),
        origin.seed(),
        Secrets.mask(origin.commandLine()),
        settings,
        origin.display(),
        origin.machine(),
        tools,
        Map.of(),
        null,
        sources);
  }

  private Sources sources(Sources sources, String kind) {
    String study = sources.study() == null ? null : study(sources.study(), kind);
    Map<String, String> files = new LinkedHashMap<>();
    sources
        .files()
        .forEach(
            (name, text) -> {
              String key = name.matches("text \\p{XDigit}{8}") ? Service.keyOf(text) : name;
              templateKeys.put(name, key);
              files.put(
                  key,
                  text.startsWith("(over 64 KiB")
                      ? StudySources.TOO_LARGE
                      : MaskedFiles.configuration(text));
            });
    return new Sources(study, files, sources.commit(), true);
  }

  private static String study(String text, String kind) {
    try {
      MaskedStudy study = new MaskedStudy(text);
      study.learn(kind);
      return study.masked();
    } catch (YAMLException e) {
      return "# The journal's copy of the study is not YAML, so it could not be masked.\n";
    }
  }

  private CaseRecord record(CaseRecord record) {
    CaseHeader header = record.header();
    Map<String, String> names = new HashMap<>();
    Iterator<String> masked = Names.distinct(Secrets::mask, header.names()).iterator();
    header.names().forEach(name -> names.put(name, masked.next()));
    Ending ending = record.ending();
    return new CaseRecord(
        Masked.header(
            new CaseHeader(
                header.parameters(),
                header.contenders().stream().map(each -> contender(each, names)).toList(),
                header.interleaved(),
                renamed(header.caveats(), names),
                header.primary(),
                header.accepted())),
        record.trials().stream().map(trial -> trial(trial, names)).toList(),
        ending == null
            ? null
            : new Ending(
                ending.reason(),
                Masked.caveats(renamed(ending.caveats(), names)),
                ending.slicesWouldApply()));
  }

  private ContenderHeader contender(ContenderHeader contender, Map<String, String> names) {
    Map<String, String> settings = new LinkedHashMap<>(contender.settings());
    settings.replaceAll((key, value) -> templateKeys.getOrDefault(value, value));
    return new ContenderHeader(
        requireNonNull(names.get(contender.name())),
        contender.subject(),
        contender.parameters(),
        settings);
  }

  private static Trial trial(Trial trial, Map<String, String> names) {
    Outcome outcome = trial.outcome();
    List<RequestFigures> requests = outcome.all(Fact.BY_REQUEST);
    if (!requests.isEmpty()) {
      outcome = outcome.with(Fact.BY_REQUEST, maskedRequests(requests));
    }
    return new Trial(
        trial.round(),
        names.getOrDefault(trial.contender(), trial.contender()),
        trial.elapsed(),
        Masked.outcome(
            new Outcome(
                outcome.status(),
                outcome.reason(),
                outcome.values(),
                renamed(outcome.caveats(), names),
                outcome.evidence())));
  }

  private static List<RequestFigures> maskedRequests(List<RequestFigures> requests) {
    List<String> masked =
        Names.distinct(Secrets::mask, requests.stream().map(RequestFigures::name).toList());
    return IntStream.range(0, requests.size())
        .mapToObj(i -> requests.get(i).named(masked.get(i)))
        .toList();
  }

  private static List<Caveat> renamed(List<Caveat> caveats, Map<String, String> names) {
    return caveats.stream()
        .map(
            each ->
                new Caveat(
                    each.code(),
                    names.getOrDefault(each.contender(), each.contender()),
                    each.message()))
        .toList();
  }
}
