package dev.bakeoff.kind.load.driver.http;

import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.DefaultHttpHeadersFactory;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpHeadersFactory;
import io.netty.util.AsciiString;

/** Keeps only the headers that say how to read a reply and how it went; storing all costs CPU. */
final class FramingHeaders extends DefaultHttpHeaders {
  static final HttpHeadersFactory FACTORY =
      new HttpHeadersFactory() {
        @Override
        public HttpHeaders newHeaders() {
          return new FramingHeaders();
        }

        @Override
        public HttpHeaders newEmptyHeaders() {
          return new FramingHeaders();
        }
      };

  private static final DefaultHttpHeadersFactory UNCHECKED =
      DefaultHttpHeadersFactory.headersFactory().withValidation(false);
  private static final AsciiString[] KEPT = {
    HttpHeaderNames.CONTENT_LENGTH,
    HttpHeaderNames.CONTENT_ENCODING,
    HttpHeaderNames.CONTENT_TYPE,
    HttpHeaderNames.CONNECTION,
    HttpHeaderNames.TRANSFER_ENCODING,
    AsciiString.cached("status")
  };

  private FramingHeaders() {
    super(UNCHECKED.getNameValidator(), UNCHECKED.getValueValidator(), 4);
  }

  @Override
  public HttpHeaders add(CharSequence name, Object value) {
    for (AsciiString kept : KEPT) {
      if (kept.contentEqualsIgnoreCase(name)) {
        return super.add(kept, value);
      }
    }
    return this;
  }
}
