package dev.troupe.project.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.Hashing;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * Names content by a 128-bit hash. It is quick, and no defence against forgery: what crosses a
 * network is named by a cryptographic hash instead.
 */
public record Digest(long high, long low) {
  public static Digest of(byte[] content) {
    var hash = Hashing.murmur3_128().hashBytesTo128Bits(content);
    return new Digest(hash.getMostSignificantBits(), hash.getLeastSignificantBits());
  }

  public static Digest of(String text) {
    return of(text.getBytes(UTF_8));
  }

  public String hex() {
    return HexFormat.of().toHexDigits(high) + HexFormat.of().toHexDigits(low);
  }

  // A record's generated methods are linked on first use, which a cold run would pay for.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Digest that && high == that.high && low == that.low;
  }

  @Override
  public int hashCode() {
    return (int) low;
  }
}
