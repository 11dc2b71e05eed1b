package dev.bakeoff.kind.load.generator;

import dev.bakeoff.kind.load.counts.Counts;
import dev.bakeoff.kind.load.driver.Decoder;
import dev.bakeoff.kind.load.driver.EventFormat;
import dev.bakeoff.kind.load.driver.Exchange;
import io.netty.buffer.ByteBuf;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Passes on what a driver tells: the parts of a reply to the user's {@link Visit}, and the end of a
 * reply or of a connection to its {@link Client}.
 */
final class ClientExchange implements Exchange {
  private final Client client;
  private final Visit visit;
  private final boolean readsHeaders;
  private Counts counts;

  ClientExchange(Client client, Visit visit, Counts counts, boolean readsHeaders) {
    this.client = client;
    this.visit = visit;
    this.counts = counts;
    this.readsHeaders = readsHeaders;
  }

  void countIn(Counts next) {
    counts = next;
  }

  @Override
  public void connected() {
    client.connected();
  }

  @Override
  public void firstByte() {
    visit.arrivals().firstByte(counts.received);
  }

  @Override
  public void stream(EventFormat format) {
    visit.arrivals().stream(format, visit.check());
  }

  @Override
  public void event() {
    if (visit.arrivals().event(counts.received)) {
      client.completed(false);
    }
  }

  @Override
  public void status(int code) {
    visit.check().status(code);
  }

  @Override
  public void encoding(String contentEncoding) {
    visit.arrivals().encoding(contentEncoding, visit.check());
  }

  @Override
  public void decodeWith(Decoder decoder) {
    visit.check().decodeWith(decoder);
  }

  @Override
  public boolean readsHeaders() {
    return readsHeaders;
  }

  @Override
  public void header(String name, String value) {
    visit.user().header(visit.call(), name, value);
  }

  @Override
  public void refused(String message) {
    visit.check().refused(message);
  }

  @Override
  public void empty() {
    visit.check().empty();
  }

  @Override
  public boolean readsBody() {
    return visit.check().readsBody();
  }

  @Override
  public void body(ByteBuf part) {
    if (visit.arrivals().body(part, counts.received, visit.check())) {
      client.completed(false);
    }
  }

  @Override
  public void rowEnded() {
    visit.check().rowEnded();
  }

  @Override
  public @Nullable List<Map<String, @Nullable Object>> rows() {
    return visit.user().rows(visit.call());
  }

  @Override
  public void reconnecting() {
    counts.reconnects++;
  }

  @Override
  public void traffic(int sent, int received) {
    counts.sent += sent;
    counts.received += received;
  }

  @Override
  public void completed(boolean reusable) {
    client.completed(reusable);
  }

  @Override
  public void broke(Throwable cause, boolean midReply) {
    client.broke(cause, midReply);
  }
}
