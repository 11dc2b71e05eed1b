package dev.bakeoff.journal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.io.Json;
import dev.bakeoff.io.Node;
import dev.bakeoff.io.TextFile;
import dev.bakeoff.model.BisectionRecord;
import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.Ending;
import dev.bakeoff.model.Fact;
import dev.bakeoff.model.History;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Profiles;
import dev.bakeoff.model.Roster;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.Trial;
import dev.bakeoff.text.BadInput;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/** Reads a journal line by line. A last line without its line break is torn, and is dropped. */
public final class JournalReader {
  private static final int LONGEST_LINE = 64 << 20;

  private final Map<String, Metric> metrics = new HashMap<>();
  private final List<List<Trial>> trials = new ArrayList<>();
  private final List<List<String>> names = new ArrayList<>();
  private final Map<Integer, Ending> endings = new HashMap<>();
  private final Map<Integer, Profiles> profiles = new HashMap<>();
  private final List<Roster> rosters = new ArrayList<>();
  private final List<CaseHeader> headers = new ArrayList<>();
  private final List<History> histories = new ArrayList<>();
  private final String file;
  private @Nullable Run header;
  private long wholeBytes;
  private int lineNumber;

  /** The field that says which record a line is. */
  private record AnyLine(String type) {}

  JournalReader(Path file) {
    this(file.toString());
  }

  private JournalReader(String file) {
    this.file = file;
  }

  /** Loads the code that writing and reading any journal needs. */
  public static void prepare() {
    Json.prepare(HeaderLine.class);
    Json.prepare(TrialLine.class);
  }

  public static Run read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return read(file.toString(), in);
    } catch (IOException e) {
      throw BadInput.cannot("read " + file, e);
    }
  }

  /** A journal's study and provenance, without its cases' records. Only one line is read. */
  public static Run readHeader(Path file) {
    try (BufferedReader text = new TextFile(file, null).open()) {
      JournalReader reader = new JournalReader(file);
      reader.accept(requireNonNullElse(text.readLine(), ""));
      if (reader.header == null) {
        throw new BadInput(file + " is not a journal: it has no complete header line");
      }
      return reader.header;
    } catch (IOException e) {
      throw BadInput.cannot("read " + file, e);
    }
  }

  /** Reads a journal in UTF-8, which messages call {@code name}. */
  public static Run read(String name, InputStream in) throws IOException {
    return new JournalReader(name).read(in);
  }

  Run read(InputStream bytes) throws IOException {
    BOMInputStream in = BOMInputStream.builder().setInputStream(bytes).get();
    wholeBytes = in.hasBOM() ? in.getBOM().length() : 0;
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    byte[] buffer = new byte[1 << 16];
    for (int count = in.read(buffer); count > 0; count = in.read(buffer)) {
      int start = 0;
      for (int i = 0; i < count; i++) {
        if (buffer[i] == '\n') {
          line.write(buffer, start, i + 1 - start);
          accept(decoded(line));
          wholeBytes += line.size();
          line.reset();
          start = i + 1;
        }
      }
      line.write(buffer, start, count - start);
      if (line.size() > LONGEST_LINE) {
        throw new BadInput(file + " is not a journal: it has a line of over 64 MiB");
      }
    }
    if (header == null) {
      throw new BadInput(file + " is not a journal: it has no complete header line");
    }
    List<CaseRecord> cases = new ArrayList<>();
    for (int i = 0; i < trials.size(); i++) {
      cases.add(
          new CaseRecord(
              headers.get(i),
              trials.get(i),
              endings.get(i),
              profiles.getOrDefault(i, Profiles.NONE)));
    }
    int own = header.study().cases().size();
    return new Run(
        header.study(),
        header.provenance(),
        cases.subList(0, own),
        histories.isEmpty()
            ? null
            : new BisectionRecord(histories, cases.subList(own, cases.size())));
  }

  /** Only whole lines are decoded, since a torn one may end inside a character. */
  private String decoded(ByteArrayOutputStream line) {
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(line.toByteArray())).toString();
    } catch (CharacterCodingException e) {
      throw new BadInput(file + ":" + (lineNumber + 1) + ": this is not UTF-8 text");
    }
  }

  /** The length of the journal without its torn line. */
  long wholeBytes() {
    return wholeBytes;
  }

  private void accept(String text) {
    lineNumber++;
    if (text.isBlank()) {
      return;
    }
    try {
      if (header == null) {
        acceptHeader(text);
      } else {
        acceptAfterHeader(text);
      }
    } catch (BadInput e) {
      throw new BadInput(file + ":" + lineNumber + ": " + e.getMessage());
    }
  }

  private void acceptHeader(String text) {
    // Any file may be given, and a later format may have other fields, so these two come first.
    Node unknown = Json.parse(text);
    if (!HeaderLine.TYPE.equals(unknown.get("type").value())) {
      throw new BadInput("this is not the header of a Bakeoff journal");
    }
    int format = unknown.get("format").integer();
    if (format > HeaderLine.FORMAT) {
      throw new BadInput("journal format " + format + " needs a newer Bakeoff");
    }
    HeaderLine line = Json.read(text, HeaderLine.class);
    header = new Run(line.study(), line.provenance(), List.of());
    header.study().cases().forEach(this::addCase);
  }

  private void addCase(CaseHeader added) {
    headers.add(added);
    trials.add(new ArrayList<>());
    names.add(added.names());
    rosters.add(new Roster(added));
  }

  private void acceptAfterHeader(String text) {
    String type = Json.read(text, AnyLine.class).type();
    switch (type) {
      case TrialLine.TYPE -> acceptTrial(Json.read(text, TrialLine.class));
      case EndLine.TYPE -> {
        EndLine line = Json.read(text, EndLine.class);
        endings.put(knownCase(line.caseIndex()), line.ending());
      }
      case ProfileLine.TYPE -> {
        ProfileLine line = Json.read(text, ProfileLine.class);
        int index = knownCase(line.caseIndex());
        profiles.merge(index, line.profiles(names.get(index)), Profiles::plus);
      }
      case GateLine.TYPE ->
          header =
              requireNonNull(header).with(GateLine.checked(Json.read(text, GateLine.class).gate()));
      case HistoryLine.TYPE ->
          histories.add(
              Json.read(text, HistoryLine.class)
                  .history(histories, requireNonNull(header).study()));
      case RaceLine.TYPE ->
          addCase(
              Json.read(text, RaceLine.class).checked(histories, requireNonNull(header).study()));
      default -> throw new BadInput("unexpected line of type \"" + type + "\"");
    }
  }

  private int knownCase(int index) {
    if (index < 0 || index >= trials.size()) {
      throw new BadInput("the header has no case " + index);
    }
    return index;
  }

  private void acceptTrial(TrialLine line) {
    int index = knownCase(line.caseIndex());
    int id = names.get(index).indexOf(line.contender());
    if (id < 0) {
      throw new BadInput("the header has no contender \"" + line.contender() + "\"");
    }
    Trial trial = line.trial(id, metrics, requireNonNull(header).study().kind());
    CaseHeader itsCase = headers.get(index);
    for (int dropped : trial.outcome().all(Fact.DROPPED)) {
      if (itsCase.interleaved() && (dropped < 0 || dropped >= itsCase.contenders().size())) {
        throw new BadInput("the header has no contender " + dropped + " to drop");
      }
    }
    // Pairing relies on this: a lost or repeated line would leave a round in doubt.
    Optional<Integer> due = rosters.get(index).add(trial);
    if (!due.equals(Optional.of(trial.round()))) {
      throw new BadInput(
          "expected "
              + due.map(round -> "round " + round).orElse("no more rounds")
              + " of \""
              + line.contender()
              + "\", found round "
              + trial.round());
    }
    trials.get(index).add(trial);
    endings.remove(index);
  }
}
