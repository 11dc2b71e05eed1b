/**
 * HTTP/1.1 in {@code HttpDriver}, and HTTP/2 in {@code Http2Driver}. The gateway protocols reply as
 * HTTP/1 does, so they use its {@code SocketConnection} too.
 */
package dev.bakeoff.kind.load.driver.http;
