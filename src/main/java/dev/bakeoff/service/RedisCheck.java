package dev.bakeoff.service;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bakeoff.io.RedisUrl;
import dev.bakeoff.io.Url;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.List;

/**
 * Logs in and sends PING. Redis opens its port before it has loaded its data, so that is no sign.
 */
final class RedisCheck {
  private RedisCheck() {}

  static void ping(Url url, Socket connected) throws IOException, GeneralSecurityException {
    List<String> commands = new ArrayList<>(RedisUrl.login(url.userInfo(), url.requestTarget()));
    commands.add(RedisUrl.command(List.of("PING")));
    try (Socket socket =
        url.scheme().equals("redis") ? connected : HttpCheck.secured(url, connected)) {
      BufferedReader replies =
          new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
      for (String command : commands) {
        socket.getOutputStream().write(command.getBytes(ISO_8859_1));
        String reply = replies.readLine();
        if (reply == null) {
          throw new IOException("the server closed the connection without a reply");
        }
        if (!reply.startsWith("+")) {
          throw new IOException(
              reply.startsWith("-") ? reply.substring(1) : "the reply is not Redis's");
        }
      }
    }
  }
}
