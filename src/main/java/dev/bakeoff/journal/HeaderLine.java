package dev.bakeoff.journal;

import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.io.OmitIfEmpty;
import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.Commit;
import dev.bakeoff.model.ContenderHeader;
import dev.bakeoff.model.Gate;
import dev.bakeoff.model.Provenance;
import dev.bakeoff.model.Shard;
import dev.bakeoff.model.Sources;
import dev.bakeoff.model.Spec;
import dev.bakeoff.model.StudyHeader;
import dev.bakeoff.text.BadInput;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The first line of a journal: the study, and where the run came from. */
record HeaderLine(
    String type,
    int format,
    String id,
    Instant started,
    String kind,
    @Nullable String title,
    String primary,
    double margin,
    @Nullable Double launchCost,
    long seed,
    List<String> commandLine,
    @OmitIfEmpty @Nullable Spec spec,
    Map<String, String> settings,
    @OmitIfEmpty @Nullable Boolean allowListed,
    Map<String, String> display,
    Map<String, String> machine,
    Map<String, String> tools,
    Map<String, String> inputs,
    @OmitIfEmpty @Nullable Part shard,
    @OmitIfEmpty @Nullable Gate gate,
    @OmitIfEmpty @Nullable String commit,
    @OmitIfEmpty Map<String, String> ancestors,
    @OmitIfEmpty @Nullable String studyFile,
    @OmitIfEmpty Map<String, String> files,
    List<Case> cases) {
  static final String TYPE = "header";
  static final int FORMAT = 1;

  static HeaderLine of(StudyHeader study, Provenance origin) {
    return new HeaderLine(
        TYPE,
        FORMAT,
        origin.id(),
        origin.started(),
        study.kind(),
        study.title(),
        study.primary(),
        study.margin(),
        study.launchCost(),
        origin.seed(),
        origin.commandLine(),
        origin.spec().isRecorded() ? origin.spec() : null,
        origin.settings(),
        origin.sources().allowListed() ? true : null,
        origin.display(),
        origin.machine(),
        origin.tools(),
        origin.inputs(),
        study.shard() == null ? null : Part.of(study.shard()),
        study.gate().isSet() ? study.gate() : null,
        origin.sources().commitText(),
        origin.sources().ancestors(),
        origin.sources().study(),
        origin.sources().files(),
        study.cases().stream().map(Case::of).toList());
  }

  StudyHeader study() {
    return new StudyHeader(
        kind,
        title,
        primary,
        margin,
        requireNonNullElse(launchCost, 0.0),
        cases.stream().map(Case::header).toList(),
        shard == null ? null : shard.shard(),
        GateLine.checked(gate != null || shard == null ? gate : shard.releasedGate()));
  }

  Provenance provenance() {
    return new Provenance(
        id,
        started,
        seed,
        commandLine,
        requireNonNullElse(spec, Spec.NONE),
        settings,
        display,
        machine,
        tools,
        inputs,
        null,
        new Sources(
            studyFile,
            files,
            commit == null ? null : Commit.parse(commit),
            ancestors,
            Boolean.TRUE.equals(allowListed)));
  }

  /**
   * A {@link Shard}.
   *
   * @param gate only release 0.1.0 wrote it, which recorded the gate of no other run
   */
  record Part(
      int index, int count, Shard.By by, int cases, @OmitIfEmpty @Nullable ReleasedGate gate) {
    static Part of(Shard shard) {
      return new Part(shard.index(), shard.count(), shard.by(), shard.cases(), null);
    }

    Shard shard() {
      Shard shard = new Shard(index, count, by, cases);
      if (!shard.isPossible()) {
        throw new BadInput("there is no shard " + shard.name());
      }
      return shard;
    }

    @Nullable Gate releasedGate() {
      return gate == null
          ? null
          : Gate.onPrimary(gate.failIfWorse, gate.failIfUndecided, gate.allowNotInterleaved);
    }
  }

  record ReleasedGate(double failIfWorse, boolean failIfUndecided, boolean allowNotInterleaved) {}

  record Case(
      Map<String, String> parameters,
      boolean interleaved,
      @Nullable String primary,
      @OmitIfEmpty @Nullable Boolean primaryChosen,
      List<Caveat> caveats,
      @OmitIfEmpty List<String> accepted,
      @OmitIfEmpty @Nullable Boolean identical,
      List<Contender> contenders) {

    static Case of(CaseHeader header) {
      return new Case(
          header.parameters(),
          header.interleaved(),
          header.primary(),
          header.primaryChosen() ? true : null,
          header.caveats(),
          header.accepted(),
          header.identical() ? true : null,
          header.contenders().stream().map(Contender::of).toList());
    }

    CaseHeader header() {
      if (contenders.isEmpty()) {
        throw new BadInput("a case has no contenders");
      }
      return new CaseHeader(
          parameters,
          contenders.stream().map(Contender::header).toList(),
          interleaved,
          caveats,
          primary,
          Boolean.TRUE.equals(primaryChosen),
          accepted,
          Boolean.TRUE.equals(identical));
    }
  }

  record Contender(
      String name,
      String subject,
      Map<String, String> parameters,
      @OmitIfEmpty Map<String, String> settings) {
    static Contender of(ContenderHeader header) {
      return new Contender(header.name(), header.subject(), header.parameters(), header.settings());
    }

    ContenderHeader header() {
      return new ContenderHeader(name, subject, parameters, settings);
    }
  }
}
