package dev.bakeoff.kind.load.traffic;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.bakeoff.kind.load.driver.Request;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Makes commands as they are sent: a count of words, and then each word after its length. */
final class RedisTemplate implements RequestTemplate {
  private final String name;
  private final String command;
  private final String typedArguments;

  /** The words that have placeholders. */
  private final List<Template> varying = new ArrayList<>();

  /** All that comes before, between and after those, but for their lengths. */
  private final List<byte[]> fixed = new ArrayList<>();

  private final int fixedLength;

  RedisTemplate(
      String name, String command, String typedArguments, List<List<Piece>> words, Scope scope) {
    this.name = name;
    this.command = command;
    this.typedArguments = typedArguments;
    StringBuilder run = new StringBuilder("*" + words.size() + "\r\n");
    for (List<Piece> word : words) {
      run.append('$');
      Template template = Template.of(word, Escape.NONE, scope, false).orElse(null);
      if (template == null) {
        String bytes = new String(Piece.join(word), ISO_8859_1);
        run.append(bytes.length()).append("\r\n").append(bytes);
      } else {
        varying.add(template);
        fixed.add(run.toString().getBytes(ISO_8859_1));
        run.setLength(0);
      }
      run.append("\r\n");
    }
    fixed.add(run.toString().getBytes(ISO_8859_1));
    fixedLength = fixed.stream().mapToInt(bytes -> bytes.length).sum();
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Stream<Scope.Source> sources() {
    return varying.stream().flatMap(Template::sources);
  }

  @Override
  public boolean leavesTransactionOpen(boolean wasOpen) {
    return switch (command) {
      case "MULTI" -> true;
      case "EXEC", "DISCARD" -> false;
      default -> wasOpen;
    };
  }

  @Override
  public Request fill(Scope.Values values, boolean isReused) {
    String[] filled = new String[varying.size()];
    int length = fixedLength;
    for (int i = 0; i < filled.length; i++) {
      String word = varying.get(i).fill(values);
      filled[i] = word.length() + "\r\n" + word;
      length += filled[i].length();
    }
    byte[] bytes = new byte[length];
    int at = put(fixed.get(0), bytes, 0);
    for (int i = 0; i < filled.length; i++) {
      at = put(fixed.get(i + 1), bytes, put(filled[i].getBytes(ISO_8859_1), bytes, at));
    }
    ByteBuf sent = Unpooled.wrappedBuffer(bytes);
    return new Request(command, typedArguments, List.of(), sent, isReused);
  }

  private static int put(byte[] part, byte[] whole, int at) {
    System.arraycopy(part, 0, whole, at, part.length);
    return at + part.length;
  }
}
