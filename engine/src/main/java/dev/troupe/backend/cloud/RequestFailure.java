package dev.troupe.backend.cloud;

import dev.troupe.model.result.Words;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;

/** Why a request did not succeed, with its likely cause. */
record RequestFailure(Kind kind, String reason, Duration retryAfter) {
  private static final int MAX_QUOTE = 300;

  enum Kind {
    /** Asking again would not help. */
    REFUSED,
    /** It was turned away by a limit. */
    BUSY,
    /** It never reached the service. */
    UNAVAILABLE,
    /** It may or may not have been carried out. */
    UNCERTAIN
  }

  /** {@code body} must hold no secret. */
  static RequestFailure of(HttpResponse<?> response, String body, String scope) {
    int status = response.statusCode();
    String cause =
        switch (status) {
          case 401 -> "check that the API key is whole, and has not expired";
          case 403 ->
              "check that the API key has the scope "
                  + scope
                  + " for this universe, and allows this IP address";
          case 404 -> "check universe_id and place_id";
          case 409 ->
              (scope.equals(OpenCloud.UPLOAD_SCOPE)
                      ? "if the place is open in Studio, close it there; otherwise "
                      : "")
                  + "check universe_id and place_id";
          case 413 -> "the request is too large";
          case 429 ->
              "the key's rate limit, or the place's 10 unfinished tasks, are used up; try again later";
          default ->
              status >= 500
                  ? "the service is having trouble; try again later"
                  : "the request was refused";
        };
    Kind kind =
        switch (status) {
          case 429 -> Kind.BUSY;
          case 408, 503 -> Kind.UNAVAILABLE;
          default -> status >= 500 ? Kind.UNCERTAIN : Kind.REFUSED;
        };
    String quote = body.isBlank() ? "" : " " + Words.line(body.strip(), MAX_QUOTE);
    return new RequestFailure(
        kind,
        "it answered " + status + quote + "; " + cause,
        response
            .headers()
            .firstValue("Retry-After")
            .map(RequestFailure::delayOf)
            .orElse(Duration.ZERO));
  }

  private static Duration delayOf(String header) {
    try {
      return header.matches("\\d{1,9}")
          ? Duration.ofSeconds(Long.parseLong(header))
          : Duration.between(
              Instant.now(), ZonedDateTime.parse(header, DateTimeFormatter.RFC_1123_DATE_TIME));
    } catch (DateTimeParseException _) {
      return Duration.ZERO;
    }
  }
}
