package dev.bakeoff.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bakeoff.io.Json;
import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.Ending;
import dev.bakeoff.model.History;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Profiles;
import dev.bakeoff.model.Provenance;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.StudyHeader;
import dev.bakeoff.model.Trial;
import dev.bakeoff.secret.Masker;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A journal open for appending. Each line is written whole, as soon as it is known. */
public final class Journal implements Recorder, AutoCloseable {
  private final Path file;
  private final FileChannel channel;
  private final Run earlier;

  /** By the number of each case and race, its header before masking, and as it was written. */
  private final List<CaseHeader> plain;

  private final List<CaseHeader> written;
  private final Masked masked;

  private final Map<String, Metric> described = new HashMap<>();

  private Journal(Path file, FileChannel channel, Run earlier, StudyHeader plain, Masked masked) {
    written = new ArrayList<>(earlier.casesAndRaces().stream().map(CaseRecord::header).toList());
    this.plain = new ArrayList<>(plain.cases());
    this.plain.addAll(written.subList(plain.cases().size(), written.size()));
    this.masked = masked;
    this.file = file;
    this.channel = channel;
    this.earlier = earlier;
  }

  /**
   * Starts a journal or, with {@code resume}, continues one. Nothing is ever overwritten. The study
   * and all that is recorded are masked here, while {@code origin} must be masked already.
   */
  public static Journal open(
      Path file, StudyHeader plain, Provenance origin, boolean resume, Masker masker) {
    Masked masked = new Masked(masker);
    StudyHeader study = masked.study(plain);
    try {
      FileChannel channel =
          FileChannel.open(
              file, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
      try {
        if (channel.tryLock() == null) {
          throw new BadInput(file + " is being written by another Bakeoff");
        }
        if (channel.size() == 0) {
          return new Journal(file, channel, withoutTrials(study, origin), plain, masked).start();
        }
        requireUnused(file, resume);
        JournalReader reader = new JournalReader(file);
        Run earlier = reader.read(Channels.newInputStream(channel));
        if (origin.spec().isRecorded()) {
          Resumption.requireResumable(file, earlier);
        }
        Optional<String> obstacle =
            Resumption.obstacle(earlier, LocalNotes.of(earlier.provenance()), study, origin);
        if (obstacle.isPresent()) {
          throw Resumption.cannotResume(file, obstacle.get());
        }
        channel.truncate(reader.wholeBytes()).position(reader.wholeBytes());
        Journal journal = new Journal(file, channel, earlier, plain, masked);
        if (!study.gate().equals(earlier.study().gate())) {
          journal.append(new GateLine(GateLine.TYPE, study.gate()));
        }
        return journal;
      } catch (IOException | RuntimeException e) {
        channel.close();
        throw e;
      }
    } catch (IOException e) {
      throw BadInput.cannot("write the journal " + file, e);
    }
  }

  /**
   * Writes a whole run, such as a pooled one, as a new journal, and notes it among the saved runs.
   */
  public static void save(Run run, Path file, Masker masker) {
    try (Journal journal = open(file, run.study(), run.provenance(), false, masker)) {
      linesAfterHeader(journal.masked.run(run, run.provenance())).forEach(journal::append);
    }
    StateFolder.note(file, run.provenance());
  }

  /** The journal that a whole run would have. */
  public static byte[] bytesOf(Run run) {
    StringBuilder text =
        new StringBuilder(Json.line(HeaderLine.of(run.study(), run.provenance()))).append('\n');
    linesAfterHeader(run).forEach(line -> text.append(Json.line(line)).append('\n'));
    return text.toString().getBytes(UTF_8);
  }

  private static List<Record> linesAfterHeader(Run run) {
    List<Record> lines = new ArrayList<>();
    Map<String, Metric> described = new HashMap<>();
    if (run.bisection() != null) {
      run.bisection().histories().forEach(history -> lines.add(HistoryLine.of(history)));
      run.bisection().races().forEach(race -> lines.add(RaceLine.of(race.header())));
    }
    List<CaseRecord> records = run.casesAndRaces();
    for (int i = 0; i < records.size(); i++) {
      CaseRecord record = records.get(i);
      for (Trial trial : record.trials()) {
        lines.add(TrialLine.of(i, record.header(), trial, described));
      }
      if (record.ending() != null) {
        lines.add(EndLine.of(i, record.ending()));
      }
      if (!record.profiles().isEmpty()) {
        lines.add(ProfileLine.of(i, record.profiles()));
      }
    }
    return lines;
  }

  public static void requireUnused(Path file, boolean resume) {
    if (!resume && file.toFile().length() > 0) {
      throw new BadInput(
          file + " already exists; add --resume to continue it, or choose another --out");
    }
  }

  private static Run withoutTrials(StudyHeader study, Provenance origin) {
    return new Run(
        study,
        origin,
        study.cases().stream().map(header -> new CaseRecord(header, List.of(), null)).toList());
  }

  private Journal start() {
    append(HeaderLine.of(earlier.study(), earlier.provenance()));
    LocalNotes.save(earlier.provenance());
    return this;
  }

  /** What the journal held when it was opened. */
  public Run earlier() {
    return earlier;
  }

  @Override
  public void record(int caseIndex, Trial trial) {
    CaseHeader header = written.get(caseIndex);
    append(TrialLine.of(caseIndex, header, masked.trial(trial), described));
  }

  @Override
  public void record(int caseIndex, Ending ending) {
    append(EndLine.of(caseIndex, masked.ending(ending, plain.get(caseIndex))));
  }

  public void record(int caseIndex, Profiles profiles) {
    if (!profiles.isEmpty()) {
      append(ProfileLine.of(caseIndex, masked.profiles(profiles)));
    }
  }

  public void record(History history) {
    append(HistoryLine.of(masked.history(history)));
  }

  /** How many cases and races it has by now. */
  public int caseCount() {
    return written.size();
  }

  /** Begins a race of a bisection, and returns the number under which it is recorded as a case. */
  public int addRace(CaseHeader header) {
    plain.add(header);
    written.add(masked.header(header));
    append(RaceLine.of(written.get(written.size() - 1)));
    return written.size() - 1;
  }

  /** What the journal holds by now. It is read through the channel, so that its lock is kept. */
  public Run soFar() {
    try {
      return new JournalReader(file).read(Channels.newInputStream(channel.position(0)));
    } catch (IOException e) {
      throw BadInput.cannot("read the journal " + file, e);
    }
  }

  private void append(Record line) {
    ByteBuffer bytes = ByteBuffer.wrap((Json.line(line) + "\n").getBytes(UTF_8));
    try {
      while (bytes.hasRemaining()) {
        channel.write(bytes);
      }
    } catch (IOException e) {
      throw BadInput.cannot("write the journal " + file, e);
    }
  }

  @Override
  public void close() {
    try {
      channel.close();
    } catch (IOException e) {
      throw BadInput.cannot("write the journal " + file, e);
    }
  }
}
