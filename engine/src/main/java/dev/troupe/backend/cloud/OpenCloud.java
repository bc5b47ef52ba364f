package dev.troupe.backend.cloud;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.troupe.backend.harness.Json;
import dev.troupe.input.ToolError;
import dev.troupe.project.config.Place;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The calls of Open Cloud that Troupe uses, for one run. Each failure is a {@link ToolError}. */
final class OpenCloud {
  static final String UPLOAD_SCOPE = "universe-places:write";

  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Duration REQUEST_LIMIT = Duration.ofSeconds(60);
  private static final int SLOWEST_BYTES_PER_SECOND = 50_000;

  /** Being told to wait can go on for this long: others' tasks may have to end first. */
  private static final Duration BUSY_LIMIT = Duration.ofMinutes(6);

  private static final int MAX_FAILURES = 5;
  private static final int MAX_LOG_PAGES = 100;
  private static final Pattern TASK_PATH = Pattern.compile("universes/\\d+/places/\\d+(/[\\w-]+)+");

  /** The documented rates of one key, which all runs of an engine share. */
  record Rates(
      RateLimit uploads,
      RateLimit inputs,
      RateLimit creates,
      RateLimit versionedCreates,
      RateLimit polls,
      RateLimit logs) {
    Rates() {
      this(
          new RateLimit(30),
          new RateLimit(5),
          new RateLimit(40),
          new RateLimit(5),
          new RateLimit(200),
          new RateLimit(45));
    }
  }

  /** {@code isRepeatable} is false if doing it twice would run tests twice. */
  private record Call(
      String action,
      String scope,
      HttpRequest.Builder request,
      RateLimit rate,
      boolean isRepeatable) {}

  private final HttpClient client;
  private final CloudAccount account;
  private final Rates rates;
  private final CompletableFuture<?> over;

  OpenCloud(HttpClient client, CloudAccount account, Rates rates, CompletableFuture<?> over) {
    this.client = client;
    this.account = account;
    this.rates = rates;
    this.over = over;
  }

  /** Saves a new version of the place without publishing it, and returns its number. */
  long upload(Place place, byte[] content, boolean isXml) {
    var request =
        to("/universes/v1/%s/places/%s/versions?versionType=Saved"
                .formatted(place.universeId(), place.placeId()))
            .header("Content-Type", isXml ? "application/xml" : "application/octet-stream")
            .POST(HttpRequest.BodyPublishers.ofByteArray(content));
    JsonNode version =
        send(new Call("upload the place", UPLOAD_SCOPE, request, rates.uploads, true))
            .path("versionNumber");
    if (!version.canConvertToLong()) {
      throw new ToolError("Open Cloud took the place, but gave no version number for it");
    }
    return version.asLong();
  }

  /** Starts a task in a version of the place, or in the latest, and returns its path. */
  String create(
      Place place, @Nullable Long version, byte[] script, byte[] input, Duration timeout) {
    var task =
        new HashMap<String, Object>(
            Map.of("script", new String(script, UTF_8), "timeout", timeout.toSeconds() + "s"));
    if (input.length > 0) {
      task.put("binaryInput", uploadInput(place, input));
    }
    var request =
        to("/cloud/v2/universes/%s/places/%s%s/luau-execution-session-tasks"
                .formatted(
                    place.universeId(),
                    place.placeId(),
                    version == null ? "" : "/versions/" + version))
            .header("Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofByteArray(Json.write(task)));
    RateLimit rate = version == null ? rates.creates : rates.versionedCreates;
    String path =
        send(new Call("start a task", scope("write"), request, rate, false)).path("path").asText();
    if (!TASK_PATH.matcher(path).matches()) {
      throw new ToolError("Open Cloud started a task, but gave no usable path for it");
    }
    return path;
  }

  /** Returns the path of a new binary input. */
  private String uploadInput(Place place, byte[] input) {
    String action = "upload the modules";
    var request =
        to("/cloud/v2/universes/%s/luau-execution-session-task-binary-inputs"
                .formatted(place.universeId()))
            .header("Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofByteArray(Json.write(Map.of("size", input.length))));
    JsonNode made = send(new Call(action, scope("write"), request, rates.inputs, true));
    String uri = made.path("uploadUri").asText();
    if (!account.mayUploadTo(uri)) {
      throw new ToolError("Open Cloud gave no usable address to upload the modules to");
    }
    // The address is signed, and on another host, so the key does not go with it.
    var put =
        HttpRequest.newBuilder(URI.create(uri))
            .header("Content-Type", "application/octet-stream")
            .PUT(HttpRequest.BodyPublishers.ofByteArray(input));
    send(new Call(action, scope("write"), put, rates.uploads, true));
    return made.path("path").asText();
  }

  JsonNode task(String path) {
    return send(new Call("read a task", scope("read"), to("/cloud/v2/" + path), rates.polls, true));
  }

  List<String> logs(String path) {
    var lines = new ArrayList<String>();
    String token = "";
    for (int page = 0; page == 0 || (!token.isEmpty() && page < MAX_LOG_PAGES); page++) {
      var request =
          to(
              "/cloud/v2/"
                  + path
                  + "/logs"
                  + (page == 0 ? "" : "?pageToken=" + URLEncoder.encode(token, UTF_8)));
      JsonNode reply =
          send(new Call("read a task's log", scope("read"), request, rates.logs, true));
      reply
          .path("luauExecutionSessionTaskLogs")
          .forEach(log -> log.path("messages").forEach(line -> lines.add(line.asText())));
      token = reply.path("nextPageToken").asText("");
    }
    return lines;
  }

  private static String scope(String access) {
    return "universe.place.luau-execution-session:" + access;
  }

  private HttpRequest.Builder to(String path) {
    return HttpRequest.newBuilder(URI.create(account.address() + path))
        .header("x-api-key", account.key());
  }

  /** A request's own timeout would end with the headers, and let a stalled body wait for ever. */
  private HttpResponse<String> exchange(HttpRequest request) throws IOException {
    long bytes = request.bodyPublisher().map(HttpRequest.BodyPublisher::contentLength).orElse(0L);
    long seconds = REQUEST_LIMIT.toSeconds() + bytes / SLOWEST_BYTES_PER_SECOND;
    var response = client.sendAsync(request, HttpResponse.BodyHandlers.ofString());
    try {
      CompletableFuture.anyOf(response, over).get(seconds, TimeUnit.SECONDS);
      if (response.isDone()) {
        return response.get();
      }
    } catch (TimeoutException e) {
      throw new IOException("no answer in " + seconds + " s", e);
    } catch (ExecutionException e) {
      throw e.getCause() instanceof IOException cause ? cause : new IOException(e);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    } finally {
      response.cancel(true);
    }
    throw new ToolError("the run was cancelled");
  }

  private JsonNode send(Call call) {
    var wait = new BoundedWait(BUSY_LIMIT, over);
    for (int failures = 0; ; ) {
      wait.await(call.rate);
      RequestFailure requestFailure;
      try {
        HttpResponse<String> response = exchange(call.request.build());
        if (response.statusCode() / 100 == 2) {
          return JSON.readTree(account.redact(response.body()));
        }
        requestFailure = RequestFailure.of(response, account.redact(response.body()), call.scope);
      } catch (JsonProcessingException _) {
        requestFailure =
            new RequestFailure(
                RequestFailure.Kind.UNCERTAIN, "its answer was not JSON", Duration.ZERO);
      } catch (ConnectException | HttpConnectTimeoutException _) {
        requestFailure =
            new RequestFailure(
                RequestFailure.Kind.UNAVAILABLE,
                account.address() + " cannot be reached; check the network",
                Duration.ZERO);
      } catch (IOException e) {
        requestFailure =
            new RequestFailure(
                RequestFailure.Kind.UNCERTAIN,
                "the connection failed (" + e.getMessage() + ")",
                Duration.ZERO);
      }
      String failure =
          account.redact("Open Cloud could not " + call.action + ": " + requestFailure.reason());
      if (requestFailure.kind() == RequestFailure.Kind.UNCERTAIN && !call.isRepeatable) {
        throw new ToolError(
            failure + "; it may have started all the same, so it was not sent again");
      } else if (requestFailure.kind() == RequestFailure.Kind.REFUSED
          || (requestFailure.kind() != RequestFailure.Kind.BUSY && ++failures == MAX_FAILURES)
          || !wait.backOff(requestFailure.retryAfter())) {
        throw new ToolError(failure);
      }
    }
  }
}
