package dev.bakeoff.kind.load.driver;

import java.io.IOException;
import java.io.InputStream;

/** Turns a body as it was sent into what checks and captures see. */
public interface Decoder {
  /** The exception's message says what is wrong with the reply. */
  InputStream decode(byte[] body) throws IOException;
}
