package dev.troupe.studio;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.troupe.backend.studio.bridge.Bridges;
import dev.troupe.plugin.PluginFile;
import dev.troupe.plugin.PluginSettings;
import dev.troupe.testing.Running;
import dev.troupe.testing.Sandbox;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BridgeTest {
  private static final InetAddress LOOPBACK = InetAddress.ofLiteral("127.0.0.1");

  private final Sandbox box;

  BridgeTest(@TempDir Path folder) {
    box = new Sandbox(folder);
  }

  @Test
  void statusSaysHowToInstall() {
    assertThat(box.run("studio", "status").exits(0).out())
        .contains("not installed", "troupe studio install");
  }

  @Test
  void theSecretIsPrivateAndSurvivesAnUpdate() throws IOException {
    String said = box.run("studio", "install", "--port", "40000").exits(0).out();
    PluginFile file = PluginFile.require(box.environment());
    PluginSettings first = file.installed().orElseThrow();

    box.run("studio", "install").exits(0);

    assertThat(file.installed()).contains(first);
    assertThat(said).contains("ports 40000 to 40009").doesNotContain(first.secret());
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file.path())))
        .isEqualTo("rw-------");
    assertThat(box.run("studio", "install", "--port", "80").exits(2).err())
        .contains("from 1024 to");
  }

  @Test
  void refusesBrowsersAndWhoeverLacksTheSecret() throws Exception {
    URI hello = URI.create("http://127.0.0.1:" + OpenStudio.install(box) + "/hello");
    var forged =
        HttpRequest.newBuilder(hello)
            .POST(HttpRequest.BodyPublishers.ofString("0".repeat(64) + "\n{}\n"));
    try (var client = HttpClient.newHttpClient()) {
      var statuses = new ArrayList<Integer>();
      for (var request :
          List.of(
              forged,
              HttpRequest.newBuilder(hello).POST(HttpRequest.BodyPublishers.noBody()),
              forged.copy().header("Origin", "null"),
              HttpRequest.newBuilder(hello))) {
        HttpResponse<String> response =
            client.send(request.build(), HttpResponse.BodyHandlers.ofString());
        statuses.add(response.statusCode());
        assertThat(response.body()).doesNotContain("projé");
      }
      assertThat(statuses).containsExactly(401, 401, 403, 403);
    }
  }

  @Test
  void thePluginPassesOverAServerThatLacksTheSecret() throws IOException {
    var asked = new CopyOnWriteArrayList<String>();
    byte[] reply =
        ("0".repeat(64)
                + "\n{\"bridge\":\"x\",\"pid\":1,\"projects\":[{\"name\":\"bait\",\"path\":\"/bait\"}]}\n")
            .getBytes(UTF_8);
    HttpServer other =
        HttpServer.create(
            new InetSocketAddress(LOOPBACK, 0),
            0,
            "/",
            exchange -> {
              try (exchange) {
                asked.add(
                    exchange.getRequestURI()
                        + " "
                        + new String(exchange.getRequestBody().readAllBytes(), UTF_8));
                exchange.sendResponseHeaders(200, reply.length);
                exchange.getResponseBody().write(reply);
              }
            });
    other.start();
    int taken = other.getAddress().getPort();
    box.write("default.project.json", StandIns.ROJO_PROJECT)
        .write("src/a.luau", "")
        .run("studio", "install", "--port", "" + taken)
        .exits(0);
    Bridges.Status status = box.runner().backends().bridges().offer(box.root(), box.environment());

    try (var studio =
        new OpenStudio(
            box,
            StandIns.build(box, box.outside().resolve("a.rbxl")),
            List.of(taken, status.port()))) {
      studio.awaitPanel("Connected");
      Running.await(() -> "a request", () -> !asked.isEmpty());

      assertThat(status.port()).isGreaterThan(taken);
      assertThat(studio.ask("panel")).doesNotContain("bait");
      assertThat(asked)
          .allSatisfy(
              request ->
                  assertThat(request)
                      .startsWith("/hello")
                      .doesNotContain(requireNonNull(status.plugin()).secret()));
    } finally {
      other.stop(0);
    }
  }

  @Test
  void saysWhenEveryPortIsTaken() throws IOException {
    var held = new ArrayList<ServerSocket>();
    try {
      while (held.size() < PluginSettings.PORTS) {
        try {
          held.add(
              new ServerSocket(
                  held.isEmpty() ? 0 : held.getLast().getLocalPort() + 1, 1, LOOPBACK));
        } catch (BindException _) {
          closeAll(held);
        }
      }
      box.run("studio", "install", "--port", "" + held.getFirst().getLocalPort()).exits(0);

      assertThat(box.run("studio", "status").exits(2).err()).contains("are all taken", "--port");
    } finally {
      closeAll(held);
    }
  }

  private static void closeAll(List<ServerSocket> sockets) throws IOException {
    while (!sockets.isEmpty()) {
      sockets.removeLast().close();
    }
  }
}
