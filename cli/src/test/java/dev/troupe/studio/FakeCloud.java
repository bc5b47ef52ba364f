package dev.troupe.studio;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.troupe.input.TextFile;
import dev.troupe.project.process.Programs;
import dev.troupe.testing.Outcome;
import dev.troupe.testing.Running;
import dev.troupe.testing.Sandbox;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Open Cloud on loopback, from Roblox's OpenAPI file and the measurements of
 * Gravemind1142/studio-run. It enforces the limits, and runs each script.
 */
public final class FakeCloud implements AutoCloseable {
  static final String KEY = "a-very-secret-key";

  private static final ObjectMapper JSON = new ObjectMapper();
  private static final int MAX_JSON_BYTES = 4_000_000;
  private static final int MAX_PLACE_BYTES = 10 << 20;
  private static final String INPUTS = "universes/1/luau-execution-session-task-binary-inputs";
  private static final int MAX_UNFINISHED = 10;
  private static final int LOG_PAGE = 7;
  private static final Pattern UPLOAD =
      Pattern.compile("/universes/v1/1/places/2/versions\\?versionType=Saved");
  private static final Pattern CREATE =
      Pattern.compile(
          "/cloud/v2/universes/1/places/2(?:/versions/(\\d+))?/luau-execution-session-tasks");
  private static final Pattern READ =
      Pattern.compile(
          "/cloud/v2/universes/1/places/2/.*-tasks/(\\d+)(/logs(?:\\?pageToken=(\\d+))?)?");

  record Reply(int status, Object body, Map<String, String> headers) {
    Reply(int status, Object body) {
      this(status, body, Map.of());
    }
  }

  record Task(String timeout, CompletableFuture<Map<String, Object>> end, List<String> log) {}

  /** Answers that take the place of the next ones to each method. */
  final Map<String, Queue<Reply>> upsets =
      Map.of("GET", new ConcurrentLinkedQueue<>(), "POST", new ConcurrentLinkedQueue<>());

  final List<Task> tasks = new CopyOnWriteArrayList<>();
  final List<Path> uploads = new CopyOnWriteArrayList<>();
  final List<Path> inputs = new CopyOnWriteArrayList<>();
  final AtomicInteger requests = new AtomicInteger();
  final AtomicInteger mostAtOnce = new AtomicInteger();
  volatile int maxLogBytes = 450_000;
  volatile boolean isOpenInStudio;

  /** A task that logs this is taken to have used up its time, so that no test waits for minutes. */
  volatile String deadlineCue = "\0";

  private final Sandbox box;
  private final HttpServer server;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<Long> versionedCreates = new ArrayList<>();

  /** Points {@code box} at itself, and only then gives it a key. */
  public FakeCloud(Sandbox box) throws IOException {
    this.box = box;
    server =
        HttpServer.create(
            new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0, "/", this::handle);
    server.start();
    box.setEnv("TROUPE_CLOUD_URL", address()).setEnv("ROBLOX_API_KEY", KEY);
  }

  String address() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  private void handle(HttpExchange exchange) throws IOException {
    requests.incrementAndGet();
    byte[] body = exchange.getRequestBody().readAllBytes();
    String key = exchange.getRequestHeaders().getFirst("x-api-key");
    Reply reply =
        exchange.getRequestMethod().equals("PUT")
            ? store(exchange.getRequestURI().getQuery(), key, body)
            : requireNonNull(upsets.get(exchange.getRequestMethod())).poll();
    if (reply == null) {
      reply =
          KEY.equals(key)
              ? answer(exchange.getRequestURI().toString(), body)
              : new Reply(401, Map.of("message", "Invalid API Key " + key));
    }
    byte[] bytes = JSON.writeValueAsBytes(reply.body);
    reply.headers.forEach(exchange.getResponseHeaders()::add);
    exchange.sendResponseHeaders(reply.status, bytes.length);
    try (exchange) {
      exchange.getResponseBody().write(bytes);
    }
  }

  /** A binary input goes to a signed address, which has no business with the key. */
  private Reply store(String input, @Nullable String key, byte[] body) throws IOException {
    Path file = inputs.get(Integer.parseInt(input));
    if (key != null || Files.size(file) != body.length) {
      return new Reply(403, "SignatureDoesNotMatch");
    }
    Files.write(file, body);
    return new Reply(200, "");
  }

  private Reply upload(byte[] body) throws IOException {
    String text = new String(body, UTF_8);
    boolean isXml = !text.startsWith("<roblox!");
    if (body.length > MAX_PLACE_BYTES) {
      return new Reply(413, "");
    } else if (isOpenInStudio) {
      return new Reply(409, Map.of("code", "Conflict"));
    } else if (isXml && !text.endsWith("</roblox>")) {
      return new Reply(400, "Invalid Content stream");
    }
    uploads.add(
        Files.write(
            Files.createTempFile(box.outside(), "place", isXml ? ".rbxlx" : ".rbxl"), body));
    return new Reply(200, Map.of("versionNumber", uploads.size()));
  }

  private Reply answer(String uri, byte[] body) throws IOException {
    Matcher create = CREATE.matcher(uri);
    Matcher read = READ.matcher(uri);
    if (UPLOAD.matcher(uri).matches()) {
      return upload(body);
    } else if (uri.equals("/cloud/v2/" + INPUTS)) {
      byte[] room = new byte[JSON.readTree(body).path("size").asInt()];
      inputs.add(Files.write(Files.createTempFile(box.outside(), "input", ""), room));
      int number = inputs.size() - 1;
      return new Reply(
          200, Map.of("path", INPUTS + "/" + number, "uploadUri", address() + "/store?" + number));
    } else if (create.matches()) {
      return create(create.group(1), JSON.readTree(body));
    } else if (!read.matches()) {
      return new Reply(404, Map.of("code", "NOT_FOUND"));
    }
    Task task = tasks.get(Integer.parseInt(read.group(1)));
    if (read.group(2) == null) {
      return new Reply(200, task.end.getNow(Map.of("state", "PROCESSING")));
    }
    int from = Integer.parseInt(requireNonNullElse(read.group(3), "0"));
    int to = Math.min(from + LOG_PAGE, task.log.size());
    return new Reply(
        200,
        Map.of(
            "luauExecutionSessionTaskLogs",
            List.of(Map.of("messages", task.log.subList(from, to))),
            "nextPageToken",
            to < task.log.size() ? Integer.toString(to) : ""));
  }

  private Reply create(@Nullable String version, JsonNode request) throws IOException {
    String script = request.path("script").asText();
    String input = request.path("binaryInput").asText();
    String timeout = request.path("timeout").asText("300s");
    int unfinished = (int) tasks.stream().filter(task -> !task.end.isDone()).count();
    versionedCreates.removeIf(time -> System.nanoTime() - time > Duration.ofMinutes(1).toNanos());
    if (script.getBytes(UTF_8).length > MAX_JSON_BYTES
        || Integer.parseInt(timeout.replace("s", "")) > 300) {
      return new Reply(400, Map.of("code", "INVALID_ARGUMENT"));
    } else if (unfinished >= MAX_UNFINISHED || (version != null && versionedCreates.size() >= 5)) {
      return new Reply(429, Map.of("code", "RESOURCE_EXHAUSTED"));
    }
    mostAtOnce.accumulateAndGet(unfinished + 1, Math::max);
    Path results = Files.createTempFile(box.outside(), "results", ".json");
    var arguments =
        new ArrayList<>(
            List.of(
                Files.writeString(Files.createTempFile(box.outside(), "task", ".luau"), script)
                    .toString(),
                results.toString(),
                input.isEmpty()
                    ? ""
                    : inputs
                        .get(Integer.parseInt(input.substring(INPUTS.length() + 1)))
                        .toString()));
    if (version != null) {
      versionedCreates.add(System.nanoTime());
    }
    // With no version named, the latest runs, published or not.
    int number = version == null ? uploads.size() : Integer.parseInt(version);
    if (number > 0) {
      arguments.add(uploads.get(number - 1).toString());
    }
    String path = "universes/1/places/2/versions/" + number + "/luau-execution-session-tasks";
    var log = new ArrayList<String>();
    tasks.add(
        new Task(
            timeout,
            CompletableFuture.supplyAsync(() -> execute(arguments, results, log), threads),
            log));
    return new Reply(200, Map.of("path", path + "/" + (tasks.size() - 1), "state", "QUEUED"));
  }

  private Map<String, Object> execute(List<String> arguments, Path results, List<String> log) {
    Running task = box.start(StandIns.lune("server", arguments));
    Running.await(
        () -> "a task", () -> task.soFar().exit() >= 0 || task.soFar().out().contains(deadlineCue));
    boolean isLate = task.soFar().exit() < 0;
    Programs.kill(task.process());
    Outcome outcome = task.finish();
    String kept = outcome.out();
    if (kept.length() > maxLogBytes) {
      kept = kept.substring(kept.indexOf('\n', kept.length() - maxLogBytes) + 1);
    }
    log.addAll(kept.lines().toList());
    String returned = TextFile.read(results);
    if (isLate || outcome.exit() != 0 || returned.length() > MAX_JSON_BYTES) {
      String code =
          isLate
              ? "DEADLINE_EXCEEDED"
              : outcome.exit() != 0 ? "SCRIPT_ERROR" : "OUTPUT_SIZE_LIMIT_EXCEEDED";
      return Map.of(
          "state",
          "FAILED",
          "error",
          Map.of("code", code, "message", outcome.exit() == 1 ? returned : ""));
    }
    try {
      return Map.of("state", "COMPLETE", "output", Map.of("results", JSON.readTree(returned)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    server.stop(0);
    threads.close();
  }
}
