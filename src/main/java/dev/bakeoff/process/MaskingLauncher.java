package dev.bakeoff.process;

import dev.bakeoff.secret.Secrets;
import java.io.IOException;
import java.io.OutputStream;
import java.util.OptionalInt;

/**
 * Sends the output that children would write straight to the terminal through a pipe, where secrets
 * are masked. It does so only while there is a secret to mask, since a pipe is no terminal.
 */
record MaskingLauncher(Launcher plain) implements Launcher {
  private interface Start {
    Exit start(Launch launch) throws IOException;
  }

  @Override
  public Exit measure(Launch launch) throws IOException {
    return masked(launch, plain::measure);
  }

  @Override
  public Exit run(Launch launch) throws IOException {
    return masked(launch, plain::run);
  }

  private static Exit masked(Launch launch, Start start) throws IOException {
    boolean shown =
        launch.out() instanceof Sink.Inherited || launch.err() instanceof Sink.Inherited;
    if (!shown || !Secrets.masksShownOutput()) {
      return start.start(launch);
    }
    try (OutputStream out = stream(launch.out());
        OutputStream err = stream(launch.err())) {
      return start.start(launch.writingTo(piped(launch.out(), out), piped(launch.err(), err)));
    }
  }

  private static OutputStream stream(Sink sink) {
    return sink instanceof Sink.Inherited shown ? shown.masking() : OutputStream.nullOutputStream();
  }

  private static Sink piped(Sink sink, OutputStream stream) {
    return sink instanceof Sink.Inherited ? new Sink.Piped(stream) : sink;
  }

  @Override
  public boolean canSlice() {
    return plain.canSlice();
  }

  /** Output that is shown is never sliced, so there is nothing to mask. */
  @Override
  public SlicedProcess hold(Launch launch, OptionalInt place) throws IOException {
    return plain.hold(launch, place);
  }

  @Override
  public void endKept() {
    plain.endKept();
  }

  @Override
  public void close() {
    plain.close();
  }

  @Override
  public boolean accountsFully() {
    return plain.accountsFully();
  }
}
