package dev.bakeoff.runner;

import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.ContenderHeader;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.Sources;
import dev.bakeoff.model.StudyHeader;
import dev.bakeoff.plan.CaseSpec;
import dev.bakeoff.plan.StudyOptions;
import dev.bakeoff.plan.StudySpec;
import dev.bakeoff.process.OsText;
import dev.bakeoff.process.Shell;
import dev.bakeoff.secret.AllowList;
import dev.bakeoff.secret.MaskedFiles;
import dev.bakeoff.secret.Masker;
import dev.bakeoff.service.Service;
import dev.bakeoff.text.Names;
import dev.bakeoff.text.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Builds a study's masker, before any of the study's text is shown or saved. */
public final class StudySecrets {
  private static final Pattern FROM_ENVIRONMENT = Pattern.compile("\\{env\\.(\\w+)}");

  private StudySecrets() {}

  public static Masker of(StudySpec study) {
    Masker masker = new Masker();
    study.options().all(StudyOptions.SECRET).forEach(masker::addName);
    List<CaseHeader> cases = study.cases().stream().map(StudySecrets::header).toList();
    learn(cases, study.kind().name(), study.options().all(StudyOptions.GIT_REV), masker);
    if (study.file() != null) {
      new MaskedStudy(StudySources.text(study.file()), masker).learn(study.kind().name());
    }
    FROM_ENVIRONMENT
        .matcher(String.join("\n", study.texts()))
        .results()
        .forEach(name -> masker.addValue(OsText.userEnvironment().getOrDefault(name.group(1), "")));
    study.templates().forEach(template -> learnTemplate(Service.keyOf(template), template, masker));
    return masker;
  }

  /**
   * Learns from a run that was recorded without the allow-list what {@link #of} does from a spec.
   */
  static void learn(Run run, Masker masker) {
    String kind = run.study().kind();
    learn(run.study().cases(), kind, List.of(), masker);
    Map<String, List<String>> flags = new HashMap<>();
    run.provenance().settings().forEach((flag, text) -> flags.put(flag, Shell.words(text)));
    learnFlags(flags, kind, masker);
    Sources sources = run.provenance().sources();
    if (sources.study() != null) {
      new MaskedStudy(sources.study(), masker).learn(kind);
    }
    sources.files().forEach((key, text) -> learnTemplate(key, text, masker));
  }

  /**
   * The key of a template that the study writes out is a digest, which must not be of a hidden
   * value.
   */
  private static void learnTemplate(String key, String text, Masker masker) {
    if (key.matches("text \\p{XDigit}{8}")) {
      masker.addStandIn(key, Service.keyOfText(MaskedFiles.configuration(text, masker)));
    }
  }

  /** The case with all of its texts, some of which a journal's header does not have. */
  private static CaseHeader header(CaseSpec spec) {
    List<ContenderHeader> contenders = new ArrayList<>();
    spec.contenders()
        .forEach(
            contender -> {
              Map<String, String> settings = new HashMap<>(contender.header().settings());
              for (Service shared : spec.sharedServices()) {
                shared.describe().forEach((key, text) -> settings.put("shared " + key, text));
              }
              Stream.concat(spec.sharedServices().stream(), contender.services().stream())
                  .flatMap(service -> service.ready().stream())
                  .forEach(check -> settings.merge("ready", check, (a, b) -> a + "\n" + b));
              contenders.add(
                  new ContenderHeader(
                      contender.name(), contender.subject(), contender.parameters(), settings));
            });
    return new CaseHeader(spec.parameters(), contenders, true, List.of());
  }

  private static void learn(
      List<CaseHeader> cases, String kind, List<String> revisions, Masker masker) {
    AllowList allowList = new AllowList(masker);
    // A study of many cases repeats most of its texts, and each is learned only once.
    Set<Map.Entry<String, String>> texts = new HashSet<>();
    Set<Map.Entry<String, String>> parameters = new HashSet<>();

    Set<String> published = new HashSet<>(revisions);
    for (CaseHeader header : cases) {
      List<Map<String, String>> contenders = new ArrayList<>();
      Set<String> values = new HashSet<>(header.parameters().values());
      parameters.addAll(header.parameters().entrySet());
      for (ContenderHeader contender : header.contenders()) {
        Map<String, String> own = new HashMap<>(contender.settings());
        own.put(subjectKey(kind), contender.subject());
        contenders.add(own);
        texts.addAll(own.entrySet());
        parameters.addAll(contender.parameters().entrySet());
        values.addAll(contender.parameters().values());
        published.add(contender.name());
      }
      if (revisions.isEmpty()) {
        allowList.learnCase(contenders, values);
      } else {
        // Each contender becomes a case of its own, and only its name must tell it from the others.
        contenders.forEach(own -> allowList.learnCase(List.of(own), values));
        allowList.learnCase(
            header.names().stream().map(name -> Map.of(subjectKey(kind), name)).toList(), values);
      }
      published.addAll(values);
    }
    if (kind.equals(StudyHeader.IMPORT)) {
      // Where several files are the contenders, their commands name the cases. What tells
      // those apart is shown, as it is in a report of one file.
      allowList.learnCase(
          cases.stream()
              .map(each -> String.join("\n", each.parameters().values()))
              .map(label -> Map.of(AllowList.COMMAND, label))
              .toList(),
          Set.of());
      parameters.forEach(each -> texts.add(Map.entry(AllowList.COMMAND, each.getValue())));
    }
    parameters.forEach(parameter -> masker.learn(parameter.getKey(), parameter.getValue()));
    texts.forEach(text -> allowList.learn(text.getKey(), text.getValue()));
    // A name is masked within messages too, where its secrets are less easily recognised.
    cases.stream().flatMap(header -> header.names().stream()).distinct().forEach(masker::learn);
    // CI exports the branch's name, which must still be able to name a contender in a message.
    String labels = String.join("\n", published);
    System.getenv().forEach((name, value) -> masker.inherit(name, value, labels.contains(value)));
    numberCases(cases, !revisions.isEmpty(), masker);
  }

  /**
   * Two runs are compared case by case, so cases that differ only in a secret need labels that
   * differ. So do the contenders of a grid, which are paired by their parameters.
   */
  private static void numberCases(List<CaseHeader> cases, boolean ofRevisions, Masker masker) {
    Map<String, Set<String>> values = new HashMap<>();
    BiConsumer<String, String> add =
        (name, value) ->
            values
                .computeIfAbsent(name, unused -> new LinkedHashSet<>())
                .add(Text.withoutEscapes(value));
    for (CaseHeader header : cases) {
      header.parameters().forEach(add);
      header.contenders().forEach(contender -> contender.parameters().forEach(add));
      if (ofRevisions) {
        Names.distinct(header.names()).forEach(name -> add.accept(Revisions.CONTENDER, name));
      }
    }
    values.forEach(masker::numberValues);
  }

  /** A flag may have a value that no contender has, since it was overridden or is a template. */
  static void learnFlags(Map<String, List<String>> byFlag, String kind, Masker masker) {
    byFlag.forEach(
        (flag, values) -> {
          String key = flag.startsWith("--") ? flag.substring(2) : subjectKey(kind);
          values.forEach(value -> new AllowList(masker).learn(key, value));
        });
  }

  /** Another tool's contenders may be commands too. */
  static String subjectKey(String kind) {
    return switch (kind) {
      case StudyHeader.COMMANDS, StudyHeader.IMPORT, StudyHeader.SUITE -> AllowList.COMMAND;
      case StudyHeader.LOAD -> "url";
      default -> AllowList.CODE;
    };
  }
}
