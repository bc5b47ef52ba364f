package dev.troupe.farm.coordinator;

import static java.util.Objects.requireNonNullElse;

import akka.actor.typed.ActorSystem;
import akka.http.javadsl.model.ContentType;
import akka.http.javadsl.model.ContentTypes;
import akka.http.javadsl.model.HttpEntities;
import akka.http.javadsl.model.HttpHeader;
import akka.http.javadsl.model.HttpMethods;
import akka.http.javadsl.model.HttpRequest;
import akka.http.javadsl.model.HttpResponse;
import akka.http.javadsl.model.headers.Connection;
import akka.http.javadsl.model.headers.RawHeader;
import akka.japi.Pair;
import akka.stream.javadsl.Source;
import akka.util.ByteString;
import dev.troupe.cluster.Role;
import dev.troupe.cluster.Tokens;
import dev.troupe.farm.api.Api;
import dev.troupe.farm.api.ApiJson;
import dev.troupe.farm.api.Manifest;
import dev.troupe.farm.api.Refusal;
import dev.troupe.project.files.Resources;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers the HTTPS API. It blocks, so each request has a thread of its own. */
record ApiRoutes(
    RequestGate gate, OpenRuns runs, NodeRegistry board, Metrics metrics, ActorSystem<?> system) {
  private static final Logger LOG = LoggerFactory.getLogger(ApiRoutes.class);
  private static final Pattern RUN_PATH = Pattern.compile("/v1/runs/(" + Api.NAME + ")(/[a-z]+)?");
  private static final Pattern HISTORY = Pattern.compile("GET /v1/history/(" + Api.NAME + ")");
  private static final long BODY_PATIENCE_MS = 50_000;
  private static final int NO_CONTENT = 204;
  private static final int SERVER_ERROR = 500;

  private static final List<HttpHeader> HEADERS =
      List.of(
          RawHeader.create("Cache-Control", "no-store"),
          RawHeader.create("Keep-Alive", "timeout=60"),
          RawHeader.create("X-Content-Type-Options", "nosniff"),
          RawHeader.create(
              "Content-Security-Policy", "default-src 'self'; frame-ancestors 'none'"));

  HttpResponse answer(HttpRequest request) {
    try {
      boolean onlyReads = request.method().equals(HttpMethods.GET);
      return route(
              request, gate.admit(header(request, "Authorization"), onlyReads, System.nanoTime()))
          .addHeaders(HEADERS);
    } catch (Refusal refusal) {
      return refuse(request, refusal);
    } catch (RuntimeException e) {
      LOG.error("A request failed", e);
      return refuse(request, new Refusal(SERVER_ERROR, "the coordinator failed; its log says how"));
    }
  }

  private HttpResponse route(HttpRequest request, Tokens.Holder holder) {
    String path = request.getUri().getPathString();
    Matcher run = RUN_PATH.matcher(path);
    if (run.matches()) {
      requireVersion(request);
      return ofRun(
          request,
          holder,
          run.group(1),
          request.method().value() + requireNonNullElse(run.group(2), ""));
    }
    String endpoint = request.method().value() + " " + path;
    Matcher history = HISTORY.matcher(endpoint);
    if (history.matches()) {
      return json(runs.recordOf(history.group(1)));
    }
    return switch (endpoint) {
      case "GET /" -> page("status.html", "text/html");
      case "GET /status.css" -> page("status.css", "text/css");
      case "GET /status.js", "GET /drawing.js", "GET /timeline.js" ->
          page(path.substring(1), "text/javascript");
      case "GET /health" -> json(Map.of("status", "ok", "nodes", board.nodes().size()));
      case "GET /metrics" -> HttpResponse.create().withEntity(metrics.scrape(runs.status()));
      case "GET /v1/status" -> json(runs.status());
      case "GET /v1/capacity" -> {
        requireVersion(request);
        if (holder.role() == Role.VIEWER) {
          throw new Refusal(Refusal.FORBIDDEN, "this needs a client's token, not a viewer's");
        }
        yield json(board.capacity());
      }
      default -> throw noSuchEndpoint();
    };
  }

  private HttpResponse ofRun(HttpRequest request, Tokens.Holder holder, String id, String action) {
    Role needed = action.equals("GET") || action.equals("POST/fetch") ? Role.NODE : Role.CLIENT;
    if (holder.role() != needed) {
      throw new Refusal(
          Refusal.FORBIDDEN, "this needs a " + needed + "'s token, not a " + holder.role() + "'s");
    } else if (action.equals("PUT")) {
      return json(new Api.Hashes(runs.open(id, holder, body(request, Manifest.class))));
    }
    OpenRuns.Run run = runs.of(id, holder);
    switch (action) {
      case "GET" -> {
        return json(run.manifest());
      }
      case "POST/fetch" -> {
        return json(runs.fetch(run, body(request, Api.Hashes.class).hashes()));
      }
      case "GET/events" -> {
        return events(run.feed(), request.getUri().query().getOrElse("after", "0"));
      }
      case "POST/blobs" -> runs.upload(run, body(request, Api.Blobs.class));
      case "POST/blocks" -> runs.submit(run, body(request, Api.Submission.class));
      case "POST/verdict" -> runs.conclude(run, body(request, Api.Farewell.class));
      case "DELETE" -> runs.close(run, "its client withdrew it");
      default -> throw noSuchEndpoint();
    }
    return HttpResponse.create().withStatus(NO_CONTENT);
  }

  private static HttpResponse events(RunFeed feed, String after) {
    long last = after.matches("\\d{1,18}") ? Long.parseLong(after) : -1;
    feed.requireResumable(last);
    var lines =
        Source.unfoldAsync(
                last,
                sent ->
                    feed.after(sent)
                        .thenApply(news -> news.map(more -> Pair.create(more.last(), more.text()))))
            .keepAlive(Duration.ofSeconds(1), () -> ByteString.fromString("\n"));
    return HttpResponse.create()
        .withEntity(HttpEntities.createChunked(ContentTypes.parse("application/x-ndjson"), lines));
  }

  private <T> T body(HttpRequest request, Class<T> type) {
    if (request.entity().getContentLengthOption().orElse(Long.MAX_VALUE) > ApiJson.MAX_BYTES) {
      throw new Refusal(Refusal.TOO_LARGE, "a request must state its length, of at most 64 MiB");
    }
    try {
      var whole = request.entity().toStrict(BODY_PATIENCE_MS, system).toCompletableFuture().join();
      return ApiJson.read(whole.getData().toArray(), type);
    } catch (CompletionException _) {
      throw new Refusal(Refusal.UNFINISHED, "the request's body did not all arrive");
    }
  }

  private static void requireVersion(HttpRequest request) {
    String version = header(request, Api.VERSION_HEADER);
    if (!version.equals(Api.VERSION)) {
      throw new Refusal(
          Refusal.OTHER_VERSION,
          "it runs Troupe %s and this is %s; install the same version on both"
              .formatted(Api.VERSION, version.isEmpty() ? "of no stated version" : version));
    }
  }

  private HttpResponse refuse(HttpRequest request, Refusal refusal) {
    metrics.refused(refusal.status());
    // The body may be unread, and must not be waited for.
    HttpResponse response =
        json(new Api.Problem(refusal.reason()))
            .withStatus(refusal.status())
            .addHeader(Connection.create("close"));
    return switch (refusal.status()) {
      case Refusal.UNKNOWN_TOKEN ->
          isSignedOutPage(request)
              ? response
              : response.addHeader(
                  RawHeader.create(
                      "WWW-Authenticate",
                      "Basic realm=\"Troupe farm: give a token as the password\""));
      case Refusal.TOO_FAST, Refusal.FULL ->
          response.addHeader(RawHeader.create("Retry-After", "1"));
      default -> response;
    };
  }

  /** A challenge would open the browser's sign-in dialog at each of the page's refreshes. */
  private static boolean isSignedOutPage(HttpRequest request) {
    return request.getHeader("Troupe-Page").isPresent()
        && request.getHeader("Authorization").isPresent();
  }

  private static Refusal noSuchEndpoint() {
    return new Refusal(Refusal.NOT_FOUND, "there is no such endpoint");
  }

  private static String header(HttpRequest request, String name) {
    return request.getHeader(name).map(HttpHeader::value).orElse("");
  }

  private static HttpResponse json(Object message) {
    return HttpResponse.create().withEntity(ContentTypes.APPLICATION_JSON, ApiJson.write(message));
  }

  private static HttpResponse page(String name, String type) {
    ContentType contentType = ContentTypes.parse(type + "; charset=utf-8");
    return HttpResponse.create().withEntity(contentType, Resources.bytes("troupe/farm/" + name));
  }
}
