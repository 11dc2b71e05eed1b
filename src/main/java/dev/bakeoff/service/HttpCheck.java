package dev.bakeoff.service;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bakeoff.io.Url;
import dev.bakeoff.process.net.Hosts;
import dev.bakeoff.text.PercentCoding;
import io.netty.handler.ssl.util.InsecureTrustManagerFactory;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;

/**
 * Passes on any status under 400. Redirects are not followed. It speaks over a socket that it is
 * given, because Java's HTTP clients try only a name's first address.
 */
final class HttpCheck {
  private static final Pattern STATUS_LINE = Pattern.compile("HTTP/\\d\\.\\d +(\\d{3})\\b");

  private HttpCheck() {}

  static void fetch(Url url, Socket connected) throws IOException, GeneralSecurityException {
    try (Socket socket = url.scheme().equals("http") ? connected : secured(url, connected)) {
      socket.getOutputStream().write(request(url).getBytes(UTF_8));
      int status =
          finalStatus(
              new BufferedReader(new InputStreamReader(socket.getInputStream(), ISO_8859_1)));
      if (status >= 400) {
        throw new IOException("status " + status);
      }
    }
  }

  static Socket secured(Url url, Socket plain) throws IOException, GeneralSecurityException {
    boolean insecure = url.scheme().endsWith("+insecure");
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(
        null, insecure ? InsecureTrustManagerFactory.INSTANCE.getTrustManagers() : null, null);
    SSLSocket socket =
        (SSLSocket)
            context.getSocketFactory().createSocket(plain, url.host(), plain.getPort(), true);
    SSLParameters parameters = socket.getSSLParameters();
    parameters.setServerNames(Hosts.serverNames(url.host()));
    parameters.setEndpointIdentificationAlgorithm(insecure ? null : "HTTPS");
    socket.setSSLParameters(parameters);
    return socket;
  }

  private static String request(Url url) {
    StringBuilder head = new StringBuilder("GET " + url.requestTarget() + " HTTP/1.1\r\n");
    head.append("Host: ").append(url.hostAndPort()).append("\r\n");
    if (url.userInfo() != null) {
      head.append("Authorization: ")
          .append(PercentCoding.basicAuthorization(url.userInfo()))
          .append("\r\n");
    }
    return head + "User-Agent: bakeoff\r\nAccept: */*\r\nConnection: close\r\n\r\n";
  }

  /** Reads past interim replies, such as 103 Early Hints. */
  private static int finalStatus(BufferedReader reply) throws IOException {
    while (true) {
      String line = reply.readLine();
      if (line == null) {
        throw new IOException("the server closed the connection without a reply");
      }
      Matcher statusLine = STATUS_LINE.matcher(line);
      if (!statusLine.lookingAt()) {
        throw new IOException("the reply is not HTTP");
      }
      while (line != null && !line.isEmpty()) {
        line = reply.readLine();
      }
      int status = Integer.parseInt(statusLine.group(1));
      if (status >= 200 || status == 101) {
        return status;
      }
    }
  }
}
