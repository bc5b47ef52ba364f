package dev.troupe.backend.studio.bridge;

import akka.http.javadsl.model.ContentTypes;
import akka.http.javadsl.model.HttpEntities;
import akka.http.javadsl.model.HttpMethods;
import akka.http.javadsl.model.HttpRequest;
import akka.http.javadsl.model.HttpResponse;
import akka.http.javadsl.model.StatusCode;
import akka.http.javadsl.model.StatusCodes;
import akka.stream.Materializer;
import akka.stream.javadsl.Source;
import akka.util.ByteString;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import scala.jdk.javaapi.DurationConverters;

/** Answers the plugin's requests on one port, and refuses everyone else's. */
final class BridgeRoutes {
  static final String HOST = "127.0.0.1";

  /** Shorter than the time after which HttpService gives up on a request. */
  private static final Duration POLL = Duration.ofSeconds(20);

  /** A held poll is sent a space this often, which is how a closed connection gets noticed. */
  private static final Duration PROBE = Duration.ofMillis(250);

  private static final long MAX_BODY_BYTES = 1 << 20;
  private static final long BODY_MILLIS = 10_000;
  private static final byte[] NOTHING = {};

  private final SessionRegistry board;
  private final String secret;
  private final int port;
  private final Materializer streams;

  BridgeRoutes(SessionRegistry board, String secret, int port, Materializer streams) {
    this.board = board;
    this.secret = secret;
    this.port = port;
    this.streams = streams;
  }

  CompletionStage<HttpResponse> handle(HttpRequest request) {
    boolean isFromBrowser =
        request.getHeader("origin").isPresent()
            || request.getHeader("sec-fetch-site").isPresent()
            || !request.getUri().getHost().address().equals(HOST);
    if (isFromBrowser || !request.method().equals(HttpMethods.POST)) {
      request.discardEntityBytes(streams);
      return CompletableFuture.completedFuture(refusal(StatusCodes.FORBIDDEN));
    }
    String path = request.getUri().getPathString();
    return request
        .entity()
        .withSizeLimit(MAX_BODY_BYTES)
        .toStrict(BODY_MILLIS, streams)
        .handle(
            (body, _) ->
                body == null
                    ? refusal(StatusCodes.PAYLOAD_TOO_LARGE)
                    : SignedMessage.open(secret, port + path, body.getData().toArray())
                        .map(proven -> answer(path, proven))
                        .orElseGet(() -> refusal(StatusCodes.UNAUTHORIZED)));
  }

  private HttpResponse answer(String path, SignedMessage request) {
    if (path.equals("/hello")) {
      return HttpResponse.create().withEntity(request.reply(board.describe(), NOTHING));
    }
    LiveSession session = sessionOf(request).orElse(null);
    if (session == null) {
      return refusal(StatusCodes.GONE);
    }
    switch (path) {
      case "/poll" -> {
        return hold(session, request);
      }
      case "/report" ->
          session.report(
              request.field("job").asInt(),
              request.field("from").asLong(),
              request.payload(),
              request.field("last").asBoolean());
      case "/leave" -> session.close();
      default -> {
        return refusal(StatusCodes.NOT_FOUND);
      }
    }
    return HttpResponse.create().withEntity(request.reply(news(session), NOTHING));
  }

  /** A session begins with a poll that has seen no order. */
  private Optional<LiveSession> sessionOf(SignedMessage request) {
    String id = request.field("session").asText();
    if (!request.field("bridge").asText().equals(board.id())) {
      return Optional.empty();
    } else if (request.field("order").asInt() >= 0 || board.find(id).isPresent()) {
      return board.find(id);
    }
    var newcomer =
        new LiveSession(
            request.field("project").asText(),
            request.field("place").asText(),
            request.field("version").asText());
    return Optional.of(board.admit(id, newcomer));
  }

  private HttpResponse hold(LiveSession session, SignedMessage request) {
    int seen = request.field("order").asInt();
    CompletableFuture<LiveSession.Order> held = session.poll(seen);
    var timer = streams.scheduleOnce(DurationConverters.toScala(POLL), () -> session.expire(held));
    Source<ByteString, ?> body =
        Source.completionStage(held)
            .map(order -> ByteString.fromArrayUnsafe(reply(session, request, order, seen)))
            .keepAlive(PROBE, () -> ByteString.fromString(" "))
            .watchTermination(
                (_, ended) ->
                    ended.whenComplete(
                        (_, _) -> {
                          timer.cancel();
                          if (!held.isDone()) {
                            session.close();
                          }
                        }));
    return HttpResponse.create()
        .withEntity(HttpEntities.createChunked(ContentTypes.APPLICATION_OCTET_STREAM, body));
  }

  private byte[] reply(
      LiveSession session, SignedMessage request, LiveSession.Order order, int seen) {
    LiveJob job = order.job();
    Map<String, Object> fields = news(session);
    fields.put("order", order.number());
    fields.put("job", job == null ? 0 : job.id());
    return request.reply(fields, job != null && job.id() > seen ? job.script() : NOTHING);
  }

  private Map<String, Object> news(LiveSession session) {
    Map<String, Object> fields = board.describe();
    fields.put("status", session.status());
    return fields;
  }

  private static HttpResponse refusal(StatusCode status) {
    return HttpResponse.create()
        .withStatus(status)
        .withEntity("This port serves only Troupe's Studio plugin.\n");
  }
}
