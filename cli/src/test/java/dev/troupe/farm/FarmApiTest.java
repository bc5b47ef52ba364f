package dev.troupe.farm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.troupe.cluster.FarmToken;
import dev.troupe.cluster.FarmUrl;
import dev.troupe.cluster.PinnedTrust;
import dev.troupe.cluster.Sha256;
import dev.troupe.farm.api.Api;
import dev.troupe.farm.api.ApiJson;
import dev.troupe.farm.api.FarmApi;
import dev.troupe.farm.api.Manifest;
import dev.troupe.input.TextFile;
import dev.troupe.launch.Troupe;
import dev.troupe.testing.Outcome;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import javax.net.ssl.SSLSocket;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The API as someone with curl would meet it. */
@ExtendWith(SharedTestFarm.class)
class FarmApiTest {
  private static final Manifest EMPTY = new Manifest("p", Map.of(), Set.of(), Map.of());

  private final TestFarm farm;

  FarmApiTest(TestFarm farm) {
    this.farm = farm;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "GET /",
        "GET /status.js",
        "GET /health",
        "GET /metrics",
        "GET /v1/status",
        "GET /v1/history/x",
        "HEAD /health",
        "PUT /v1/runs/x"
      })
  void nothingAnswersWithoutAToken(String request) throws IOException {
    assertThat(ask(request, "")).startsWith("HTTP/1.1 401");
    assertThat(ask(request, "Authorization: Bearer " + farm.token() + "x\r\n"))
        .startsWith("HTTP/1.1 401");
  }

  @Test
  void nothingAnswersInPlainText() throws IOException {
    try (var socket = new Socket(InetAddress.getLoopbackAddress(), port())) {
      assertThat(exchange(socket, "GET /health", "")).doesNotContain("HTTP/");
    }
  }

  @Test
  void theClusterPortWantsACertificate() throws IOException {
    try (SSLSocket socket = connect(farm.clusterPort)) {
      socket.setEnabledProtocols(new String[] {"TLSv1.2"});
      assertThatThrownBy(socket::startHandshake).isInstanceOf(IOException.class);
    }
  }

  @Test
  void healthAndMetricsTakeAViewersToken() throws IOException {
    String viewer = farm.addToken("prometheus", "viewer");
    assertThat(ask("GET /health", bearer(viewer)))
        .startsWith("HTTP/1.1 200")
        .contains("\"status\":\"ok\"");
    assertThat(ask("HEAD /health", bearer(viewer))).startsWith("HTTP/1.1 200").endsWith("\r\n\r\n");
    assertThat(ask("GET /metrics", bearer(viewer)))
        .contains("troupe_farm_nodes 2", "troupe_farm_slots 4");
    assertThatThrownBy(() -> farm.api(viewer).open("x", EMPTY))
        .hasMessageContaining("needs a client's token");
  }

  @Test
  void aBrowsersPasswordCanOnlyRead() throws IOException {
    String basic =
        "Authorization: Basic "
            + Base64.getEncoder().encodeToString(("me:" + farm.token()).getBytes(UTF_8))
            + "\r\n";
    assertThat(ask("GET /", basic)).startsWith("HTTP/1.1 200").contains("Content-Security-Policy");
    assertThat(ask("DELETE /v1/runs/x", basic)).startsWith("HTTP/1.1 401");
  }

  @Test
  void onlyThePagesOwnRefreshIsNotAskedToSignInAgain() throws IOException {
    assertThat(ask("GET /v1/status", bearer("revoked") + "Troupe-Page: 1\r\n"))
        .startsWith("HTTP/1.1 401")
        .doesNotContain("WWW-Authenticate");
    assertThat(ask("GET /v1/status", "Troupe-Page: 1\r\n")).contains("WWW-Authenticate");
    assertThat(ask("GET /", bearer("revoked"))).contains("WWW-Authenticate");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {}                          | its fields are root, files, folders
          {"files": []}               | `files` is not of the right type
          {"files": {"a": {}}}        | `files.a` has a missing, null or invalid value
          {"files": {"a": nonsense}}  | its JSON is malformed near byte
          """)
  void aMalformedBodyIsExplainedInItsOwnTerms(String body, String reason) {
    assertThatThrownBy(() -> ApiJson.read(body.getBytes(UTF_8), Manifest.class))
        .hasMessageContaining(reason)
        .hasMessageNotContaining("java");
  }

  @Test
  void anOversizedRequestIsRefusedBeforeItsBody() throws IOException {
    String headers =
        bearer(farm.token())
            + Api.VERSION_HEADER
            + ": "
            + Api.VERSION
            + "\r\nContent-Length: 999999999\r\n";
    assertThat(ask("PUT /v1/runs/x", headers)).startsWith("HTTP/1.1 413");
  }

  @Test
  void anotherVersionIsToldSo(@TempDir Path folder) throws IOException {
    assertThat(ask("GET /v1/capacity", bearer(farm.token()) + Api.VERSION_HEADER + ": 0.0.1\r\n"))
        .startsWith("HTTP/1.1 409")
        .contains("this is 0.0.1");

    TextFile.replace(folder.resolve("troupe/version.txt"), "0.0.2");
    Path lib = TestFarm.DISTRIBUTION.resolve("lib");
    List<String> otherVersion =
        List.of(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "@" + lib.resolve("jvm.args"),
            "-Dtroupe.native=" + lib,
            "-cp",
            folder + File.pathSeparator + lib.resolve("troupe.jar"),
            Troupe.class.getName(),
            "farm",
            "join",
            "node.toml");
    Outcome node = farm.home.start(otherVersion).finish();
    assertThat(node.exits(2).err()).contains("this is 0.0.2", "install the same version");
  }

  @Test
  void aRunIsItsOwnersAndTakesOnlyTheBlobsThatItListed() throws IOException {
    byte[] content = UUID.randomUUID().toString().getBytes(UTF_8);
    String hash = Sha256.hex(content);
    var manifest =
        new Manifest(
            "p",
            Map.of("p/a", new Manifest.Content(content.length, List.of(hash), false)),
            Set.of(),
            Map.of());
    FarmApi api = farm.api(farm.token());
    assertThat(api.open("mine", manifest)).containsExactly(hash);
    try {
      assertThatThrownBy(() -> farm.api(farm.addToken("other", "client")).close("mine"))
          .hasMessageContaining("no such run");
      assertThatThrownBy(() -> api.upload("mine", new Api.Blobs(Map.of(hash, new byte[1]))))
          .hasMessageContaining("does not match");
      assertThatThrownBy(
              () -> api.upload("mine", new Api.Blobs(Map.of(Sha256.hex(new byte[1]), new byte[1]))))
          .hasMessageContaining("not in the run's manifest");
      api.upload("mine", new Api.Blobs(Map.of(hash, content)));
      assertThat(api.open("mine", manifest)).isEmpty();
    } finally {
      api.close("mine");
    }
  }

  private static String bearer(String token) {
    return "Authorization: Bearer " + token + "\r\n";
  }

  private int port() {
    return FarmUrl.parse(farm.url).address().port();
  }

  private SSLSocket connect(int port) throws IOException {
    var trust = PinnedTrust.of(FarmToken.from(Map.of(FarmToken.VARIABLE, farm.token())));
    return (SSLSocket)
        trust.getSocketFactory().createSocket(InetAddress.getLoopbackAddress(), port);
  }

  private String ask(String request, String headers) throws IOException {
    while (true) {
      try (SSLSocket socket = connect(port())) {
        String answer = exchange(socket, request, headers);
        if (!answer.startsWith("HTTP/1.1 429")) {
          return answer;
        }
      }
    }
  }

  private static String exchange(Socket socket, String request, String headers) throws IOException {
    socket.setSoTimeout(60_000);
    socket
        .getOutputStream()
        .write(
            (request + " HTTP/1.1\r\nHost: farm\r\nConnection: close\r\n" + headers + "\r\n")
                .getBytes(UTF_8));
    var answer = new ByteArrayOutputStream();
    try {
      socket.getInputStream().transferTo(answer);
    } catch (SocketException _) {
      // A server may hang up without ceremony.
    }
    return answer.toString(UTF_8);
  }
}
