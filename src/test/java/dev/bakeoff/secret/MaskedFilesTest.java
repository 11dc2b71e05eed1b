package dev.bakeoff.secret;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MaskedFilesTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "<password>zq81w</password>",
        "<password>\n  zq81w\n</password>",
        "<property name=\"db.password\" value=\"zq81w\"/>",
        "<entry key='secret'>zq81w</entry>",
        "<name>password</name>\n<value>zq81w</value>",
        "db:\n  password:\n    zq81w\n  pool: 2",
        "token: |\n  first\n  zq81w",
        "- name: DB_PASSWORD\n  value: zq81w",
        "masterauth zq81w",
        "api:\n  key: zq81w",
        "environment:\n  TEAM: zq81w",
        "TEAM = 'zq81w'",
        "requirepass zq81w",
        "proxy_set_header X-Team zq81w;",
        "env = DB=zq81w",
        "export DB=zq81w",
        "location / { fastcgi_param DB zq81w; }"
      })
  void aSecretIsMaskedHoweverFarFromItsName(String text) {
    assertThat(MaskedFiles.configuration(text + "\nworkers 4\n", new Masker()))
        .doesNotContain("zq81w")
        .contains("***")
        .endsWith("\nworkers 4\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<threads>4</threads>",
        "proxy_set_header Host $host;",
        "proxy_pass http://app;",
        "env WORKERS=4",
        "proxy_cache_key $uri;",
        "include /etc/nginx/uwsgi_params;\nuwsgi_pass unix:{tmp}/app.sock;",
        "<property name=\"pool\" value=\"9\"/>",
        "hosts:\n  - a\n  - b"
      })
  void otherSettingsStay(String text) {
    assertThat(MaskedFiles.configuration(text, new Masker())).isEqualTo(text);
  }
}
