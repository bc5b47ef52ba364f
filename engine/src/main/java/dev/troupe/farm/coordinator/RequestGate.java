package dev.troupe.farm.coordinator;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.troupe.cluster.Tokens;
import dev.troupe.farm.api.Refusal;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Decides whose a request is, and whether it comes too fast. Times are nanoseconds. Thread-safe.
 */
final class RequestGate {
  /** Requests with no valid token share one allowance, apart from everyone else's. */
  private static final int STRANGERS_PER_SECOND = 20;

  /** Refills at its rate, and holds one second's worth. */
  private static final class Allowance {
    private final int perSecond;
    private double left;
    private long at;

    Allowance(int perSecond, long now) {
      this.perSecond = perSecond;
      left = perSecond;
      at = now;
    }

    synchronized void spend(long now) {
      left = Math.min(perSecond, left + Math.max(now - at, 0) / 1e9 * perSecond);
      at = Math.max(now, at);
      if (left < 1) {
        throw new Refusal(
            Refusal.TOO_FAST, "it takes at most " + perSecond + " such requests a second");
      }
      left--;
    }
  }

  private final Tokens tokens;
  private final int perSecond;
  private final Map<String, Allowance> allowances = new ConcurrentHashMap<>();

  RequestGate(Tokens tokens, int perSecond) {
    this.tokens = tokens;
    this.perSecond = perSecond;
  }

  /**
   * Throws a {@link Refusal} unless the header holds a valid token. A browser sends a password
   * unasked, on behalf of any site, so that form counts only where nothing can change.
   */
  Tokens.Holder admit(String authorization, boolean onlyReads, long now) {
    Optional<Tokens.Holder> holder = tokens.holderOf(tokenIn(authorization, onlyReads));
    int rate = holder.isPresent() ? perSecond : STRANGERS_PER_SECOND;
    allowances
        .computeIfAbsent(
            holder.map(Tokens.Holder::sha256).orElse(""), _ -> new Allowance(rate, now))
        .spend(now);
    return holder.orElseThrow(
        () ->
            new Refusal(
                Refusal.UNKNOWN_TOKEN,
                "the token is missing, wrong or revoked; ask the farm's operator for one"));
  }

  private static String tokenIn(String authorization, boolean allowsPassword) {
    String[] parts = authorization.strip().split(" +", 2);
    if (parts.length == 2 && parts[0].equalsIgnoreCase("Bearer")) {
      return parts[1];
    } else if (parts.length == 2 && parts[0].equalsIgnoreCase("Basic") && allowsPassword) {
      try {
        String login = new String(Base64.getDecoder().decode(parts[1]), UTF_8);
        return login.substring(login.indexOf(':') + 1).strip();
      } catch (IllegalArgumentException _) {
        // It is no token at all.
      }
    }
    return "";
  }
}
